//! Pairs (a, b) that stand for aP + bψ(P). Everything here is constant-time.

use arith::cpu::{Portable, secret, wide};
use arith::field::Words;
use arith::field::order::Order;
use arith::field::words::{hex, mul_wide};

/// The subgroup of large prime order of the curve or of its twist.
pub struct Subgroup {
    pub order: Order,
    /// How ψ acts.
    eigenvalue: [u64; 4],
    /// Every point of small order is killed by this.
    exponent: u64,
}

pub static CURVE: Subgroup = Subgroup {
    order: Order::new(hex("fffffffffffffffffffffffffffffff833bf03038aaa4d7cbae3ada60c95733")),
    eigenvalue: hex("c431d00d47b9081941a1e42c4b7dcefd16e10fb70c9935e1f311de45fd5582"),
    exponent: 2,
};

pub static TWIST: Subgroup = Subgroup {
    order: Order::new(hex("7fffffffffffffffffffffffffffffffe6207e7e3aaad941a28e292cf9b5467")),
    eigenvalue: hex("7dff3f86f2a0646570d1a3f0bd094fcbe688236bfbff490611a73e7d3bb3b5a"),
    exponent: 4,
};

/// The curve's order N is V² + 2U².
const U: u128 = 0x1458a299185c82c5;
const V: u128 = (1 << 126) - 1;
/// 2^380 V/N and 2^446 U/N, rounded.
const V_OVER_N: [u64; 4] = hex("40000000000000000000000000000000f3103f3f1d556ca0d14714967cdaa33b");
const U_OVER_N: [u64; 4] = hex("51628a6461720b1400000000000000027aa0f8168365dd56f7a73eff54eaa5d0");

/// Two numbers a and b of exactly 128 bits, which multiply a point P to aP + bψ(P).
#[derive(Clone, Copy, Default)]
pub struct Multiscalar {
    a: u128,
    b: u128,
}

impl Multiscalar {
    /// The pair that `agree` makes of a secret key's bytes. As 4 divides a and 2 divides b, it kills every component of
    /// small order.
    pub fn clamp(secret: &[u8]) -> Self {
        let (halves, _) = secret.as_chunks();
        Self { a: u128::from_le_bytes(halves[0]) & !3 | 1 << 127, b: u128::from_le_bytes(halves[1]) & !1 | 1 << 127 }
    }

    /// Theorem 1: the pair that acts as this little-endian scalar on points of the base point's order, and only on those.
    pub fn decompose(scalar: &[u8; 32]) -> Self {
        let m = &CURVE.order.reduce(&Words::read(scalar));
        // `m * factor / 2^(256 + shift)` to nearest, modulo 2^128.
        let round = |factor, shift: u32| {
            let [_, high] = mul_wide(Portable, m, factor);
            let halves = [1, 2, 3].map(|i| high.get(i + (shift as usize - 65) / 64).copied().unwrap_or(0));
            let [low, high, _] =
                halves.shifted_right((shift - 1) % 64).overflowing_add(&Words::small(1)).0.shifted_right(1);
            u128::from(high) << 64 | u128::from(low)
        };
        let alpha = 3u128.wrapping_sub(round(&V_OVER_N, 124));
        let beta = round(&U_OVER_N, 190).wrapping_add(3);
        let m = u128::from(m[1]) << 64 | u128::from(m[0]);
        Self {
            a: m.wrapping_add(wide::wrapping_mul(alpha, V)).wrapping_sub(wide::wrapping_mul(beta, 2 * U)),
            b: wide::wrapping_mul(alpha, U).wrapping_add(wide::wrapping_mul(beta, V)),
        }
    }

    /// a and b.
    pub fn parts(&self) -> (u128, u128) {
        (self.a, self.b)
    }

    /// a + bλ, reduced.
    pub(super) fn residue(&self, group: &Subgroup) -> [u64; 4] {
        let words = |part: u128| [part as u64, (part >> 64) as u64, 0, 0];
        group.order.add(&words(self.a), &group.order.mul(&words(self.b), &group.eigenvalue))
    }

    /// The least number of 254 bits that acts as the pair does on the subgroup, and kills every point of small order.
    pub(super) fn ladder_scalar(&self, group: &Subgroup) -> [u64; 4] {
        let order = &group.order.value;
        let residue = self.residue(group);
        let times = |multiple: u64| mul_wide(Portable, order, &Words::small(multiple))[0];
        // An odd number is its own inverse modulo 4.
        let mut scalar =
            residue.overflowing_add(&times(residue[0].wrapping_mul(order[0]).wrapping_neg() & (group.exponent - 1))).0;
        for _ in 0..2 {
            scalar = Words::select(
                secret::mask(scalar[3] >> 61 == 0),
                scalar,
                &scalar.overflowing_add(&times(group.exponent)).0,
            );
        }
        scalar
    }
}
