//! GT as a group, written additively, and as bytes.

use core::marker::PhantomData;

use super::Family;
use super::points::read;
use crate::tower::{Coordinate, Fp2, Fp12};
use crate::weierstrass::Weierstrass;
use arith::Error;
use arith::cpu::Cpu;
use arith::curve::sums::split::Parts;
use arith::curve::sums::{self, Law, Method, Number, Terms};
use arith::field::Words;
use arith::field::residue::Fp;
use arith::group::Arithmetic;

/// An element of order r.
#[derive(Clone, Copy)]
pub struct Target<F: Family>(pub Fp12<F>);

/// Frobenius acts on GT as ψ does on G2, so scalars split alike.
#[derive(Clone, Copy)]
struct Powers<F>(PhantomData<F>);

#[rustfmt::skip]
impl<F: Family> Law for Powers<F> {
    type Point = Target<F>;
    type Addend = Target<F>;
    const PARTS: usize = F::G2::PARTS;
    const PART_BITS: u32 = F::G2::PART_BITS;
    const CROSSOVERS: [usize; 2] = F::TARGET_CROSSOVERS;

    #[inline(always)] fn identity(self) -> Target<F> { Target::IDENTITY }
    #[inline(always)] fn addend(self, point: &Target<F>) -> Target<F> { *point }
    #[inline(always)] fn point(self, addend: &Target<F>) -> Target<F> { *addend }
    #[inline(always)] fn add(self, sum: &mut Target<F>, addend: &Target<F>) { *sum = sum.add(addend) }
    #[inline(always)] fn double(self, point: &mut Target<F>, times: u32) { (0..times).for_each(|_| point.0.square_cyclotomic()) }
    #[inline(always)] fn negate(self, addend: &Target<F>) -> Target<F> { addend.negate() }
    #[inline(always)] fn map(self, point: &mut Target<F>) { point.0 = point.0.frobenius() }
    #[inline(always)] fn split(scalar: &Number) -> Parts { F::G2::split(scalar) }

    #[inline(never)]
    fn choose(self, table: &[Target<F>], index: u64, is_negated: u64) -> Target<F> {
        let mut chosen = Fp12::ONE;
        let masks = &sums::fixed::masks(index);
        for k in 0..6 {
            let coefficient = Fp2::pick(table.iter().map(|entry| entry.0.of(k)), masks);
            *chosen.of_mut(k) = if k % 2 == 1 { coefficient.negate_if(is_negated) } else { coefficient };
        }
        Target(chosen)
    }
}

#[rustfmt::skip]
impl<F: Family> Arithmetic for Target<F> {
    const IDENTITY: Self = Self(Fp12::ONE);
    const GENERATOR: Self = Self(F::TARGET_GENERATOR);

    fn add(&self, other: &Self) -> Self { Self(self.0.mul(&other.0)) }
    fn negate(&self) -> Self { Self(self.0.conjugate()) }
    fn double(&self) -> Self { Self(self.0.squared_cyclotomic()) }
    fn equal_mask(&self, other: &Self) -> u64 { self.0.equal_mask(&other.0) }
    fn assign_if(&mut self, mask: u64, other: &Self) { self.0.assign_if(mask, &other.0) }
    fn encode(&self, _: Cpu, out: &mut [u8]) { encode(&self.0, out) }
    fn decode(_: Cpu, bytes: &[u8]) -> Result<Self, Error> { decode(bytes).map(Self) }
    fn sum(_: Cpu, method: Method, terms: Terms<Self>) -> Self { sums::sum(Powers(PhantomData), method, terms) }
}

fn encode<F: Family>(element: &Fp12<F>, out: &mut [u8]) {
    for (i, part) in element.coefficients().flat_map(|coefficient| [&coefficient.re, &coefficient.im]).enumerate() {
        let word = &mut out[i * Fp::<F>::BYTES..][..Fp::<F>::BYTES];
        part.number().write(word);
        F::ENDIAN.convert(word);
    }
}

fn decode<F: Family>(bytes: &[u8]) -> Result<Fp12<F>, Error> {
    let mut is_canonical = u64::MAX;
    let mut part = |i: usize| {
        let word = &mut [0; 48][..Fp::<F>::BYTES];
        word.copy_from_slice(&bytes[i * Fp::<F>::BYTES..][..Fp::<F>::BYTES]);
        F::ENDIAN.convert(word);
        read(word, &mut is_canonical)
    };
    let f = Fp12::new(core::array::from_fn(|i| Fp2::from_parts(|k| part(2 * i + k))));
    Error::NonCanonical.unless(is_canonical)?;

    let image = f.frobenius().frobenius();
    let is_zero = f.equal_mask(&Fp12::new([Fp2::ZERO; 6]));
    Error::WrongSubgroup.unless(image.frobenius().frobenius().mul(&f).equal_mask(&image) & !is_zero)?;
    Error::WrongSubgroup.unless(F::target_mask(&f)).map(|()| f)
}
