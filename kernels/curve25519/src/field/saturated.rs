//! Four full words. An operand is any such number; a product is below 2^255 + 2^23, or 2^255 + 2^210 on AArch64.

use super::P25519;
#[cfg(all(target_arch = "aarch64", not(miri)))]
use super::aarch64;
use arith::cpu::{Gpr, secret};
use arith::field::stages::{Stages, alone};
use arith::field::words::{add_row, mul_wide, square_wide};
use arith::field::{Field, Prime, Words};

#[derive(Clone, Copy)]
pub struct Saturated<S>(pub S);

/// The number `top:words`, where `top < 2^17`, with each 2^255 replaced by 19.
#[inline(always)]
fn fold(words: [u64; 4], top: u64) -> [u64; 4] {
    P25519::truncate(words).overflowing_add(&[19 * (top << 1 | words[3] >> 63), 0, 0, 0]).0
}

impl<S: Gpr> Saturated<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reduce(self, [low, high]: [[u64; 4]; 2]) -> [u64; 4] {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = self.0.adx() {
            return super::adx::reduce(adx, low, high);
        }
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        return aarch64::reduce(low, &high, 38);
        #[allow(unreachable_code)]
        self.add_multiple(&low, &high, 38)
    }
}

/// `a * b`: a row in each of four stages, and then the reduction. If `SQUARE`, `b` is `a`.
struct Rows<S, const SQUARE: bool> {
    field: Saturated<S>,
    a: [u64; 4],
    b: [u64; 4],
    halves: [[u64; 4]; 2],
}

impl<S: Gpr, const SQUARE: bool> Rows<S, SQUARE> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(unreachable_code)]
    fn advance_square(&mut self, stage: usize) {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        {
            let cross = &mut self.halves.as_flattened_mut()[1..].as_chunks_mut().0[0];
            return match stage {
                0 => *cross = aarch64::cross_products(&self.a),
                2 => self.halves = aarch64::square_wide(&self.a, *cross),
                _ => {}
            };
        }
        if stage == 0 {
            self.halves = square_wide(self.field.0, &self.a);
        }
    }
}

impl<S: Gpr, const SQUARE: bool> Stages for Rows<S, SQUARE> {
    type Output = [u64; 4];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, stage: usize) {
        match stage {
            4 => self.halves[0] = self.field.reduce(self.halves),
            _ if SQUARE => self.advance_square(stage),
            _ => add_row(self.field.0, &mut self.halves, &self.a, &self.b, stage),
        }
    }

    #[inline(always)]
    fn finish(self) -> [u64; 4] {
        self.halves[0]
    }
}

#[allow(unreachable_code, reason = "AArch64 returns from its assembly")]
impl<S: Gpr> Field for Saturated<S> {
    type Of = P25519;
    type Lanes = S;
    type Limbs = [u64; 4];
    const INLINE: bool = true;

    #[inline(always)]
    fn new(gpr: S) -> Self {
        Self(gpr)
    }

    #[inline(always)]
    fn lanes(self) -> S {
        self.0
    }

    #[inline(always)]
    fn unpack(self, words: &[u64]) -> [u64; 4] {
        core::array::from_fn(|i| words[i])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &[u64; 4], out: &mut [[u64; 4]]) {
        out[0] = fold(fold(*a, 0), 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        return aarch64::add(a, b);
        // A sum that overflows leaves less than 2^24.
        let (mut sum, overflow) = a.overflowing_add(b);
        sum[0] += secret::mask(overflow) & 38;
        sum
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        return aarch64::sub(a, b);
        // A difference that wraps leaves more than 2^254.
        let (difference, borrow) = a.overflowing_sub(b);
        difference.overflowing_sub(&[secret::mask(borrow) & 38, 0, 0, 0]).0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &[u64; 4], operand: &[u64; 4], factor: u64) -> [u64; 4] {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        return aarch64::add_multiple(*product, operand, factor);
        let (words, top) = self.0.add_mul_word(*product, operand, factor);
        fold(words, top)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: [u64; 4]) -> [u64; 4] {
        fold(a, 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_product<const SQUARE: bool>(self, a: [u64; 4], b: [u64; 4]) -> impl Stages<Output = [u64; 4]> {
        Rows::<S, SQUARE> { field: self, a, b, halves: [[0; 4]; 2] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        self.reduce(mul_wide(self.0, a, b))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &[u64; 4]) -> [u64; 4] {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = self.0.adx() {
            return self.reduce(super::adx::square_wide(adx, a));
        }
        alone(self.begin_product::<true>(*a, *a))
    }
}

#[test]
fn limbs_at_their_bounds_stay_within_them() {
    use arith::cpu::Portable;
    use arith::testing::field::big;

    fn check(field: Saturated<impl Gpr>) {
        let (mut rng, p) = (arith::testing::Seeded::new(38), big(&P25519::modulus()));
        let largest = match cfg!(all(target_arch = "aarch64", not(miri))) {
            true => [u64::MAX, u64::MAX, u64::MAX, 1 << 63 | ((1 << 18) - 1)],
            false => [(1 << 23) - 1, 0, 0, 1 << 63],
        };
        for round in 0..5000 {
            let (a, b) = (rng.edge_words(), rng.edge_words());
            let (c, d) =
                [(largest, largest), (largest, fold(b, 0)), (fold(a, 0), largest), (fold(a, 0), fold(b, 0))][round % 4];
            let products = [
                (field.mul(&a, &b), big(&a) * big(&b)),
                (field.square(&a), big(&a).pow(2)),
                (field.to_summand(a), big(&a)),
            ];
            assert!(products.iter().all(|(limbs, _)| big(limbs) <= big(&largest)));
            let operands = [
                (field.add(&c, &d), big(&c) + big(&d)),
                (field.sub(&c, &d), big(&c) + &p + &p - big(&d)),
                (field.add_multiple(&c, &a, (1 << 17) - 1), big(&c) + big(&a) * ((1u32 << 17) - 1)),
            ];
            for (limbs, expected) in products.into_iter().chain(operands) {
                let mut packed = [[0; 4]];
                field.pack(&limbs, &mut packed);
                assert_eq!(big(&P25519::least_residue(packed[0])), expected % &p, "{a:x?} {b:x?}");
            }
        }
    }

    check(Saturated(Portable));
    #[cfg(target_arch = "x86_64")]
    arith::cpu::Cpu::each().find_map(|cpu| cpu.adx()).map(Saturated).into_iter().for_each(check);
}
