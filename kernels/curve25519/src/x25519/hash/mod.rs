//! Hashing to the curve: RFC 9380's suite `curve25519_XMD:SHA-512_ELL2_RO_`, with a message in each lane.

use super::curve::Curve;
use crate::field::{P25519, ROOT_OF_MINUS_ONE, powers_for_roots};
use arith::Tag;
use arith::cpu::{Cpu, Lanes, MAX_LANES};
use arith::curve::driver::{gather, multiply_all};
use arith::curve::expand::BatchExpander;
use arith::curve::montgomery::{Mixed, Montgomery, Point};
use arith::field::choice::BatchGain;
use arith::field::dispatch::{self, Kernel};
use arith::field::inversion::Fraction;
use arith::field::{Field, FiniteField, Operand, Prime, Product, Vector, Words};
use arith::packed::nth_mut;

/// Writes the hash of each message, as a public key. It is constant-time.
#[inline(never)]
pub fn hash_all<'m>(cpu: Cpu, out: &mut [u8], message: &dyn Fn(usize) -> &'m [u8], tag: Tag) {
    let expander = BatchExpander::new(tag);
    multiply_all::<P25519, 1>(
        cpu,
        out.len() / 32,
        BatchGain::Large,
        &mut |group, spread, out| {
            let mut uniform = [[0; 96]; MAX_LANES];
            expander.expand_each(cpu, &mut uniform[..group.len()], |item| message(group.start + item));
            let [first, second] = [0, 48].map(|start| gather(&(0..out.len()), |i| reduce(&uniform[i][start..][..48])));
            dispatch::run_plain(cpu, spread, MapAndAdd { inputs: [&first, &second], out });
        },
        &mut |item, [u]| u.write(nth_mut(out, 32, item)),
    );
}

/// 48 big-endian bytes, as a number of the field.
fn reduce(bytes: &[u8]) -> [u64; 4] {
    let mut little = [0; 48];
    little.iter_mut().zip(bytes.iter().rev()).for_each(|(place, byte)| *place = *byte);
    // In halves of words: 2^256 is 38, so each limb is below 2^38.
    let half = |k: usize| little.as_chunks().0.get(k).map_or(0, |&half| i64::from(u32::from_le_bytes(half)));
    P25519::from_limbs::<8>(core::array::from_fn(|k| half(k) + 38 * half(k + 8)), [0, 32, 64, 96, 128, 160, 192, 224])
}

/// The cofactor times the sum of the points of two numbers.
struct MapAndAdd<'a> {
    inputs: [&'a [[u64; 4]]; 2],
    out: &'a mut [Fraction<[u64; 4]>],
}

impl Kernel<P25519> for MapAndAdd<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P25519>>(self, field: F) {
        let a = Operand::small(field, 4 * Curve::A24 - 2);
        let [first, second] = self.inputs;
        let start = |numbers| outlined!(a.lanes(), a = &a, numbers = numbers => Elligator::new(a, numbers));
        let maps = self.inputs.map(start);
        let powers = outlined!(a.lanes(), maps = &maps => powers_for_roots(&[maps[0].product, maps[1].product]));
        let finish = |i: usize| outlined!(a.lanes(), map = &maps[i], power = &powers[i] => map.finish(power));
        let [(p, y_p), (q, y_q)] = &[0, 1].map(finish);

        // The chord's slope squared, less A and both x.
        let left = &p.x * &q.z;
        let right = &q.x * &p.z;
        let zz = (&p.z * &q.z).to_operand();
        let run_squared = (&left - &right).square();
        let rise_squared = (&(&y_p.to_summand() - &y_q.to_summand()) * &zz).square();
        let offset = &(&left + &right).to_summand() + &(&a * &zz);
        let sum = Point { x: (&(&rise_squared * &zz) - &(&offset * &run_squared)).to_summand(), z: &zz * &run_squared };

        // The points are equal, and have no chord, only if the numbers are, up to sign.
        let mut is_tangent = [0; MAX_LANES];
        for ((mask, u), v) in is_tangent.iter_mut().zip(first).zip(second) {
            let (u, v) = (P25519::canonical(*u), P25519::canonical(*v));
            *mask = u.overflowing_sub(&v).0.zero_mask()
                | u.overflowing_add(&v).0.overflowing_sub(&P25519::modulus()).0.zero_mask();
        }
        let is_tangent = field.lanes().mask(field.lanes().load(is_tangent), 0);
        Mixed::select(is_tangent, &sum.mixed(), &p.mixed().double::<Curve>()).clear_cofactor::<Curve>().store(self.out);
    }
}

/// Elligator 2, as in the RFC's appendix G.2.1, on either side of its exponentiation.
struct Elligator<F: Field> {
    u: Operand<F>,
    /// The candidates for x are these over z: -A, and 2u² times that.
    xs: [Operand<F>; 2],
    z: Operand<F>,
    /// The first candidate for y² is this over z³, and the second is 2u² times that.
    top: Operand<F>,
    /// top · z³.
    product: Operand<F>,
}

impl<F: Field<Of = P25519>> Elligator<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(a: &Operand<F>, numbers: &[[u64; 4]]) -> Self {
        let u = Operand::load(a.field(), numbers);
        let minus_a = a.negate();
        let uu = u.square();
        let twice_uu = &uu + &uu;
        let z = &twice_uu.to_summand() + &Operand::small(a.field(), 1).to_summand();
        let zz = z.square();
        let other_x = (&minus_a * &twice_uu).to_operand();
        let top = (&(&(a * &other_x) + &zz) * &minus_a).to_operand();
        Self { u, xs: [minus_a, other_x], z, top, product: (&top * &(&zz * &z)).to_operand() }
    }

    /// Takes the power of `product` to the point's x, as a fraction, and its y.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&self, power: &Operand<F>) -> (Point<F>, Operand<F>) {
        let (field, lanes) = (power.field(), power.lanes());
        // (top · power)² is top/z³ times this fourth root of 1. If it is not ±1, then (1 - it)² times it is 2.
        let turn = &self.product * &power.square();
        let one = Operand::small(field, 1);
        // The low bytes of 1, -1 and ±√-1 are 01, ec, b0 and 3d.
        let low_word = low_word_of(&turn);
        let (is_other, is_negated) = (lanes.mask(low_word, 4), lanes.mask(low_word, 2));
        let for_first = Operand::select(is_negated, &one, &Operand::load(field, &[ROOT_OF_MINUS_ONE]));
        let factor = Operand::select(is_other, &for_first, &(&self.u * &(&one.to_summand() - &turn)).to_operand());
        let y = &(&self.top * power) * &factor;

        // y is odd exactly for the first candidate.
        let (odd, even) = Operand::swap(lanes.mask(low_word_of(&y), 0), &y.to_operand().negate(), &y.to_operand());
        let x = Operand::select(is_other, &self.xs[0], &self.xs[1]);
        (Point { x: x.to_summand(), z: self.z.to_summand() }, Operand::select(is_other, &odd, &even))
    }
}

/// The low word of each lane's least residue.
#[cfg_attr(not(debug_assertions), inline(always))]
fn low_word_of<F: Field<Of = P25519>>(element: &Product<F>) -> Vector<F> {
    let mut numbers = [[0; 4]; MAX_LANES];
    let mut words = [0; MAX_LANES];
    element.store(&mut numbers);
    for lane in 0..F::Lanes::COUNT {
        words[lane] = P25519::canonical(numbers[lane])[0];
    }
    element.lanes().load(words)
}

#[cfg(test)]
mod tests;
