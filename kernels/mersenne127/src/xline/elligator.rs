//! Elligator 2, with the non-square 2 + i. It is constant-time, but for whether a key can be hidden.

use arith::cpu::{Cpu, secret};
use arith::field::Words;

use super::curve::{A, ORDER_TWO, small_order_mask, y_squared};
use crate::field::{Fp2, square_mask, square_roots};

const NON_SQUARE: Fp2 = Fp2::new(2, 1);

/// Each half without its top bit.
fn read(bytes: &[u8; 32]) -> Fp2 {
    let (halves, _) = bytes.as_chunks();
    Fp2::new(u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1]))
}

/// The key that any 32 bytes stand for. Zeros stand for a key that `agree` refuses.
pub fn reveal(cpu: Cpu, hidden: &[u8; 32]) -> [u8; 32] {
    let v = (-A).divide(NON_SQUARE * read(hidden).square() + Fp2::ONE);
    let mut key = [0; 32];
    Fp2::select(square_mask(cpu, y_squared(v)), -v - A, v).canonical().words().write(&mut key);
    key
}

/// Bytes that [`reveal`] a key which gives the same shared secrets as `key`. `tweak` must be a fresh random byte.
pub fn hide(cpu: Cpu, key: &[u8; 32], tweak: u8) -> Option<[u8; 32]> {
    let x = read(key);
    let bit = |i: u8| secret::mask(tweak >> i & 1 == 1);
    let is_canonical = <[u64; 4]>::read(key).overflowing_sub(&x.canonical().words()).0.zero_mask();
    let is_on_curve = is_canonical & !small_order_mask(x) & square_mask(cpu, y_squared(x));

    // A public key has prime order, which would give it away. So add a random point of order 1 or 2, giving x/z.
    let (x, z) = (Fp2::select(bit(0), x, Fp2::ONE), Fp2::select(bit(0), Fp2::ONE, x));
    let (x, z) = (Fp2::select(bit(1), x, ORDER_TWO * x - z), Fp2::select(bit(1), z, x - ORDER_TWO * z));
    let shifted = x + A * z;
    let [root, ..] =
        square_roots(cpu, &[[-Fp2::select(bit(2), shifted, x), NON_SQUARE * Fp2::select(bit(2), x, shifted)]]);

    let mut words = root.value.with_sign(bit(3) & 1).canonical().words();
    let mut hidden = [0; 32];
    (words[1], words[3]) = (words[1] | bit(4) << 63, words[3] | bit(5) << 63);
    words.write(&mut hidden);
    // A key that cannot be hidden is thrown away, so the answer says nothing of the key that is kept.
    secret::declassify(is_on_curve & !shifted.zero_mask() & root.exists).then_some(hidden)
}
