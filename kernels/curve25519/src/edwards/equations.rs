//! A verifier's [equation](super::double_scalar) in each lane. All inputs are public.
//!
//! Lanes cannot skip a digit that is zero, so every digit here is odd. The equation fR + pA + mB is doubled, which the cofactor
//! allows, and summed as (2f + 1)R + (2p + 1)A + MB - R - A, where M is odd and congruent to 2m.
//!
//! One table serves both R and A, two bits of each at a time. That takes as many additions as four bits of each in turn, which need two tables.

use super::curve::{Curve, ORDER};
use super::double_scalar::{TABLED_BITS, multiple_of_generator_vartime, odd_digit, tabled_vartime};
use super::roots::negated;
use super::shorten::Shortened;
use crate::field::P25519;
use arith::cpu::{Lanes, MAX_LANES};
use arith::curve::comb::{Edwards, signs};
use arith::curve::edwards::Completed;
use arith::curve::sums::Number;
use arith::curve::windows::Table;
use arith::field::dispatch::Kernel;
use arith::field::{Field, Mask, Operand, Prime, Vector, Words};
use arith::schnorr::Coordinates;

/// The [`signs`] of 2f + 1, and those of 2p + 1.
const SHORT_SIGNS: u32 = 128;

/// Each lane's x, and each lane's y.
type Points = [[Number; MAX_LANES]; 2];

/// Equations, each ready for a lane.
#[derive(Default)]
pub struct Recoded {
    count: usize,
    /// ±R, and A.
    points: [Points; 2],
    /// The signs of 2f + 1 in the lower two words, and those of 2p + 1 in the upper two.
    short_signs: [Number; MAX_LANES],
    /// Any run of M's signs makes an odd number.
    long_signs: [Number; MAX_LANES],
}

impl Recoded {
    /// Gives the next lane R + hA - sB.
    pub fn push_vartime(&mut self, [r, a]: [&Coordinates; 2], h: &Shortened, s: &Number) {
        let lane = self.count;
        let signed_x = if h.factor.is_negative == 0 { r[0] } else { negated(&r[0]) };
        for (numbers, number) in self.points.as_flattened_mut().iter_mut().zip([signed_x, r[1], a[0], a[1]]) {
            numbers[lane] = number;
        }
        let (f, p) = (h.factor.magnitude, h.product);
        self.short_signs[lane] = [f[0], f[1] | 1 << 63, p[0], p[1] | 1 << 63];
        let m = multiple_of_generator_vartime(h, s);
        let long_signs = signs(ORDER.add(&m, &m).made_odd(&ORDER.value), 256);
        self.long_signs[lane].copy_from_slice(&long_signs[..4]);
        self.count += 1;
    }
}

/// Finds whether each equation's sum has small order.
pub struct Equations<'a> {
    pub recoded: &'a Recoded,
    pub are_balanced: &'a mut [bool],
}

impl Kernel<P25519> for Equations<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P25519>>(self, field: F) {
        let (lanes, recoded) = (field.lanes(), self.recoded);
        let table = &outlined!(lanes, points = &recoded.points => joint_table(field, points));
        let add_entry = |sum: &mut Completed<F>, signs: [Vector<F>; 2]| {
            outlined!(lanes, table = table, signs = &signs => table.add_entry(sum, &entry_masks::<F>(lanes, signs)));
        };
        let words = lanes.load_scattered(&recoded.short_signs.each_ref());
        let long_signs = lanes.load_scattered(&recoded.long_signs.each_ref());
        let top = SHORT_SIGNS - 2;
        let mut sum = table.entry(&entry_masks::<F>(lanes, &signs_from(lanes, &words, top)));
        for place in (0..=top).rev() {
            if place % 2 == 0 && place < top {
                add_entry(&mut sum, signs_from(lanes, &words, place));
            }
            if place % TABLED_BITS == 0 {
                for start in [place, place + 128] {
                    let sum = &mut sum;
                    outlined!(lanes, signs = &long_signs => add_tabled_vartime(sum, signs, start));
                }
            }
            if place > 0 {
                sum.set_double();
            }
        }
        // The signs 1 and -2 make -1.
        add_entry(&mut sum, [lanes.splat(0b01); 2]);

