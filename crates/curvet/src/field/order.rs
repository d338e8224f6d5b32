//! Scalars modulo a group's order, by Montgomery's multiplication. Everything here is constant-time.

use super::Words;
use super::words::mul_wide;
use crate::cpu::{Portable, Scalar, secret};

/// An odd number below 2^255.
pub struct Order {
    pub value: [u64; 4],
    /// -1/value modulo 2^64.
    minus_inverse: u64,
    /// 2^256 and 2^512, reduced.
    powers: [[u64; 4]; 2],
}

impl Order {
    pub const fn new(value: [u64; 4]) -> Self {
        let (high, low) = ((value[3] as u128) << 64 | value[2] as u128, (value[1] as u128) << 64 | value[0] as u128);
        let (mut powers, mut top, mut bottom, mut exponent) = ([[0; 4]; 2], 0u128, 1u128, 0);
        while exponent < 512 {
            (top, bottom) = (top << 1 | bottom >> 127, bottom << 1);
            if top > high || (top == high && bottom >= low) {
                (top, bottom) = (top - high - (bottom < low) as u128, bottom.wrapping_sub(low));
            }
            powers[exponent / 256] = [bottom as u64, (bottom >> 64) as u64, top as u64, (top >> 64) as u64];
            exponent += 1;
        }
        Self { value, minus_inverse: super::words::inverse_mod_2_64(value[0]).wrapping_neg(), powers }
    }

    /// `a * b / 2^256`, reduced. Needs `b` reduced.
    fn montgomery(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        let [mut low, high] = mul_wide(Portable, a, b);
        for _ in 0..4 {
            let ([_, a, b, c], top) = Portable.add_mul_word(low, &self.value, low[0].wrapping_mul(self.minus_inverse));
            low = [a, b, c, top];
        }
        self.add(&low, &high)
    }

    pub fn reduce(&self, a: &[u64; 4]) -> [u64; 4] {
        self.montgomery(a, &self.powers[0])
    }

    /// Of any two numbers.
    pub fn mul(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.montgomery(a, &self.montgomery(b, &self.powers[1]))
    }

    /// Needs a sum below twice the order.
    pub fn add(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        let sum = a.plus(b).0;
        let (reduced, was_less) = sum.minus(&self.value);
        Words::select(secret::mask(was_less), reduced, &sum)
    }

    /// Needs both reduced.
    pub fn sub(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.add(a, &self.value.minus(b).0)
    }
}

#[test]
fn arithmetic_is_right() {
    use super::tests::big;

    let mut rng = crate::testing::Seeded::new(246);
    for shift in 1..12 {
        let mut value = rng.words::<[u64; 4]>().shifted_right(shift);
        value[0] |= 1;
        let (order, n) = (Order::new(value), big(&value));
        for _ in 0..300 {
            let (a, b) = (rng.edge_words(), rng.edge_words());
            assert_eq!(big(&order.mul(&a, &b)), big(&a) * big(&b) % &n);
            assert_eq!(big(&order.add(&order.reduce(&a), &order.reduce(&b))), (big(&a) + big(&b)) % &n);
            assert_eq!(big(&order.sub(&order.reduce(&a), &order.reduce(&b))), (big(&a) + &n - big(&b) % &n) % &n);
        }
    }
}
