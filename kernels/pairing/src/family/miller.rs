//! The optimal ate pairing: Miller's loop and the final exponentiation. It is constant-time.
//!
//! The loop's count is negative, so it starts from -Q. A line is evaluated at (x/y, 1/y) of the point of G1, since the
//! final exponent removes any factor from a subfield. The identity gives (0, 0), and so a line that is such a factor.

use super::{Curve, Family};
use crate::tower::lanes::Fp12Lanes;
use crate::tower::{Coordinate, Fp2, Fp12, Line, invert_all};
use crate::weierstrass::{Equation, Point, Weierstrass};
use arith::cpu::Cpu;
use arith::field::residue::Fp;

/// Pairs that share the loop's squarings.
const CHUNK: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Double,
    Add,
    /// Adds ψ(Q), and the next time -ψ²(Q).
    Close,
}

pub const fn lines<F: Family>() -> usize {
    (F::LOOP.ilog2() + F::LOOP.count_ones() - 1) as usize + 2 * F::CLOSES as usize
}

fn steps<F: Family>() -> impl Iterator<Item = Step> {
    // The bits below the top one fit a word, which a 32-bit target shifts without a library.
    const { assert!(F::LOOP.ilog2() <= 64) };
    let bits = (0..F::LOOP.ilog2()).rev().map(|bit| F::LOOP as u64 >> bit & 1 == 1);
    let in_loop = bits.flat_map(|is_set| [Step::Double].into_iter().chain(is_set.then_some(Step::Add)));
    in_loop.chain(core::iter::repeat_n(Step::Close, 2 * usize::from(F::CLOSES)))
}

/// The point that moves through the loop, and the one that is added to it.
#[derive(Clone, Copy)]
struct Walk<F: Family> {
    multiple: Point<F::G2>,
    addend: Point<F::G2>,
}

impl<F: Family> Walk<F> {
    /// Also gives a mask for the identity, in place of which this takes the generator.
    fn new(q: &Point<F::G2>) -> (Self, u64) {
        let mut addend = q.negate();
        let is_identity = q.z.zero_mask();
        addend.assign_if(is_identity, &Point::from_affine(F::G2::GENERATOR));
        (Self { multiple: addend, addend }, is_identity)
    }

    fn advance(&mut self, step: Step) -> Equation<F::G2> {
        if step == Step::Close {
            self.addend = F::G2::endomorphism(&self.addend).negate();
        }
        if step == Step::Double {
            self.multiple.double_with_tangent()
        } else {
            self.multiple.add_with_chord(&self.addend)
        }
    }
}

/// The coefficients of x and 1 in each line, scaled to make that of y one; and a mask for the identity.
pub fn prepare<F: Family, const LINES: usize>(q: &Point<F::G2>) -> ([[Fp2<F>; 2]; LINES], u64) {
    let (mut walk, is_identity) = Walk::<F>::new(q);
    let mut lines = [[Fp2::ZERO; 2]; LINES];
    let [mut inverses, mut scratch] = [[Fp2::ZERO; LINES]; 2];
    for ((step, y), [x, c]) in steps::<F>().zip(&mut inverses).zip(&mut lines) {
        [*y, *x, *c] = walk.advance(step);
    }
    invert_all(&mut inverses, &mut scratch);
    for (line, inverse) in lines.iter_mut().zip(&inverses) {
        *line = line.map(|coefficient| coefficient.mul(inverse));
    }
    (lines, is_identity)
}

#[derive(Clone, Copy)]
enum Lines<'a, F: Family> {
    Walked(Walk<F>),
    Prepared(&'a [[Fp2<F>; 2]]),
}

#[derive(Clone, Copy)]
pub struct Pair<'a, F: Family> {
    /// x/y and 1/y.
    at: [Fp<F>; 2],
    lines: Lines<'a, F>,
}