        // The sum is already doubled, so its order must divide 4. Those points have xy = 0.
        let mut products = [[0; 4]; MAX_LANES];
        (&sum.e * &sum.h).store(&mut products);
        for (is_balanced, product) in self.are_balanced.iter_mut().zip(products) {
            *is_balanced = P25519::least_residue(product).zero_mask() != 0;
        }
    }
}

/// R + A, plus any of 2R, 2A and -4A. So it has R and 3R, each with ±A and ±3A.
#[cfg_attr(not(debug_assertions), inline(always))]
fn joint_table<F: Field<Of = P25519>>(field: F, [r, a]: &[Points; 2]) -> Table<F> {
    let two_d = &Operand::load(field, &[Curve::TWO_D]);
    let affine = |[x, y]: &Points| {
        outlined!(field.lanes(), x = x, y = y => {
            let (x, y) = (field.lanes().load_scattered(&x.each_ref()), field.lanes().load_scattered(&y.each_ref()));
            Completed::affine(Operand::unpack(field, &x), Operand::unpack(field, &y))
        })
    };
    let (mut twice_r, mut twice_a) = (affine(r), affine(a));
    let mut sum = twice_r;
    sum.add(&twice_a.cached(two_d));
    twice_r.set_double();
    twice_a.set_double();
    let mut minus_four_a = Completed { e: twice_a.e.negate(), ..twice_a };
    minus_four_a.set_double();
    Table::new(&[sum, twice_r, twice_a, minus_four_a], two_d)
}

/// The signs of R's scalar from this place on, and those of A's, as far as their words go.
#[cfg_attr(not(debug_assertions), inline(always))]
fn signs_from<L: Lanes>(lanes: L, words: &[L::Vector], place: u32) -> [L::Vector; 2] {
    let word = place as usize / 64;
    [lanes.shift_right(words[word], place % 64), lanes.shift_right(words[word + 2], place % 64)]
}

/// The index and the sign of the entry for the lowest two signs of R's scalar, and of A's. R's upper sign is the entry's.
#[cfg_attr(not(debug_assertions), inline(always))]
fn entry_masks<F: Field>(lanes: F::Lanes, &[of_r, of_a]: &[Vector<F>; 2]) -> [Mask<F>; 4] {
    let is_positive = lanes.shift_right(of_r, 1);
    let is_negated = lanes.xor(is_positive, lanes.splat(1));
    [
        lanes.mask(lanes.xor(of_r, is_negated), 0),
        lanes.mask(lanes.xor(of_a, is_negated), 0),
        lanes.mask(lanes.xor(of_a, of_r), 1),
        lanes.mask(is_negated, 0),
    ]
}

/// Adds the multiple of B, or from sign 128 on that of 2^128 B, that each lane's run of signs comes to.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add_tabled_vartime<F: Field<Of = P25519>>(sum: &mut Completed<F>, signs: &[Vector<F>], start: u32) {
    let (field, lanes) = (sum.e.field(), sum.e.lanes());
    let [index, is_negated] = odd_digit(lanes, signs, start, TABLED_BITS);
    let digits = lanes.store(lanes.add(lanes.add(index, index), is_negated));
    let [mut plus, mut minus, mut two_dxy] = [[&[0; 4]; MAX_LANES]; 3];
    unroll!(lane in F::Lanes::COUNT => {
        let (entry, sign) = (tabled_vartime(start, digits[lane] / 2), digits[lane] as usize % 2);
        (minus[lane], plus[lane], two_dxy[lane]) = (&entry[sign], &entry[1 - sign], &entry[2]);
    });
    let parts = [
        &Operand::unpack(field, &lanes.load_scattered(&plus)),
        &Operand::unpack(field, &lanes.load_scattered(&minus)),
        &Operand::unpack(field, &lanes.load_scattered(&two_dxy)),
    ];
    sum.add_affine(parts, lanes.mask(is_negated, 0));
}
