//! Variable-base multiplication on an Edwards curve: doublings, and between them an entry of a table of eight points or
//! its negative. A digit is three bits of an index, and whether to negate. The caller chooses the entries, and so what
//! the digits mean; the plain choice is the odd multiples.

use super::comb::signs;
use super::digits::{Digits, masks};
use super::edwards::{Cached, Completed};
use super::edwards_quad::Quad;
use crate::cpu::{Lanes, QuadLanes};
use crate::field::words::transpose;
use crate::field::{Array, Field, Integer, Mask, Operand, Words};

#[derive(Clone, Copy)]
pub struct Shape {
    /// The number of digits. The top one is positive.
    pub digits: u32,
    /// Between one digit and the next; at least one.
    pub doublings: u32,
}

impl Shape {
    /// The shape for an odd scalar of so many bits, with a table of odd multiples.
    pub const fn odd(bits: u32) -> Self {
        Self { digits: bits.div_ceil(4), doublings: 4 }
    }
}

/// The digits of an odd scalar, from ±1, ±3, …, ±15. An index is half of a magnitude.
pub fn odd_digits(odd: impl Words, shape: Shape) -> Digits {
    let signs = signs(odd, 4 * shape.digits as usize);
    let mut digits = [0; 8];
    for (word, &bits) in signs[..shape.digits.div_ceil(16) as usize].iter().enumerate() {
        let negative = !every_fourth(bits >> 3);
        for plane in 0..4 {
            let bits = if plane < 3 { every_fourth(bits >> plane) ^ negative } else { negative };
            digits[2 * plane + word / 4] |= u64::from(bits) << (word % 4 * 16);
        }
    }
    digits
}

/// Bits 0, 4, 8 and so on.
#[inline(always)]
fn every_fourth(word: u64) -> u16 {
    let mut bits = word & 0x1111_1111_1111_1111;
    for (shift, kept) in [(3, 0x0303_0303_0303_0303), (6, 0x000f_000f_000f_000f), (12, 0xff_0000_00ff), (24, 0xffff)] {
        bits = (bits | bits >> shift) & kept;
    }
    bits as u16
}

/// The entry at the digit's index, having read all eight.
#[cfg_attr(not(debug_assertions), inline(always))]
fn choose<F: Field>(entries: &[Operand<F>; 8], [odd, second, upper, _]: [Mask<F>; 4]) -> Operand<F> {
    let lanes = entries[0].lanes();
    let mut chosen = entries[0];
    let field = chosen.field();
    unroll!(k in F::Limbs::LEN => {
        let mut pairs = [chosen.limb(k); 4];
        unroll!(i in 4 => { pairs[i] = field.select_limb(odd, entries[2 * i].limb(k), entries[2 * i + 1].limb(k)) });
        let [a, b, c, d] = pairs;
        *chosen.limb_mut(k) = lanes.in_order(field.select_limb(upper, field.select_limb(second, a, b), field.select_limb(second, c, d)));
    });
    chosen
}

/// A point P and three steps. Entry `i + 2^k` of its table is entry `i` plus step `k`, and entry 0 is P.
pub type Generators<T> = [T; 4];

/// The generators of the table of odd multiples: P, 2P, 4P and 8P.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn odd_generators<F: Field>(point: &Completed<F>) -> Generators<Completed<F>> {
    let mut powers = [*point; 4];
    for k in 1..4 {
        powers[k] = powers[k - 1];
        powers[k].set_double();
    }
    powers
}

/// The first lane's generators as X, Y, T and Z, for [`multiply_quad`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn numbers<F: Field>(generators: &Generators<Completed<F>>) -> Generators<[Integer<F>; 4]> {
    let mut numbers = [[Words::small(0); 4]; 4];
    for (numbers, generator) in numbers.iter_mut().zip(generators) {
        *numbers = generator.numbers();
    }
    numbers
}

