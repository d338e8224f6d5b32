//! Many divisions for the price of one, by Montgomery's trick.

use super::dispatch::{Kernel, Representations};
use super::{Element, Field, FiniteField, Operand, Words};
use crate::cpu::MAX_LANES;

/// The way up, in any ring: leaves in each place the product of the factors up to it, and returns the last.
#[inline]
pub fn running_products<'a, T>(
    products: &'a mut [T],
    factor: &impl Fn(usize) -> T,
    mul: &impl Fn(&T, &T) -> T,
) -> &'a T {
    products[0] = factor(0);
    for i in 1..products.len() {
        products[i] = mul(&products[i - 1], &factor(i));
    }
    &products[products.len() - 1]
}

/// The way down: from the inverse of the last product, gives `finish` that of each factor, which is not read again.
#[inline]
pub fn separate<T>(
    mut inverse: T,
    products: &[T],
    factor: &impl Fn(usize) -> T,
    mul: &impl Fn(&T, &T) -> T,
    finish: &mut dyn FnMut(usize, T),
) {
    for i in (1..products.len()).rev() {
        let rest = mul(&inverse, &factor(i));
        finish(i, mul(&inverse, &products[i - 1]));
        inverse = rest;
    }
    finish(0, inverse);
}

/// `K` projective coordinates and their denominator.
#[derive(Clone, Copy)]
pub struct Fraction<W, const K: usize = 1> {
    pub numerators: [W; K],
    pub denominator: W,
}

impl<W: Words, const K: usize> Fraction<W, K> {
    pub fn zeros() -> Self {
        Self { numerators: [W::small(0); K], denominator: W::small(0) }
    }

    /// Writes each lane's fraction, as far as `out` goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store<F: Field<Of: FiniteField<Words = W>>, const B: bool>(
        out: &mut [Self],
        numerators: [&Element<F, B>; K],
        denominator: &Element<F, B>,
    ) {
        let mut numbers = [W::small(0); MAX_LANES];
        for part in 0..=K {
            numerators.get(part).unwrap_or(&denominator).store(&mut numbers[..out.len()]);
            for (fraction, number) in out.iter_mut().zip(numbers) {
                *fraction.numerators.get_mut(part).unwrap_or(&mut fraction.denominator) = number;
            }
        }
    }
}

/// Replaces each numerator by its canonical quotient, or by zero if the denominator is. The field must be one in general registers.
///
/// The numerators carry the running products, so unlike [`separate`] it needs no room for them.
pub struct DivideAll<'a, P: FiniteField, const K: usize>(pub &'a mut [Fraction<P::Words, K>]);

impl<P: Representations, const K: usize> Kernel<P> for DivideAll<'_, P, K> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P>>(self, field: F) {
        let (zero, one) = (Words::small(0), Words::small(1));
        if let [Fraction { numerators, denominator }] = self.0 {
            // The division multiplies by one numerator for nothing.
            let quotient = P::divide(if K == 1 { &numerators[0] } else { &one }, &P::canonical(*denominator));
            let inverse = Operand::load(field, &[quotient]);
            for numerator in numerators {
                *numerator =
                    if K == 1 { quotient } else { (&Operand::load(field, &[*numerator]) * &inverse).canonical() };
            }
            return;
        }
        // Going up, each numerator takes on all denominators before its own.
        let mut product = Operand::small(field, 1);
        for Fraction { numerators, denominator } in self.0.iter_mut() {
            // One zero would ruin every quotient, so n/0 becomes 0/1.
            let is_zero = P::canonical(*denominator).zero_mask();
            *denominator = Words::select(is_zero, *denominator, &one);
            for numerator in numerators {
                *numerator = (&Operand::load(field, &[Words::select(is_zero, *numerator, &zero)]) * &product).number();
            }
            product = (&product * &Operand::load(field, &[*denominator])).to_operand();
        }
        // Going down, the inverse sheds one denominator at a time.
        let mut inverse = Operand::load(field, &[P::divide(&one, &product.canonical())]);
        for Fraction { numerators, denominator } in self.0.iter_mut().rev() {
            for numerator in numerators {
                *numerator = (&Operand::load(field, &[*numerator]) * &inverse).canonical();
            }
            inverse = (&inverse * &Operand::load(field, &[*denominator])).to_operand();
        }
    }
}
