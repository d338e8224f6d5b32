//! Many divisions for the price of one, by Montgomery's trick.

use super::dispatch::{Kernel, Representations};
use super::{Element, Field, Integer, Operand, Prime, Words};
use crate::cpu::MAX_LANES;

/// A projective coordinate. Both parts are below `2^BITS`.
#[derive(Clone, Copy)]
pub struct Fraction<W> {
    pub numerator: W,
    pub denominator: W,
}

impl<W: Words> Fraction<W> {
    pub fn zeros() -> Self {
        Self { numerator: W::small(0), denominator: W::small(0) }
    }

    /// Writes each lane's fraction, as far as `out` goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store<F: Field<Prime: Prime<Words = W>>, const B: bool>(
        out: &mut [Self],
        numerator: &Element<F, B>,
        denominator: &Element<F, B>,
    ) {
        let [mut numerators, mut denominators] = [[W::small(0); MAX_LANES]; 2];
        numerator.store(&mut numerators[..out.len()]);
        denominator.store(&mut denominators[..out.len()]);
        for (lane, fraction) in out.iter_mut().enumerate() {
            *fraction = Self { numerator: numerators[lane], denominator: denominators[lane] };
        }
    }

    /// The canonical quotient, or zero if the denominator is.
    pub fn value<P: Representations<Words = W>>(&self) -> W {
        P::divide(&self.numerator, &P::canonical(self.denominator))
    }
}

/// Replaces each numerator by the fraction's [`value`](Fraction::value), on a scalar field. Denominators are lost.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn divide_all<F: Field<Prime: Representations>>(field: F, fractions: &mut [Fraction<Integer<F>>]) {
    let (zero, one) = (Words::small(0), Words::small(1));
    // Going up, each numerator takes on all denominators before its own.
    let mut product = Operand::small(field, 1);
    for Fraction { numerator, denominator } in fractions.iter_mut() {
        // One zero would ruin every quotient, so n/0 becomes 0/1.
        let is_zero = F::Prime::canonical(*denominator).zero_mask();
        *denominator = Words::select(is_zero, *denominator, &one);
        *numerator = (&Operand::load(field, &[Words::select(is_zero, *numerator, &zero)]) * &product).number();
        product = (&product * &Operand::load(field, &[*denominator])).carry();
    }
    // Going down, the inverse sheds one denominator at a time.
    let mut inverse = Operand::load(field, &[F::Prime::divide(&one, &product.canonical())]);
    for Fraction { numerator, denominator } in fractions.iter_mut().rev() {
        *numerator = (&Operand::load(field, &[*numerator]) * &inverse).canonical();
        inverse = (&inverse * &Operand::load(field, &[*denominator])).carry();
    }
}

/// [`divide_all`], as a kernel of its own.
pub struct DivideAll<'a, P: Prime>(pub &'a mut [Fraction<P::Words>]);

impl<P: Representations> Kernel<P> for DivideAll<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field<Prime = P>>(self, field: F) {
        divide_all(field, self.0);
    }
}
