//! Scalars modulo a group's order, by Montgomery's multiplication. Everything here is constant-time.

use super::montgomery::{Factor, Modulus};
use super::residue::on_multiplier;

/// An odd number below 2^255. Its scalars are plain numbers, whose digits can be read.
pub type Order = Modulus<[u64; 4]>;

impl Order {
    /// `a * b / 2^256`, reduced. Needs `b` reduced.
    fn montgomery(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        on_multiplier!(gpr, a = a, b = b => self.reduce_product(gpr, Factor::mul_wide(gpr, a, b)))
    }

    pub fn reduce(&self, a: &[u64; 4]) -> [u64; 4] {
        self.montgomery(a, &self.powers[0])
    }

    /// Reduces a number of 512 bits, given its low and high halves.
    pub fn reduce_wide(&self, [low, high]: &[[u64; 4]; 2]) -> [u64; 4] {
        self.add(&self.reduce(low), &self.montgomery(high, &self.powers[1]))
    }

    /// Multiplies any two numbers, and reduces the product.
    pub fn mul(&self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.montgomery(a, &self.montgomery(b, &self.powers[1]))
    }

    /// Inverts a reduced number modulo a prime order. Zero gives zero.
    #[inline(never)]
    pub fn invert(&self, a: &[u64; 4]) -> [u64; 4] {
        self.divide(&self.powers[0], a)
    }
}

#[test]
fn arithmetic_is_right() {
    use crate::field::Words;
    use crate::testing::field::big;

    let mut rng = crate::testing::Seeded::new(246);
    for shift in 1..12 {
        let mut value = rng.words::<[u64; 4]>().shifted_right(shift);
        value[0] |= 1;
        let (order, n) = (Order::new(value), big(&value));
        for _ in 0..300 {
            let (a, b) = (rng.edge_words(), rng.edge_words());
            assert_eq!(big(&order.reduce_wide(&[a, b])), (big(&a) + (big(&b) << 256)) % &n);
            assert_eq!(big(&order.mul(&a, &b)), big(&a) * big(&b) % &n);
            assert_eq!(big(&order.add(&order.reduce(&a), &order.reduce(&b))), (big(&a) + big(&b)) % &n);
            assert_eq!(big(&order.sub(&order.reduce(&a), &order.reduce(&b))), (big(&a) + &n - big(&b) % &n) % &n);
        }
    }
}
