//! A verifier's equation, with half of the doublings (Antipa, Brown, Gallant, Lambert, Struik and Vanstone,
//! "Accelerated verification of ECDSA signatures"). All inputs are public.

use super::curve::{Curve, GENERATOR, ORDER};
use super::shorten::shorten_vartime;
use arith::cpu::Cpu;
use arith::curve::sums::split::Part;
use arith::curve::sums::straus::{NonAdjacent, WIDTH, interleave_vartime, odd_multiples};
use arith::curve::sums::{Method, Number, Terms, add_signed_vartime};
use arith::curve::tables;
use arith::group::edwards::Extended;
use arith::group::edwards::laws::{EdwardsLaw, Job, on_law};

const TABLE_WIDTH: u32 = 8;
pub const ENTRIES: usize = 1 << (TABLE_WIDTH - 2);

/// The odd multiples of the generator B, and then of 2^128 B. Each is y - x, y + x, 2dxy and 2.
static ODD_MULTIPLES: [[u64; 4]; 2 * ENTRIES * 4] = tables::numbers(include_bytes!("odd_multiples.bin"));

/// Whether the point's order divides the cofactor. The points with x = 0 are those of order 1 and 2.
pub fn has_small_order_vartime(point: &Extended<Curve>) -> bool {
    point.double().double().ratio_mask([0, 3], &Extended::IDENTITY, [0, 3]) != 0
}

/// Whether R + hA - sB has small order. Needs `h` reduced.
pub fn is_balanced_vartime(cpu: Cpu, [r, a]: [&Extended<Curve>; 2], h: &Number, s: &Number) -> bool {
    // The whole is multiplied by a factor that makes both other scalars short.
    let (factor, product) = shorten_vartime(h);
    let mut multiple = ORDER.mul(s, &factor.magnitude);
    if factor.is_negative == 0 {
        multiple = ORDER.sub(&[0; 4], &multiple);
    }
    let sum = if cfg!(curvet_small_tables) {
        let r = if factor.is_negative == 0 { *r } else { r.negate() };
        let terms = [(r, factor.magnitude), (*a, product), (GENERATOR, multiple)];
        Extended::sum(cpu, Method::StrausVartime, Terms { count: 3, get: &|i| terms[i] })
    } else {
        on_law(cpu, Equation { terms: [(r, factor), (a, positive(product))], multiple })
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
                let entry = &ODD_MULTIPLES.as_chunks().0[(row - 2) * ENTRIES + index];
                add_signed_vartime(law, sum, &law.load_addend(entry), is_negated);
            }
        }))
    }
}