/// Eight points, part by part as in [`Cached`].
pub struct Table<F: Field>([[Operand<F>; 8]; 4]);

impl<F: Field> Table<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new([point, steps @ ..]: &Generators<Completed<F>>, two_d: &Operand<F>) -> Self {
        let mut parts = [[*two_d; 8]; 4];
        for i in 0..8usize {
            let entry = i.checked_ilog2().map_or(*point, |k| {
                let [difference, sum, two_d_t, two_z] = [0, 1, 2, 3].map(|part| parts[part][i - (1 << k)]);
                let mut entry = steps[k as usize];
                entry.add(&Cached { sum, difference, two_d_t, two_z });
                entry
            });
            Cached { difference: parts[0][i], sum: parts[1][i], two_d_t: parts[2][i], two_z: parts[3][i] } =
                entry.cached(two_d);
        }
        Self(parts)
    }

    #[inline(always)]
    fn look_up(&self, masks: &[Mask<F>; 4]) -> Cached<F> {
        outlined!(self.0[0][0].lanes(), parts = &self.0, masks = masks => {
            let (sum, difference) = Operand::swap(masks[3], &choose(&parts[1], *masks), &choose(&parts[0], *masks));
            Cached { sum, difference, two_d_t: choose(&parts[2], *masks), two_z: choose(&parts[3], *masks) }
        })
    }

    /// The entry of each lane's digit, which must be positive.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn entry(&self, masks: &[Mask<F>; 4]) -> Completed<F> {
        Completed::from_cached(&self.look_up(masks))
    }

    /// Adds the entry of each lane's digit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_entry(&self, sum: &mut Completed<F>, masks: &[Mask<F>; 4]) {
        sum.add_cached(&self.look_up(masks), masks[3]);
    }

    /// Each lane's sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn multiply(&self, digits: &[Digits], shape: Shape) -> Completed<F> {
        let field = self.0[0][0].field();
        let planes = transpose(field.lanes(), digits);
        let mut sum = self.entry(&masks(field.lanes(), &planes, shape.digits - 1));
        for digit in (0..shape.digits - 1).rev() {
            for _ in 0..shape.doublings {
                sum.set_double();
            }
            self.add_entry(&mut sum, &masks(field.lanes(), &planes, digit));
        }
        sum
    }
}

/// [`Table::new`] with a point's X, Y, T and Z in four lanes. Each generator gives a number for every lane.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn quad_table<F: Field<Lanes: QuadLanes>, const LANES: usize>(
    field: F,
    generators: &Generators<[Integer<F>; LANES]>,
    two_d: Integer<F>,
) -> [Operand<F>; 8] {
    let factors = Quad::factors(field, two_d);
    let mut entries = [Quad::load(field, &generators[0]).cached(&factors); 8];
    for (k, step) in generators[1..].iter().enumerate() {
        let step = Quad::load(field, step);
        for i in 0..1 << k {
            entries[i + (1 << k)] = outlined!(field.lanes(), p = &step, q = &entries[i] => p.add(q)).cached(&factors);
        }
    }
    entries
}

/// [`Table::multiply`] for one item, likewise.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn multiply_quad<F: Field<Lanes: QuadLanes>>(
    field: F,
    generators: &Generators<[Integer<F>; 4]>,
    two_d: Integer<F>,
    digits: &Digits,
    shape: Shape,
) -> Quad<F> {
    let entries = quad_table(field, generators, two_d);
    let planes = transpose(field.lanes(), core::slice::from_ref(digits));
    let mut sum = Quad::from_cached(&choose(&entries, masks(field.lanes(), &planes, shape.digits - 1)));
    for digit in (0..shape.digits - 1).rev() {
        let masks = masks(field.lanes(), &planes, digit);
        for _ in 0..shape.doublings {
            sum = sum.double();
        }
        sum = sum.add(&Quad::negate_cached(&choose(&entries, masks), masks[3]));
    }
    sum
}
