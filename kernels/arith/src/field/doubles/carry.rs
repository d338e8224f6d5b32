//! From a product's columns to limbs of at most just over half of the next one's unit.
//!
//! There are two ways to split a limb there. *Rounding* adds and subtracts a constant, and takes any limb. *Cutting* masks and
//! shifts the bits of a limb that is *biased* by a constant, which fixes its exponent. That is a third quicker, and leaves the
//! adders of doubles free, but the bias costs nothing only in a column. So a field that sums its products before it carries them rounds.

use super::{Doubles, Shape, rounder, two_to};
use crate::cpu::{Column, FloatLanes, Start, Stored};
use crate::field::Field;

/// The constants for cutting one limb.
#[derive(Clone, Copy)]
struct Cut {
    /// Keeps the exponent, and the bits below the next limb's unit.
    rest_mask: Stored,
    /// What the rest and the carry from below hold beside the limb's value.
    leftover: Stored,
    /// For the end of a block, whose carry stays a double: keeps the exponent and the other bits.
    carry_mask: Stored,
    /// For the same: the constant in the column's high part, and that which the carry will have.
    high_constants: Stored,
}

impl<P: Shape<L, K>, L: FloatLanes, const K: usize> Doubles<P, L, K> {
    /// The constants with which a product's columns begin.
    pub const STARTS: &[Start; K] = if P::IS_CUT { &Self::biasing_starts() } else { Self::CANCELLING_STARTS };

    /// Where that is exact, `low` cancels the constant in the `high` below.
    pub(super) const CANCELLING_STARTS: &[Start; K] = &{
        let mut starts = [Start::new(0.0, 0.0); K];
        let mut k = 0;
        while k < K {
            let low = if P::IS_CYCLIC || !Self::begins_block(k) { -rounder(Self::exponent(k)) } else { 0.0 };
            starts[k] = Start::new(rounder(Self::ceiling(k)), low);
            k += 1;
        }
        starts
    };

    /// Within a block, the constant in `high` is the next limb's bias.
    const fn biasing_starts() -> [Start; K] {
        let mut starts = [Start::new(0.0, 0.0); K];
        let mut k = 0;
        while k < K {
            let high = if Self::begins_block(k + 1) { rounder(Self::ceiling(k)) } else { Self::bias(k + 1) };
            starts[k] = Start::new(high, 0.0);
            k += 1;
        }
        starts
    }

    const CUTS: &[Cut; K] = &{
        let mut cuts = [Self::cut_of(0); K];
        let mut k = 1;
        while k < K {
            cuts[k] = Self::cut_of(k);
            k += 1;
        }
        cuts
    };

    const fn begins_block(k: usize) -> bool {
        k.is_multiple_of(Self::BLOCK)
    }

    /// With this added, a limb's last bit has its unit. The second term makes a cut, which rounds down, round to nearest.
    const fn bias(k: usize) -> f64 {
        rounder(Self::exponent(k)) + two_to(Self::ceiling(k) as i32 - 1)
    }

    const fn cut_of(k: usize) -> Cut {
        const SIGN_AND_EXPONENT: u64 = 0xfff << 52;
        let carry_mask = u64::MAX << Self::limb_width(k);
        let rest_mask = SIGN_AND_EXPONENT | !carry_mask;
        let mut leftover = Self::bias(k).to_bits() & rest_mask;
        if !Self::begins_block(k) {
            leftover += Self::bias(k - 1).to_bits() >> Self::limb_width(k - 1);
        }
        Cut {
            rest_mask: Stored::new(rest_mask),
            leftover: Stored::new(leftover),
            carry_mask: Stored::new(carry_mask),
            high_constants: Stored::new((rounder(Self::ceiling(k)) + rounder(Self::exponent(k))).to_bits()),
        }
    }

    /// The product that has these columns, plus any `addend`, which is a product.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn carried(self, columns: [Column<L::Vector>; K], addend: Option<&[L::Vector; K]>) -> [L::Vector; K] {
        let lanes = self.0;
        if !P::IS_CUT {
            let product = self.round(self.uncarried(columns));
            return match addend {
                Some(addend) => self.add(&product, addend),
                None => product,
            };
        }
        // The low parts are ready last, so all else is summed first.
        let mut biased = [columns[0].high; K];
        unroll!(k in K => {
            biased[k] = if Self::begins_block(k) { lanes.float(Self::bias(k)) } else { columns[k.wrapping_sub(1)].high };
            if let Some(addend) = addend {
                biased[k] = lanes.float_add(biased[k], addend[k]);
            }
        });
        unroll!(k in K => {
            if Self::begins_block(k + 1) {
                let high = lanes.float_sub(columns[k].high, lanes.stored(&Self::CUTS[k].high_constants));
                P::carry_out(self, &mut biased, k, high);
            }
        });
        unroll!(k in K => { biased[k] = lanes.in_order(lanes.float_add(biased[k], columns[k].low)) });
        self.cut(biased)
    }

    /// Carries every limb at once. Within a block, a carry's bits are shifted down and added to the next limb's as integers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cut(self, biased: [L::Vector; K]) -> [L::Vector; K] {
        let lanes = self.0;
        let mut limbs = biased;
        unroll!(k in K => {
            let mut bits = lanes.keep_bits(biased[k], &Self::CUTS[k].rest_mask);
            if !Self::begins_block(k) {
                let below = k.wrapping_sub(1);
                bits = lanes.add(bits, lanes.shift_right(biased[below], Self::limb_width(below)));
            }
            limbs[k] = lanes.float_sub(bits, lanes.stored(&Self::CUTS[k].leftover));
        });
        unroll!(k in K => {
            if Self::begins_block(k + 1) {
                P::carry_out(self, &mut limbs, k, lanes.keep_bits(biased[k], &Self::CUTS[k].carry_mask));
            }
        });
        limbs
    }

    /// The product that has these columns, before its last carry. They began at constants that cancel.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn uncarried(self, columns: [Column<L::Vector>; K]) -> [L::Vector; K] {
        self.shift_up::<true>(columns)
    }

    /// Carries every limb at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn round(self, a: [L::Vector; K]) -> [L::Vector; K] {
        let mut parts = [Column { high: a[0], low: a[0] }; K];
        unroll!(k in K => { parts[k] = self.0.round(&Self::CANCELLING_STARTS[k], a[k]) });
        self.shift_up::<false>(parts)
    }

    /// Adds each high part to the low part of the next limb. `STARTED` says that columns hold their constants.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift_up<const STARTED: bool>(self, columns: [Column<L::Vector>; K]) -> [L::Vector; K] {
        let lanes = self.0;
        let mut limbs = [columns[0].low; K];
        unroll!(k in K => { limbs[k] = columns[k].low });
        unroll!(k in K => {
            let high = columns[k].high;
            if !Self::begins_block(k + 1) {
                limbs[(k + 1) % K] = lanes.float_add(limbs[(k + 1) % K], high);
            } else {
                let high = if STARTED && !P::IS_CYCLIC { lanes.float_sub(high, lanes.float(rounder(Self::ceiling(k)))) } else { high };
                P::carry_out(self, &mut limbs, k, high);
            }
        });
        limbs
    }
}