impl<'a, F: Family> Pair<'a, F> {
    pub fn new(p: &Point<F::G1>, q: &Point<F::G2>) -> Self {
        let (walk, is_identity) = Walk::new(q);
        Self { lines: Lines::Walked(walk), ..Self::prepared(p, &[], is_identity) }
    }

    /// Makes a pair from the results of [`prepare`].
    pub fn prepared(p: &Point<F::G1>, lines: &'a [[Fp2<F>; 2]], is_identity: u64) -> Self {
        let inverse = Fp::select(is_identity, &p.y.invert(), &Fp::ZERO);
        Self { at: [p.x.mul(&inverse), p.z.mul(&inverse)], lines: Lines::Prepared(lines) }
    }

    fn multiply(&mut self, f: &mut impl Accumulator<F>, index: usize, step: Step) {
        let equation;
        let (y, x, c) = match &mut self.lines {
            Lines::Walked(walk) => {
                equation = walk.advance(step);
                (Some(&equation[0]), &equation[1], &equation[2])
            }
            Lines::Prepared(lines) => (None, &lines[index][0], &lines[index][1]),
        };
        f.include(&Line { y, x: x.scale(&self.at[0]), c: c.scale(&self.at[1]) });
    }
}

/// The value of Miller's loop, up to a factor from a subfield.
pub trait Accumulator<F: Family>: Copy {
    fn square(&mut self);
    fn include(&mut self, line: &Line<F>);
    fn value(&self) -> Fp12<F>;
}

#[rustfmt::skip]
impl<F: Family> Accumulator<F> for Fp12<F> {
    fn square(&mut self) { self.set_square() }
    fn include(&mut self, line: &Line<F>) { self.multiply_by_line(F::TWIST, line) }
    fn value(&self) -> Self { *self }
}

#[rustfmt::skip]
impl<L: arith::cpu::OctLanes, F: Family> Accumulator<F> for Fp12Lanes<L, F> {
    fn square(&mut self) { self.multiply(&{ *self }) }
    fn include(&mut self, line: &Line<F>) { self.multiply_by_line(F::TWIST, line) }
    fn value(&self) -> Fp12<F> { self.store() }
}

fn miller_loop<F: Family>(mut f: impl Accumulator<F>, pairs: &mut [Option<Pair<F>>]) -> Fp12<F> {
    for (index, step) in steps::<F>().enumerate() {
        if step == Step::Double && index > 0 {
            f.square();
        }
        pairs.iter_mut().flatten().for_each(|pair| pair.multiply(&mut f, index, step));
    }
    f.value()
}

/// The product of the pairings.
pub fn product<F: Family>(cpu: Cpu, pairs: &mut dyn Iterator<Item = Pair<F>>) -> Fp12<F> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(ifma) = eight_lanes_for!(Pairing, cpu) {
        return product_from(Fp12Lanes::load(arith::cpu::x86::Zmm(ifma), &Fp12::ONE), pairs);
    }
    let _ = cpu;
    product_from(Fp12::ONE, pairs)
}

pub fn product_from<F: Family>(one: impl Accumulator<F>, pairs: &mut dyn Iterator<Item = Pair<F>>) -> Fp12<F> {
    let mut pairs = pairs.peekable();
    let mut product = None;
    while pairs.peek().is_some() {
        let f = miller_loop(one, &mut core::array::from_fn::<_, CHUNK, _>(|_| pairs.next()));
        product = Some(product.map_or(f, |product: Fp12<F>| product.mul(&f)));
    }
    let Some(f) = product else { return Fp12::ONE };
    let unitary = f.conjugate().mul(&f.invert());
    F::hard_part(&unitary.frobenius().frobenius().mul(&unitary))
}

/// Whether the product of public pairings is 1.
pub fn is_one<'a, F: Family>(mut pairs: impl Iterator<Item = Pair<'a, F>>) -> bool {
    product(Cpu::current(), &mut pairs).equal_mask(&Fp12::ONE) != 0
}
