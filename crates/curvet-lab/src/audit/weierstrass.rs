//! The short Weierstrass form, which every curve is brought to. Only x is needed to learn a point's order.

use num_bigint::BigUint;
use num_modular::ModularSymbols;
use num_traits::{One, Zero};

/// y² = x³ + ax + b, modulo a prime of at least 5.
pub struct Weierstrass {
    pub p: BigUint,
    pub a: BigUint,
    pub b: BigUint,
}

/// X and Z. The neutral element has Z = 0.
type Point = [BigUint; 2];

impl Weierstrass {
    pub fn new(p: BigUint, a: BigUint, b: BigUint) -> Self {
        Self { a: a % &p, b: b % &p, p }
    }

    pub fn is_singular(&self) -> bool {
        ((self.a.pow(3) * 4u8 + self.b.pow(2) * 27u8) % &self.p).is_zero()
    }

    pub fn y_squared(&self, x: &BigUint) -> BigUint {
        ((x * x + &self.a) * x + &self.b) % &self.p
    }

    /// A y for `x`, by Cipolla's method.
    pub fn lift(&self, x: &BigUint) -> Option<BigUint> {
        let (p, square) = (&self.p, self.y_squared(x));
        if square.legendre(p) != 1 {
            return square.is_zero().then_some(square);
        }
        let (t, w) = (0u32..).map(|t| (t, (p + t * t - &square) % p)).find(|(_, w)| w.legendre(p) == -1)?;
        // The root is (t + √w)^((p + 1)/2).
        let exponent = (p + 1u8) / 2u8;
        let [root, _] = (0..exponent.bits()).rev().fold([BigUint::one(), BigUint::zero()], |[u, v], bit| {
            let [u, v] = [(&u * &u + &v * &v % p * &w) % p, u * v * 2u8 % p];
            if exponent.bit(bit) { [(&u * t + &v * &w) % p, (u + v * t) % p] } else { [u, v] }
        });
        Some(root)
    }

    /// Whether k times the point with this x is neutral. That point may be on the twist.
    pub fn annihilates(&self, k: &BigUint, x: &BigUint) -> bool {
        let start = [[BigUint::one(), BigUint::zero()], [x.clone(), BigUint::one()]];
        let [[_, z], _] = (0..k.bits()).rev().fold(start, |[low, high], bit| {
            let sum = self.add(&low, &high, x);
            if k.bit(bit) { [sum, self.double(&high)] } else { [self.double(&low), sum] }
        });
        z.is_zero()
    }

    fn double(&self, [x, z]: &Point) -> Point {
        let (p, zz) = (&self.p, z * z % &self.p);
        let (xx, azz, bzzz) = (x * x % p, &self.a * &zz % p, &self.b * zz % p * z % p);
        [((&xx + p - &azz).pow(2) + (p - x) * &bzzz * 8u8) % p, ((xx + azz) * x + bzzz) % p * z * 4u8 % p]
    }

    /// Brier and Joye's sum. It subtracts the difference's x where others divide by it, and so has no exception.
    fn add(&self, [x1, z1]: &Point, [x2, z2]: &Point, difference: &BigUint) -> Point {
        let p = &self.p;
        let (left, right, zz) = (x1 * z2 % p, x2 * z1 % p, z1 * z2 % p);
        let z = (&left + p - &right).pow(2) % p;
        let both = (left + right) * ((x1 * x2 + &self.a * &zz) % p) + &self.b * &zz % p * zz * 2u8;
        [(both * 2u8 + (p - difference) * &z) % p, z]
    }
}
