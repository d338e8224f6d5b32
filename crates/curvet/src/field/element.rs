//! Field elements whose type says whether they may be added or multiplied.

use core::ops::{Add, Mul, Sub};

use super::words::transpose;
use super::{Array, Field, Integer, Mask, Prime, Vector, Words};
use crate::cpu::{Lanes, MAX_LANES, QuadLanes};

/// An element in each lane of `F`, under one of its two bounds.
#[derive(Clone, Copy)]
pub struct Element<F: Field, const IS_OPERAND: bool> {
    field: F,
    limbs: F::Limbs,
}

/// As a multiplication leaves it, and fit to add or subtract.
pub type Product<F> = Element<F, false>;
/// As an addition leaves it, and fit to multiply.
pub type Operand<F> = Element<F, true>;

/// Replaces each limb of `$element` by `$limb`.
macro_rules! map_limbs {
    ($element:expr, |$lanes:ident, $k:ident| $limb:expr) => {{
        let mut result = $element;
        let $lanes = result.field.lanes();
        unroll!($k in F::Limbs::LEN => { result.limbs[$k] = $limb });
        result
    }};
}

impl<F: Field, const IS_OPERAND: bool> Element<F, IS_OPERAND> {
    #[inline(always)]
    pub fn field(&self) -> F {
        self.field
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(mask: Mask<F>, if_clear: Self, if_set: Self) -> Self {
        map_limbs!(if_clear, |lanes, k| lanes.select(mask, if_clear.limbs[k], if_set.limbs[k]))
    }

    /// The pair, exchanged in the lanes where `mask` is set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap(mask: Mask<F>, a: Self, b: Self) -> (Self, Self) {
        (Self::select(mask, a, b), Self::select(mask, b, a))
    }
}

impl<F: Field> Operand<F> {
    /// From a number below `2^BITS` in each lane, given word by word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unpack(field: F, words: &[Vector<F>]) -> Self {
        Self { field, limbs: field.unpack(&words[..Integer::<F>::LEN]) }
    }

    /// From a number below `2^BITS` for each lane. Lanes past the end of `numbers` repeat its last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(field: F, numbers: &[Integer<F>]) -> Self {
        Self::unpack(field, &transpose(field.lanes(), numbers))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn small(field: F, value: u64) -> Self {
        Self::load(field, &[Words::small(value)])
    }

    /// Each lane's number, below `2^BITS`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(self) -> [Integer<F>; MAX_LANES] {
        let mut numbers = [Words::small(0); MAX_LANES];
        self.field.pack(&self.limbs, &mut numbers);
        numbers
    }

    /// The least residue of the first lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn canonical(self) -> Integer<F> {
        F::Prime::canonical(self.store()[0])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square(self) -> Product<F> {
        Product { field: self.field, limbs: self.field.square(&self.limbs) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn settle(self) -> Product<F> {
        Product { field: self.field, limbs: self.field.settle(self.limbs) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carried(field: F, limbs: F::Limbs) -> Self {
        Self { field, limbs: field.carry(limbs) }
    }
}

impl<F: Field> Product<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn carry(self) -> Operand<F> {
        Operand::carried(self.field, self.limbs)
    }

    /// `self + other * factor`, where `factor < 2^17`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_multiple(self, other: Operand<F>, factor: Vector<F>) -> Operand<F> {
        Operand::carried(self.field, self.field.add_multiple(&self.limbs, &other.limbs, factor))
    }
}

impl<F: Field> Add for Product<F> {
    type Output = Operand<F>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, other: Self) -> Operand<F> {
        Operand::carried(self.field, self.field.add(&self.limbs, &other.limbs))
    }
}

impl<F: Field> Sub for Product<F> {
    type Output = Operand<F>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, other: Self) -> Operand<F> {
        Operand::carried(self.field, self.field.sub(&self.limbs, &other.limbs))
    }
}

impl<F: Field> Mul for Operand<F> {
    type Output = Product<F>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, other: Self) -> Product<F> {
        Product { field: self.field, limbs: self.field.mul(&self.limbs, &other.limbs) }
    }
}

/// For formulas that hold one call's coordinates in four lanes. See [`QuadLanes`].
impl<F: Field<Lanes: QuadLanes>, const IS_OPERAND: bool> Element<F, IS_OPERAND> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_neighbours(self) -> Self {
        map_limbs!(self, |lanes, k| lanes.swap_neighbours(self.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_halves(self) -> Self {
        map_limbs!(self, |lanes, k| lanes.swap_halves(self.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn blend<const FROM_OTHER: i32>(self, other: Self) -> Self {
        map_limbs!(self, |lanes, k| lanes.blend::<FROM_OTHER>(self.limbs[k], other.limbs[k]))
    }
}

impl<F: Field<Lanes: QuadLanes>> Product<F> {
    /// From `(a, b, c, d)`: `(b - a, b + a, d - c, d + c)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn butterfly(self) -> Operand<F> {
        let (field, swapped) = (self.field, self.swap_neighbours().limbs);
        let differences = Self { field, limbs: field.sub(&swapped, &self.limbs) };
        differences.blend::<0b1010>(Self { field, limbs: field.add(&swapped, &self.limbs) }).carry()
    }
}
