//! Field elements whose type says whether they may be added or multiplied.
//!
//! Arithmetic takes references: by value, the compiler copies each operand and result of a call.

use core::ops::{Add, Mul, Sub};

use super::words::transpose;
use super::{Array, Field, FiniteField, Integer, Mask, Vector, Words};
use crate::cpu::Lanes;

/// An element in each lane of `F`, under one of its two bounds.
#[derive(Clone, Copy)]
pub struct Element<F: Field, const IS_OPERAND: bool> {
    field: F,
    limbs: F::Limbs,
}

/// An element as a multiplication leaves it, which is fit to add or subtract. To multiply it costs some fields a carry.
pub type Product<F> = Element<F, false>;
/// An element as an addition leaves it, which is fit to multiply.
pub type Operand<F> = Element<F, true>;

/// An element like `$element`, whose limb `$k` is `$limb`.
macro_rules! map_limbs {
    ($element:expr, |$lanes:ident, $k:ident| $limb:expr) => {{
        let mut result = *$element;
        let $lanes = result.field.lanes();
        unroll!($k in F::Limbs::LEN => { result.limbs[$k] = $limb });
        result
    }};
}

mod quad;
mod uncarried;

impl<F: Field, const IS_OPERAND: bool> Element<F, IS_OPERAND> {
    #[inline(always)]
    pub fn field(&self) -> F {
        self.field
    }

    #[inline(always)]
    pub fn lanes(&self) -> F::Lanes {
        self.field.lanes()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(mask: Mask<F>, if_clear: &Self, if_set: &Self) -> Self {
        map_limbs!(if_clear, |_lanes, k| if_clear.field.select_limb(mask, if_clear.limbs[k], if_set.limbs[k]))
    }

    /// The pair, exchanged in the lanes where `mask` is set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap(mask: Mask<F>, a: &Self, b: &Self) -> (Self, Self) {
        (Self::select(mask, a, b), Self::select(mask, b, a))
    }

    #[inline(always)]
    pub fn limb(&self, k: usize) -> Vector<F> {
        self.limbs[k]
    }

    #[inline(always)]
    pub fn limb_mut(&mut self, k: usize) -> &mut Vector<F> {
        &mut self.limbs[k]
    }

    /// The limbs of an operand: the element's own if they will do, or else carried ones, kept in `spare`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand<'a>(&'a self, spare: &'a mut Option<F::Limbs>) -> &'a F::Limbs {
        if IS_OPERAND || !F::CARRIES { &self.limbs } else { spare.insert(self.field.to_operand(self.limbs)) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square(&self) -> Product<F> {
        let field = self.field;
        if F::INLINE {
            Product { field, limbs: field.square(self.operand(&mut None)) }
        } else if IS_OPERAND || !F::CARRIES {
            call_square(field, &self.limbs)
        } else {
            // Carried limbs stay in registers.
            outlined!(field.lanes(), a = &self.limbs => Product { field, limbs: field.square(&field.to_operand(*a)) })
        }
    }

    /// Squares for a formula that waits on each product. It is always inlined, since a call would add to the wait.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square_low_latency(&self) -> Product<F> {
        let spare = &mut None;
        let a = self.operand(spare);
        Product { field: self.field, limbs: self.field.low_latency_product::<true>(a, a) }
    }

    /// Multiplies as [`square_low_latency`](Self::square_low_latency) squares.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_low_latency<const B: bool>(&self, other: &Element<F, B>) -> Product<F> {
        let limbs = self.field.low_latency_product::<false>(self.operand(&mut None), other.operand(&mut None));
        Product { field: self.field, limbs }
    }

    /// Writes a number for each lane, as far as `out` goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(&self, out: &mut [Integer<F>]) {
        let count = out.len().min(F::Lanes::COUNT);
        self.field.pack(self.operand(&mut None), &mut out[..count]);
    }

    /// The first lane's number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(&self) -> Integer<F> {
        let mut number = [Words::small(0)];
        self.store(&mut number);
        number[0]
    }

    /// The first lane's least residue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn canonical(&self) -> Integer<F> {
        F::Of::canonical(self.number())
    }
}

