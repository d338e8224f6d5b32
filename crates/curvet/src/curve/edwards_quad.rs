//! The formulas of [`edwards`](super::edwards) with one point's coordinates in four lanes: two rounds of products each.

use crate::cpu::{QuadLanes, order};
use crate::field::{Field, Integer, Mask, Operand, Product, Words};

/// (X, Y, T, Z).
#[derive(Clone, Copy)]
pub struct Quad<F: Field>(Product<F>);

impl<F: Field<Lanes: QuadLanes>> Quad<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn neutral(field: F) -> Self {
        Self(Operand::load(field, &[0, 1, 0, 1].map(Words::small)).settle())
    }

    /// X, Y, T and Z.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers(&self) -> [Integer<F>; 4] {
        let mut numbers = [Words::small(0); 4];
        self.0.store(&mut numbers);
        numbers
    }

    /// Adds or subtracts the point (Y - X, Y + X, 2dT, 2Z).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_cached(&self, other: &Operand<F>, is_negated: Mask<F>) -> Self {
        let negative = other.swap_neighbours().blend::<0b1100>(other).blend::<0b0100>(&other.negate());
        let other = Operand::select(is_negated, other, &negative);
        let e_h_f_g = other.mul_inline(&self.0.butterfly().blend::<0b1100>(&self.0.carry())).butterfly();
        Self(e_h_f_g.permute::<{ order(0, 1, 0, 3) }>().mul_inline(&e_h_f_g.permute::<{ order(2, 3, 1, 2) }>()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn double(&self) -> Self {
        let (point, halves) = (&self.0, self.0.swap_halves());
        // The squares of (X, Y, X + Y, Z).
        let squares = point.carry().blend::<0b0100>(&(&halves + &halves.swap_neighbours())).square_inline();
        let g_h = squares.butterfly();
        // E = (X + Y)² - H, and F = 2Z² - G.
        let minuends = squares.blend::<0b1000>(&(&squares + &squares).settle());
        let g_h_e_f = g_h.blend::<0b1100>(&(&minuends - &g_h.permute::<{ order(0, 1, 1, 0) }>().settle()));
        Self(g_h_e_f.permute::<{ order(2, 1, 2, 3) }>().mul_inline(&g_h_e_f.permute::<{ order(3, 0, 1, 0) }>()))
    }
}
