//! For formulas that hold one call's coordinates in four lanes. See [`QuadLanes`].

use super::{Element, Operand, Product};
use crate::cpu::QuadLanes;
use crate::field::{Array, Field};

impl<F: Field<Lanes: QuadLanes>, const IS_OPERAND: bool> Element<F, IS_OPERAND> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_neighbours(&self) -> Self {
        map_limbs!(self, |lanes, k| lanes.swap_neighbours(self.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_halves(&self) -> Self {
        map_limbs!(self, |lanes, k| lanes.swap_halves(self.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn permute<const ORDER: i32>(&self) -> Self {
        map_limbs!(self, |lanes, k| lanes.permute::<ORDER>(self.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn blend<const FROM_OTHER: i32>(&self, other: &Self) -> Self {
        map_limbs!(self, |lanes, k| lanes.blend::<FROM_OTHER>(self.limbs[k], other.limbs[k]))
    }
}

#[cfg(any(target_arch = "x86_64", test))]
impl<F: Field<Lanes: crate::cpu::OctLanes>> Operand<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shuffle(&self, order: crate::field::Vector<F>) -> Self {
        map_limbs!(self, |lanes, k| crate::cpu::OctLanes::shuffle(lanes, self.limbs[k], order))
    }
}

impl<F: Field<Lanes: QuadLanes>> Product<F> {
    /// From `(a, b, _, _)` and `(e, _, c, d)`: `(a + e * factor, b, c², d²)`. The factor is even and below 2^17.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_multiple_or_square(&self, other: &Operand<F>, factor: u64) -> Operand<F> {
        Operand::carried(self.field, self.field.add_multiple_or_square(&self.limbs, &other.limbs, factor))
    }

    /// From `(a, b, c, d)`: `(c - a, d - b, c + a, d + b)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn butterfly_of_halves(&self) -> Operand<F> {
        self.differences_and_sums::<0b1100, false>(&self.swap_halves()).carry()
    }

    /// To be carried, or if `LOOSE`, loosened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn differences_and_sums<const SUMS: i32, const LOOSE: bool>(&self, swapped: &Self) -> Self {
        let (field, zero) = (self.field, self.field.zero());
        // An integer difference takes two steps, of which the negation need not wait for the swap.
        let minuend = if F::CARRIES { &zero } else { &swapped.limbs };
        let limbs = if LOOSE { field.loose_sub(minuend, &self.limbs) } else { field.sub(minuend, &self.limbs) };
        if F::CARRIES {
            Self { field, limbs: field.add(&swapped.limbs, &Self { field, limbs }.blend::<SUMS>(self).limbs) }
        } else {
            Self { field, limbs }.blend::<SUMS>(&Self { field, limbs: field.add(&swapped.limbs, &self.limbs) })
        }
    }

    /// From `(a, b, c, d)`: `(b - a, b + a, d - c, d + c)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn butterfly(&self) -> Operand<F> {
        self.differences_and_sums::<0b1010, false>(&self.swap_neighbours()).carry()
    }

    /// From `(a, b, c, d)`: `(b - a, a, d - c, d + c)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn butterfly_keeping_first(&self) -> Operand<F> {
        let swapped = self.swap_neighbours();
        self.differences_and_sums::<0b1010, false>(&swapped).blend::<0b0010>(&swapped).carry()
    }

    /// From `(a, b, c, d)`: `(b - a, b + a, c, d)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn butterfly_of_low_half(&self) -> Operand<F> {
        self.differences_and_sums::<0b1010, false>(&self.swap_neighbours()).blend::<0b1100>(self).carry()
    }

    /// [`blend`](Self::blend) with `a + b`, in one carry.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn blend_sum<const FROM_SUM: i32>(&self, a: &Self, b: &Self) -> Operand<F> {
        self.blend::<FROM_SUM>(&Self { field: self.field, limbs: self.field.add(&a.limbs, &b.limbs) }).carry()
    }

    /// [`butterfly`](Self::butterfly), and the same as [`loose_add`](Self::loose_add) leaves a sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn butterfly_in_both_forms(&self) -> (Operand<F>, Self) {
        let sums = self.differences_and_sums::<0b1010, true>(&self.swap_neighbours());
        (sums.carry(), Self { field: self.field, limbs: self.field.loosen(sums.limbs) })
    }
}
