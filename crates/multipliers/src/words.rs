//! Karatsuba's method on general registers, which needs limbs with room: eight of 51.75 or 56 bits.

use core::marker::PhantomData;

use crate::contest::Method;
use crate::cpu::{Scalar, wide};
use crate::field::karatsuba::{Columns, Multiplier, reduced_refined};
use crate::rivals::InHalves;

#[derive(Clone, Copy)]
pub struct Unsaturated<P, S>(S, PhantomData<P>);

impl<P: InHalves, S> Unsaturated<P, S> {
    const fn offset(k: usize) -> u32 {
        (k as u32 * P::BITS).div_ceil(8)
    }

    const fn width(k: usize) -> u32 {
        Self::offset(k + 1) - Self::offset(k)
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

impl<P: InHalves, S: Scalar> Multiplier<4> for Unsaturated<P, S> {
    #[inline(always)]
    fn convolve<const SQUARE: bool>(self, a: &[u64; 4], b: &[u64; 4]) -> [[u128; 4]; 2] {
        let mut halves = [[0; 4]; 2];
        unroll!(i in 4 => {
            unroll!(j in 4 => {
                let excess = Self::offset(i) + Self::offset(j) - Self::offset(i + j);
                halves[(i + j) / 4][(i + j) % 4] += wide::mul(a[i] << excess, b[j]);
            });
        });
        halves
    }
}

impl<P: InHalves, S: Scalar> Method for Unsaturated<P, S> {
    type Prime = P;
    type Lanes = S;
    type Limbs = [u64; 8];

    fn unpack(lanes: S, number: &[u64; 7]) -> [u64; 8] {
        core::array::from_fn(|k| crate::cpu::Lanes::bit_field(lanes, number, Self::offset(k), Self::width(k)))
    }

    fn pack(_: S, limbs: &[u64; 8]) -> [u64; 7] {
        P::from_limbs(limbs.map(|limb| limb as i64), core::array::from_fn(Self::offset))
    }

    #[inline(always)]
    fn mul(lanes: S, a: &[u64; 8], b: &[u64; 8]) -> [u64; 8] {
        let columns = reduced_refined::<_, 4, 8, false>(Self(lanes, PhantomData), a, b, P::MODULUS);
        let (mut limbs, mut carries, [alpha, beta]) = (*a, [0; 2], P::MODULUS.map(u128::from));
        unroll!(step in 8 => {
            let (chain, k) = (step % 2, step % 2 * 4 + step / 2);
            let sum = columns[k] + u128::from(carries[chain]);
            (limbs[k], carries[chain]) = (sum as u64 & ((1 << Self::width(k)) - 1), (sum >> Self::width(k)) as u64);
        });
        let [middle, top] = carries.map(u128::from);
        for (k, carry) in [(0, alpha * top), (4, beta * top + middle)] {
            let sum = u128::from(limbs[k]) + carry;
            limbs[k] = sum as u64 & ((1 << Self::width(k)) - 1);
            limbs[k + 1] += (sum >> Self::width(k)) as u64;
        }
        limbs
    }
}
