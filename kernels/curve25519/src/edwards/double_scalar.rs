//! A verifier's equation, with half of the doublings (Antipa, Brown, Gallant, Lambert, Struik and Vanstone,
//! "Accelerated verification of ECDSA signatures"). All inputs are public.

use super::curve::{Curve, GENERATOR, ORDER};
use super::shorten::{Shortened, shorten_vartime};
use crate::field::Fp;
use arith::cpu::{Cpu, Lanes};
use arith::curve::sums::split::Part;
use arith::curve::sums::straus::{NonAdjacent, WIDTH, interleave_vartime, odd_multiples};
use arith::curve::sums::{Method, Number, Terms, add_signed_vartime};
use arith::curve::tables;
use arith::group::edwards::Extended;
use arith::group::edwards::laws::{EdwardsLaw, Job, on_law};

const TABLE_WIDTH: u32 = 9;
pub const ENTRIES: usize = 1 << (TABLE_WIDTH - 2);

/// The odd multiples of the generator B, and then of 2^128 B. Each is y - x, y + x and 2dxy.
static ODD_MULTIPLES: [[u64; 4]; 2 * ENTRIES * 3] = tables::numbers(include_bytes!("odd_multiples.bin"));

/// The bits of a number's [`signs`](arith::curve::comb::signs) that pick one of those multiples, or its negative.
pub(super) const TABLED_BITS: u32 = ENTRIES.ilog2() + 1;

/// The odd digit that so many of each lane's signs, from `start` on, come to: its index among the odd multiples, and 1 if it is negated.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn odd_digit<L: Lanes>(lanes: L, signs: &[L::Vector], start: u32, width: u32) -> [L::Vector; 2] {
    let bits = lanes.bit_field(signs, start, width);
    let is_negated = lanes.xor(lanes.shift_right(bits, width - 1), lanes.splat(1));
    let flipped = lanes.xor(bits, lanes.sub(lanes.splat(0), is_negated));
    [lanes.and(flipped, lanes.splat((1 << (width - 1)) - 1)), is_negated]
}

/// That multiple of B for a digit that starts below sign 128, and otherwise of 2^128 B.
#[inline(always)]
pub(super) fn tabled_vartime(start: u32, index: u64) -> &'static [Number; 3] {
    &ODD_MULTIPLES.as_chunks().0[usize::from(start >= 128) * ENTRIES + index as usize % ENTRIES]
}

/// With the 2z that a projective point has too.
#[inline(always)]
pub(super) fn with_two_z(&[minus, plus, two_dxy]: &[Number; 3]) -> [Number; 4] {
    [minus, plus, two_dxy, [2, 0, 0, 0]]
}

/// Whether the point's order divides the cofactor.
pub fn has_small_order_vartime(point: &Extended<Curve>) -> bool {
    // A point's order divides 4 if xy = 0, and the y of its double is a multiple of x² + y².
    let [x, y, t, _] = point.0.map(Fp::from_words);
    (t * (x.square() + y.square())).zero_mask() != 0
}

/// The scalar of B, where R + hA - sB is multiplied by the factor that shortens h.
pub fn multiple_of_generator_vartime(h: &Shortened, s: &Number) -> Number {
    let multiple = ORDER.mul(s, &h.factor.magnitude);
    if h.factor.is_negative == 0 { ORDER.sub(&[0; 4], &multiple) } else { multiple }
}

/// Whether R + hA - sB has small order. Needs `h` reduced.
pub fn is_balanced_vartime(cpu: Cpu, [r, a]: [&Extended<Curve>; 2], h: &Number, s: &Number) -> bool {
    let shortened @ Shortened { factor, product } = shorten_vartime(h);
    let multiple = multiple_of_generator_vartime(&shortened, s);
    let sum = if cfg!(curvet_small_tables) {
        let r = if factor.is_negative == 0 { *r } else { r.negate() };
        let terms = [(r, factor.magnitude), (*a, product), (GENERATOR, multiple)];
        Extended::sum(cpu, Method::StrausVartime, Terms { count: 3, get: &|i| terms[i] })
    } else {
        Equation { terms: [(r, factor), (a, positive(product))], multiple }.sum_vartime(cpu)
    };
    has_small_order_vartime(&sum)
}

fn positive(magnitude: Number) -> Part {
    Part { magnitude, is_negative: 0 }
}

/// Two short terms, plus a multiple of the generator.
pub struct Equation<'a> {
    pub terms: [(&'a Extended<Curve>, Part); 2],
    pub multiple: Number,
}

impl Equation<'_> {
    fn sum_vartime(self, cpu: Cpu) -> Extended<Curve> {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(ifma) = eight_lanes_for!(EightLaneFormula, cpu) {
            use arith::field::dispatch::Representations;
            let field = crate::field::P25519::for_full_width_ifma(arith::cpu::x86::Zmm(ifma));
            return super::side_by_side::sum_vartime(field, &self);
        }
        on_law(cpu, self)
    }
}

impl Job<Curve> for Equation<'_> {
    fn run(self, law: impl EdwardsLaw<Curve>) -> Extended<Curve> {
        let tables = self.terms.map(|(point, _)| odd_multiples(law, &law.load(point)).map(|odd| law.addend(&odd)));
        let [a, b, c, d] = self.multiple;
        let digits = [
            NonAdjacent::new_vartime(&self.terms[0].1, WIDTH),
            NonAdjacent::new_vartime(&self.terms[1].1, WIDTH),
            NonAdjacent::new_vartime(&positive([a, b, 0, 0]), TABLE_WIDTH),
            NonAdjacent::new_vartime(&positive([c, d, 0, 0]), TABLE_WIDTH),
        ];
        law.store(&interleave_vartime(law, &digits, |sum, row, index, is_negated| match tables.get(row) {
            Some(table) => add_signed_vartime(law, sum, &table[index], is_negated),
            None => {
                let entry = &with_two_z(&ODD_MULTIPLES.as_chunks().0[(row - 2) * ENTRIES + index]);
                add_signed_vartime(law, sum, &law.load_addend(entry), is_negated);
            }
        }))
    }
}
