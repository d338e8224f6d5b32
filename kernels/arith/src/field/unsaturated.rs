//! Fields of seven words in eight limbs, which leaves general registers the room that Karatsuba's method needs.
//!
//! Limb `k` begins at bit `k * BITS / 8`, rounded up. No limb is negative. In a product it exceeds the next limb's unit by
//! less than 2^14, and in an operand it is less than 3.01 such units.

use core::marker::PhantomData;

use super::Field;
use super::karatsuba::{Columns, Multiplier, reduced_refined};
use super::layout::{doublings, offset, width};
use super::limbs32::Radix;
use crate::cpu::{Gpr, Lanes, wide};

#[derive(Clone, Copy)]
pub struct Unsaturated<P, S>(S, PhantomData<P>);

impl<P: Radix<16>, S> Unsaturated<P, S> {
    const fn mask(k: usize) -> u64 {
        (1 << width::<P, 8>(k)) - 1
    }

    /// Twice the prime, which has no limb less than a product's.
    const BIAS: [u64; 8] = {
        let mut limbs = [0; 8];
        let mut k = 0;
        while k < 8 {
            (limbs[k], k) = (2 * Self::mask(k), k + 1);
        }
        limbs[0] -= 2 * (P::MODULUS[0] as u64 - 1);
        limbs[4] -= 2 * P::MODULUS[1] as u64;
        limbs
    };

    /// The product that has these columns. A column of X448 has at most 18 terms, and so a carry is below 2^63.4.
    #[inline(always)]
    fn finish(columns: [u128; 8]) -> [u64; 8] {
        let mut limbs = [0; 8];
        let mut carries = [0; 2];
        let [alpha, beta] = P::MODULUS.map(u128::from);
        unroll!(step in 8 => {
            let chain = step % 2;
            let k = step % 2 * 4 + step / 2;
            let sum = columns[k] + u128::from(carries[chain]);
            (limbs[k], carries[chain]) = (sum as u64 & Self::mask(k), (sum >> width::<P, 8>(k)) as u64);
        });
        let [middle, top] = carries.map(u128::from);
        for (k, carry) in [(0, alpha * top), (4, beta * top + middle)] {
            let sum = u128::from(limbs[k]) + carry;
            limbs[k] = sum as u64 & Self::mask(k);
            limbs[k + 1] += (sum >> width::<P, 8>(k)) as u64;
        }
        limbs
    }
}

#[rustfmt::skip]
impl<P, S> Columns for Unsaturated<P, S> {
    type Limb = u64;
    /// Modulo 2^128. No finished column is negative.
    type Column = u128;

    #[inline(always)] fn add_limbs(&self, a: u64, b: u64) -> u64 { a + b }
    #[inline(always)] fn add_columns(&self, a: u128, b: u128) -> u128 { a.wrapping_add(b) }
    #[inline(always)] fn sub_columns(&self, a: u128, b: u128) -> u128 { a.wrapping_sub(b) }
    #[inline(always)] fn multiple(&self, a: u128, factor: u32) -> u128 { a.wrapping_mul(factor.into()) }
}

impl<P: Radix<16>, S: Gpr> Multiplier<4> for Unsaturated<P, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convolve<const SQUARE: bool>(self, a: &[u64; 4], b: &[u64; 4]) -> [[u128; 4]; 2] {
        let mut halves = [[0; 4]; 2];
        unroll!(i in 4 => {
            unroll!(j in 4 => {
                if !(SQUARE && j < i) {
                    halves[(i + j) / 4][(i + j) % 4] += wide::mul(a[i] << doublings::<P, 8, SQUARE>(i, j), b[j]);
                }
            });
        });
        halves
    }
}

impl<P: Radix<16>, S: Gpr> Field for Unsaturated<P, S> {
    type Of = P;
    type Lanes = S;
    type Limbs = [u64; 8];
    const INLINE: bool = false;

    #[inline(always)]
    fn new(gpr: S) -> Self {
        Self(gpr, PhantomData)
    }

    #[inline(always)]
    fn lanes(self) -> S {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[u64]) -> [u64; 8] {
        let mut limbs = [0; 8];
        unroll!(k in 8 => { limbs[k] = self.0.bit_field(words, offset::<P, 8>(k), width::<P, 8>(k)) });
        limbs
    }

    #[inline(never)]
    fn pack(self, a: &[u64; 8], out: &mut [P::Words]) {
        out[0] = P::from_limbs(a.map(|limb| limb as i64), core::array::from_fn(offset::<P, 8>));
    }

    #[inline(always)]
    fn add(self, a: &[u64; 8], b: &[u64; 8]) -> [u64; 8] {
        core::array::from_fn(|k| a[k] + b[k])
    }

    #[inline(always)]
    fn sub(self, a: &[u64; 8], b: &[u64; 8]) -> [u64; 8] {
        core::array::from_fn(|k| a[k] + Self::BIAS[k] - b[k])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &[u64; 8], operand: &[u64; 8], factor: u64) -> [u64; 8] {
        Self::finish(core::array::from_fn(|k| u128::from(product[k]) + wide::mul(operand[k], factor)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: [u64; 8]) -> [u64; 8] {
        let mut limbs = a;
        let top = a[7] >> width::<P, 8>(7);
        limbs[0] = (a[0] & Self::mask(0)) + top * u64::from(P::MODULUS[0]);
        unroll!(k in 7 => { limbs[k + 1] = (a[k + 1] & Self::mask(k + 1)) + (a[k] >> width::<P, 8>(k)) });
        limbs[4] += top * u64::from(P::MODULUS[1]);
        limbs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &[u64; 8], b: &[u64; 8]) -> [u64; 8] {
        Self::finish(reduced_refined::<_, 4, 8, false>(self, a, b, P::MODULUS))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &[u64; 8]) -> [u64; 8] {
        Self::finish(reduced_refined::<_, 4, 8, true>(self, a, a, P::MODULUS))
    }
}
