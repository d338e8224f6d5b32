//! Square roots modulo 2^255 - 19, several at a time, for the encodings of both groups. It is constant-time.

use core::ops::Range;

use super::encoding::D;
use crate::field::{P25519, ROOT_OF_MINUS_ONE, powers_for_roots};
use arith::cpu::{Cpu, Lanes, MAX_LANES, QuadLanes, secret};
use arith::curve::sums::Number;
use arith::field::choice::Job;
use arith::field::dispatch::{self, Kernel, QuadKernel};
use arith::field::{Field, Operand, Prime, Words};

/// The ratios u/v whose roots are wanted.
#[derive(Clone, Copy)]
pub enum Ratios<'a> {
    /// Each u and each v, as least residues.
    Given([&'a [Number]; 2]),
    /// The x² of each y on the curve, which is (y² - 1)/(dy² + 1). No y makes that v zero.
    OfEachY(&'a [Number]),
}

impl Ratios<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<F: Field<Of = P25519>>(self, field: F, items: Range<usize>) -> [Operand<F>; 2] {
        match self {
            Self::Given([u, v]) => [Operand::load(field, &u[items.clone()]), Operand::load(field, &v[items])],
            Self::OfEachY(y) => {
                let one = Operand::small(field, 1).to_summand();
                let yy = Operand::load(field, &y[items]).square();
                [&yy - &one, &(&yy * &Operand::load(field, &[D.words()])) + &one]
            }
        }
    }
}

/// What `SQRT_RATIO_M1` of RFC 9496 gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Root {
    /// All ones if u/v is a square.
    pub is_square: u64,
    /// The even root of u/v, or else of √-1 times it, as a least residue.
    pub even: Number,
}

/// Takes the roots in so many vectors at once. Each square waits for the one before, so a second vector fills the gaps.
pub struct Roots<'a, const VECTORS: usize> {
    pub ratios: Ratios<'a>,
    pub out: &'a mut [Root],
}

impl<const VECTORS: usize> Kernel<P25519> for Roots<'_, VECTORS> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P25519>>(self, field: F) {
        let (ratios, mut start) = (self.ratios, 0);
        while start < self.out.len() {
            // Two vectors may overlap, and then agree.
            let end = self.out.len().min(start + VECTORS * F::Lanes::COUNT);
            let width = F::Lanes::COUNT.min(end - start);
            let items = [start..start + width, end - width..end];
            let [mut numerators, mut products] = [[Operand::small(field, 0); VECTORS]; 2];
            for k in 0..VECTORS {
                (numerators[k], products[k]) = outlined!(field.lanes(), items = &items[k] => {
                    let [u, v] = ratios.load(field, items.clone());
                    (u, (&u * &v).to_operand())
                });
            }
            let powers = powers_for_roots(&products);
            for k in 0..VECTORS {
                let (parts, first, out) = ([&numerators[k], &products[k], &powers[k]], items[k].start, &mut *self.out);
                outlined!(field.lanes() => finish(ratios, first, parts, &mut out[first..][..width]));
            }
            start = end;
        }
    }
}

/// Each square waits for the one before, so four lanes take little longer than one number in general registers.
impl QuadKernel<P25519> for Roots<'_, 1> {
    const JOB: Job = Job::Roots;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = P25519, Lanes: QuadLanes>>(self, field: F) {
        self.run(field);
    }
}

/// The roots of the items from `first` on, given u, uv and (uv)^((p - 5)/8).
///
/// The square of u times that power is wu/v, where w = (uv)^((p - 1)/4) is zero or a fourth root of one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn finish<F: Field<Of = P25519>>(ratios: Ratios, first: usize, [u, uv, power]: [&Operand<F>; 3], out: &mut [Root]) {
    let [mut numbers, mut factors] = [[[0; 4]; MAX_LANES]; 2];
    let (numbers, factors) = (&mut numbers[..out.len()], &mut factors[..out.len()]);
    let candidate = u * power;
    (&power.square() * uv).store(numbers);
    for (lane, root) in out.iter_mut().enumerate() {
        let w = P25519::least_residue(numbers[lane]);
        let w_is = |number: Number| w.overflowing_sub(&number).0.zero_mask();
        let is_negated = w_is(negated(&Words::small(1)));
        let is_zero = if let Ratios::Given([u, _]) = ratios { u[first + lane] } else { w }.zero_mask();
        root.is_square = w_is(Words::small(1)) | is_negated | is_zero;
        factors[lane] =
            Words::select(is_negated | w_is(negated(&ROOT_OF_MINUS_ONE)), Words::small(1), &ROOT_OF_MINUS_ONE);
    }
    (&candidate * &Operand::load(u.field(), factors)).store(numbers);
    for (root, number) in out.iter_mut().zip(numbers) {
        let either = P25519::least_residue(*number);
        root.even = Words::select(secret::mask(either[0] & 1 == 1), either, &negated(&either));
    }
}

/// p less a least residue, which is one too unless that is zero.
#[inline(always)]
pub fn negated(number: &Number) -> Number {
    P25519::modulus().overflowing_sub(number).0
}

/// Takes a root for each place of `out`.
pub fn square_roots(cpu: Cpu, ratios: Ratios, out: &mut [Root]) {
    match out.len() {
        0..=1 => dispatch::on_gprs(cpu, Roots::<1> { ratios, out }),
        2..=4 => dispatch::single(cpu, Roots::<1> { ratios, out }),
        count if count <= dispatch::batch_width::<P25519>(cpu) => dispatch::across(cpu, Roots::<1> { ratios, out }),
        _ => dispatch::across(cpu, Roots::<2> { ratios, out }),
    }
}
