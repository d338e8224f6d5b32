//! The formulas of [`edwards`](super::edwards) with one point's coordinates in four lanes: two rounds of products each.

use super::edwards::Completed;
use crate::cpu::QuadLanes;
use crate::field::{Array, Field, Integer, Mask, Operand, Product, Words};

/// Whether a doubling and an addition, with their products inlined, would overflow the cache of decoded instructions.
const fn is_long<F: Field>() -> bool {
    F::Limbs::LEN >= 10
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn product<F: Field>(a: &Operand<F>, b: &Operand<F>) -> Product<F> {
    if is_long::<F>() { a * b } else { a.mul_promptly(b) }
}

/// (X, Y, T, Z).
#[derive(Clone, Copy)]
pub struct Quad<F: Field>(Product<F>);

impl<F: Field<Lanes: QuadLanes>> Quad<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(field: F, numbers: &[Integer<F>]) -> Self {
        Self(Operand::load(field, numbers).settle())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers(&self) -> [Integer<F>; 4] {
        let mut numbers = [Words::small(0); 4];
        self.store(&mut numbers);
        numbers
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(&self, out: &mut [Integer<F>]) {
        self.0.store(out);
    }

    /// The point in the first lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn completed(&self) -> Completed<F> {
        let point = self.0.carry();
        let z = point.swap_halves().swap_neighbours();
        Completed { e: point, f: z, g: z, h: point.swap_neighbours() }
    }

    /// (Y - X, Y + X, T, Z).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mixed(&self) -> Operand<F> {
        self.0.butterfly_of_low_half()
    }

    /// (Y - X, Y + X, 2dT, 2Z), ready to be added. `factors` is (1, 1, 2d, 2).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cached(&self, factors: &Operand<F>) -> Operand<F> {
        (&self.mixed() * factors).carry()
    }

    /// Twice the cached point's coordinates, but for T: it must be doubled next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_cached(cached: &Operand<F>) -> Self {
        Self(cached.settle().butterfly().blend::<0b1100>(cached).settle())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negative_of_cached(cached: &Operand<F>) -> Operand<F> {
        cached.swap_neighbours().blend::<0b1100>(cached).blend::<0b0100>(&cached.negate())
    }

    /// A cached point, negated if the mask is set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negate_cached(cached: &Operand<F>, is_negated: Mask<F>) -> Operand<F> {
        Operand::select(is_negated, cached, &Self::negative_of_cached(cached))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&self, cached: &Operand<F>) -> Self {
        let e_h_f_g = product(cached, &self.mixed()).butterfly();
        let f_g_e_h = e_h_f_g.swap_halves();
        let e_h_e_g = e_h_f_g.blend::<0b0100>(&f_g_e_h);
        Self(product(&e_h_e_g, &f_g_e_h.blend::<0b1100>(&e_h_f_g.blend::<0b1000>(&f_g_e_h).swap_neighbours())))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn double(&self) -> Self {
        let (point, halves) = (&self.0, self.0.swap_halves());
        // The squares of (X, Y, Z, X + Y).
        let x_y_z = point.blend::<0b0100>(&point.swap_neighbours());
        let roots = x_y_z.blend_sum::<0b1000>(&halves, &halves.swap_neighbours());
        let squares = if is_long::<F>() { roots.square() } else { roots.square_promptly() };
        // Both halves compute all four parts, so that nothing crosses between them again.
        let halves = squares.swap_halves();
        let (xx_yy, rest) = (squares.blend::<0b1100>(&halves), halves.blend::<0b1100>(&squares));
        let (g_h, loose_g_h) = xx_yy.butterfly_in_both_forms();
        // F = 2Z² - G, and E = (X + Y)² - H.
        let f_e = &rest.blend::<0b0101>(&rest.loose_add(&rest)) - &loose_g_h;
        let (e_f, h_g) = (f_e.swap_neighbours(), g_h.swap_neighbours());
        Self(product(&f_e.blend::<0b0010>(&g_h).blend::<0b1100>(&e_f), &h_g.blend::<0b0001>(&e_f)))
    }
}