impl<F: Field> Operand<F> {
    /// Makes an operand of a number in each lane, given word by word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unpack(field: F, words: &[Vector<F>]) -> Self {
        Self { field, limbs: field.unpack(&words[..Integer::<F>::LEN]) }
    }

    /// From a number for each lane. Lanes past the end of `numbers` repeat its last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(field: F, numbers: &[Integer<F>]) -> Self {
        Self::unpack(field, &transpose(field.lanes(), numbers))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn small(field: F, value: u64) -> Self {
        Self::load(field, &[Words::small(value)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_summand(&self) -> Product<F> {
        Product { field: self.field, limbs: self.field.to_summand(self.limbs) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negate(&self) -> Self {
        &Product { field: self.field, limbs: self.field.zero() } - &self.to_summand()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn conjugate(&self) -> Self {
        Self { field: self.field, limbs: self.field.conjugate(self.limbs) }
    }

    /// Multiplies lane `i` by `factors[i % 4]`. The factors are constants below 2^17 in magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn scale(&self, factors: [i32; 4]) -> Self {
        Self { field: self.field, limbs: self.field.scale(&self.limbs, factors) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carried(field: F, limbs: F::Limbs) -> Self {
        Self { field, limbs: field.to_operand(limbs) }
    }
}

impl<F: Field> Product<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_operand(&self) -> Operand<F> {
        Operand::carried(self.field, self.limbs)
    }

    /// Gives `self + other` in a form that may be added or subtracted once more, or multiplied. IFMA so saves a carry.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_as_summand(&self, other: &Self) -> Self {
        Self { field: self.field, limbs: self.field.sum_to_summand(self.field.add(&self.limbs, &other.limbs)) }
    }

    /// Gives `self - other` in the form of [`add_as_summand`](Self::add_as_summand).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub_as_summand(&self, other: &Self) -> Self {
        Self {
            field: self.field,
            limbs: self.field.sum_to_summand(self.field.sub_as_summand(&self.limbs, &other.limbs)),
        }
    }

    /// `self + other * factor`, where `factor < 2^17`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_multiple(&self, other: &Operand<F>, factor: Vector<F>) -> Operand<F> {
        Operand { field: self.field, limbs: self.field.add_multiple_as_operand(&self.limbs, &other.limbs, factor) }
    }
}

impl<F: Field> Add for &Product<F> {
    type Output = Operand<F>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, other: Self) -> Operand<F> {
        Operand::carried(self.field, self.field.add(&self.limbs, &other.limbs))
    }
}

impl<F: Field> Sub for &Product<F> {
    type Output = Operand<F>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, other: Self) -> Operand<F> {
        Operand::carried(self.field, self.field.sub(&self.limbs, &other.limbs))
    }
}

impl<F: Field, const A: bool, const B: bool> Mul<&Element<F, B>> for &Element<F, A> {
    type Output = Product<F>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, other: &Element<F, B>) -> Product<F> {
        if F::INLINE {
            return Product {
                field: self.field,
                limbs: self.field.mul(self.operand(&mut None), other.operand(&mut None)),
            };
        }
        call_mul(self.field, self.operand(&mut None), other.operand(&mut None))
    }
}

#[inline(always)]
fn call_mul<F: Field>(field: F, a: &F::Limbs, b: &F::Limbs) -> Product<F> {
    outlined!(field.lanes(), a = a, b = b => Product { field, limbs: field.mul(a, b) })
}

#[inline(always)]
fn call_square<F: Field>(field: F, a: &F::Limbs) -> Product<F> {
    outlined!(field.lanes(), a = a => Product { field, limbs: field.square(a) })
}
