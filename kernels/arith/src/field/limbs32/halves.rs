//! Products of sixteen limbs, by Karatsuba's method on halves of eight.

use crate::cpu::I32Lanes;
use crate::field::karatsuba::{Columns, Modulus, Multiplier, reduced_refined, refined, schoolbook};

/// Multiplies halves whose limbs have one width. If `LAST_IS_SHORTER`, the last is a bit shorter, so that high columns count twice.
/// If `SPLIT`, a product of halves is itself taken by Karatsuba's method.
#[derive(Clone, Copy)]
pub struct Halves<L, const LAST_IS_SHORTER: bool, const SPLIT: bool>(pub L);

#[rustfmt::skip]
impl<L: I32Lanes, const LAST_IS_SHORTER: bool, const SPLIT: bool> Columns for Halves<L, LAST_IS_SHORTER, SPLIT> {
    type Limb = L::Limb;
    type Column = L::Vector;

    #[inline(always)] fn add_limbs(&self, a: L::Limb, b: L::Limb) -> L::Limb { self.0.add_limbs(a, b) }
    #[inline(always)] fn add_columns(&self, a: L::Vector, b: L::Vector) -> L::Vector { self.0.add(a, b) }
    #[inline(always)] fn sub_columns(&self, a: L::Vector, b: L::Vector) -> L::Vector { self.0.sub(a, b) }
    #[inline(always)] fn multiple(&self, a: L::Vector, factor: u32) -> L::Vector { self.0.multiple(a, factor) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn column_sums<L: I32Lanes, const N: usize, const SQUARE: bool>(
    lanes: L,
    a: &[L::Limb; N],
    b: &[L::Limb; N],
) -> [[L::Vector; N]; 2] {
    let mut halves = [[lanes.splat(0); N]; 2];
    // Column by column, so that few sums are alive at once.
    unroll!(half in 2 => {
        unroll!(k in N => {
            let mut sum = None;
            unroll!(i in N => {
                if let Some(j) = (half * N + k).checked_sub(i) && j < N && !(SQUARE && j < i) {
                    let left = if SQUARE && i < j { lanes.add_limbs(a[i], a[i]) } else { a[i] };
                    sum = Some(match sum {
                        Some(sum) => lanes.add_limb_product(sum, left, b[j]),
                        None => lanes.limb_product(left, b[j]),
                    });
                }
            });
            halves[half][k] = sum.unwrap_or(halves[half][k]);
        });
    });
    halves
}

impl<L: I32Lanes> Multiplier<4> for Halves<L, false, false> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convolve<const SQUARE: bool>(self, a: &[L::Limb; 4], b: &[L::Limb; 4]) -> [[L::Vector; 4]; 2] {
        column_sums::<L, 4, SQUARE>(self.0, a, b)
    }
}

impl<L: I32Lanes, const LAST_IS_SHORTER: bool, const SPLIT: bool> Multiplier<8> for Halves<L, LAST_IS_SHORTER, SPLIT> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convolve<const SQUARE: bool>(self, a: &[L::Limb; 8], b: &[L::Limb; 8]) -> [[L::Vector; 8]; 2] {
        // Splitting a square would save six products, and cost twenty sums.
        let [low, mut high] = if const { SPLIT && !SQUARE } {
            refined::<_, 4, 8, false>(Halves::<L, false, false>(self.0), a, b)
        } else {
            column_sums::<L, 8, SQUARE>(self.0, a, b)
        };
        if LAST_IS_SHORTER {
            unroll!(k in 8 => { high[k] = self.0.add(high[k], high[k]) });
        }
        [low, high]
    }
}

impl<L: I32Lanes, const LAST_IS_SHORTER: bool, const SPLIT: bool> Halves<L, LAST_IS_SHORTER, SPLIT> {
    /// See [`Radix::columns`](super::Radix::columns).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn columns<const SQUARE: bool>(
        self,
        a: &[L::Limb; 16],
        b: &[L::Limb; 16],
        modulus: Modulus,
    ) -> [L::Vector; 16] {
        let plain = || schoolbook::<_, 8, 16>(Halves::<L, LAST_IS_SHORTER, false>(self.0), a, b, modulus);
        self.0.bounded_by(reduced_refined::<_, 8, 16, SQUARE>(self, a, b, modulus), plain)
    }
}
