//! Public keys as bytes that look random, by Elligator 2 (Bernstein, Hamburg, Krasnova and Lange, "Elligator:
//! elliptic-curve points indistinguishable from uniform random strings"), with the non-square 2 + i.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use curvet::xline::{SecretKey, elligator};
//!
//! let (alice, hidden) = elligator::generate()?;
//! let bob = SecretKey::generate()?;
//! assert_eq!(bob.agree(&elligator::reveal(&hidden))?, alice.agree(&bob.public_key())?);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! The revealed key is usually not the bytes of `public_key`, so a transcript should hash the hidden bytes.
//! These functions are constant-time, but for whether a key can be hidden.

use super::curve::{A, ORDER_TWO, small_order_mask, y_squared};
use super::{PublicKey, SecretKey, XLine};
use crate::agreement::system::System;
use crate::cpu::{Cpu, guarded, secret};
use crate::field::Words;
use crate::field::m127::{Fp2, square_mask, square_roots};
use crate::{Error, Random};

const NON_SQUARE: Fp2 = Fp2::new(2, 1);

/// Each half without its top bit.
fn read(bytes: &[u8; 32]) -> Fp2 {
    let (halves, _) = bytes.as_chunks();
    Fp2::new(u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1]))
}

/// The key that any 32 bytes stand for. Zeros stand for a key that `agree` refuses.
pub fn reveal(hidden: &[u8; 32]) -> PublicKey {
    guarded(XLine::STACK.single, |cpu| {
        let (v, mut key) = ((-A).divide(NON_SQUARE * read(hidden).square() + Fp2::ONE), [0; 32]);
        Fp2::select(square_mask(cpu, y_squared(v)), -v - A, v).canonical().words().write(&mut key);
        PublicKey::from_bytes(&key)
    })
}

/// Bytes that [`reveal`] a key which gives the same shared secrets as `key`. `tweak` must be a fresh random byte.
///
/// Half of all keys have no such bytes: then draw a new secret, not a new tweak. Keys that `agree` refuses, and keys on
/// the twist, have none either.
pub fn hide(key: &PublicKey, tweak: u8) -> Option<[u8; 32]> {
    guarded(XLine::STACK.single, |cpu| hide_on(cpu, key, tweak))
}

fn hide_on(cpu: Cpu, key: &PublicKey, tweak: u8) -> Option<[u8; 32]> {
    let x = read(key.as_bytes());
    let bit = |i: u8| secret::mask(tweak >> i & 1 == 1);
    let is_canonical = <[u64; 4]>::read(key.as_bytes()).minus(&x.canonical().words()).0.zero_mask();
    let is_on_curve = is_canonical & !small_order_mask(x) & square_mask(cpu, y_squared(x));

    // A public key has prime order, which would give it away. So add a random point of order 1 or 2, giving x/z.
    let (x, z) = (Fp2::select(bit(0), x, Fp2::ONE), Fp2::select(bit(0), Fp2::ONE, x));
    let (x, z) = (Fp2::select(bit(1), x, ORDER_TWO * x - z), Fp2::select(bit(1), z, x - ORDER_TWO * z));
    let shifted = x + A * z;
    let [root, ..] =
        square_roots(cpu, &[[-Fp2::select(bit(2), shifted, x), NON_SQUARE * Fp2::select(bit(2), x, shifted)]]);

    let (mut words, mut hidden) = (root.value.with_sign(bit(3) & 1).canonical().words(), [0; 32]);
    (words[1], words[3]) = (words[1] | bit(4) << 63, words[3] | bit(5) << 63);
    words.write(&mut hidden);
    // A key that cannot be hidden is thrown away, so the answer says nothing of the key that is kept.
    secret::declassify(is_on_curve & !shifted.zero_mask() & root.exists).then_some(hidden)
}

/// A fresh secret from the operating system's generator, and its hidden public key.
#[cfg(feature = "getrandom")]
pub fn generate() -> Result<(SecretKey, [u8; 32]), Error> {
    generate_with(&mut crate::random::SystemRandom)
}

/// A fresh secret from `rng`, and its hidden public key. It draws two secrets on average.
///
/// # Errors
/// If `rng` fails, or gives 128 secrets in a row that cannot be hidden, which a working source never does.
pub fn generate_with(rng: &mut dyn Random) -> Result<(SecretKey, [u8; 32]), Error> {
    guarded(XLine::STACK.single, |cpu| {
        for _ in 0..128 {
            let (secret, mut tweak) = (SecretKey::generate_with(rng)?, [0]);
            rng.fill(&mut tweak)?;
            if let Some(hidden) = hide_on(cpu, &secret.public_key(), tweak[0]) {
                return Ok((secret, hidden));
            }
        }
        Err(crate::RandomError::new().into())
    })
}
