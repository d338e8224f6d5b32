//! Straus's method for public scalars: sliding windows, with one chain of doublings for all terms.

use super::split::Part;
use super::{Law, Terms, add_signed_vartime};

/// The bits in a window, where the table is built for one sum.
pub const WIDTH: u32 = 5;
/// Parts whose tables fit the stack. Every group's scalar splits into a whole fraction of them.
const ON_STACK: usize = 4;

/// P, 3P, 5P, …
pub type OddMultiples<T> = [T; 1 << (WIDTH - 2)];

/// A scalar in non-adjacent form: each digit is zero or odd, and below `2^(width - 1)` in magnitude.
#[derive(Clone, Copy)]
pub struct NonAdjacent {
    digits: [i16; 256],
    len: usize,
}

impl NonAdjacent {
    const ZERO: Self = Self { digits: [0; 256], len: 0 };

    /// Recodes a part below 2^255, with a `width` of at most 15.
    pub fn new_vartime(part: &Part, width: u32) -> Self {
        let end = part.magnitude.iter().rposition(|&word| word != 0).map_or(0, |top| 64 * top as u32 + 64);
        let mut result = Self::ZERO;
        let mut position = 0;
        let mut carry = 0u64;
        while position < end || carry != 0 {
            // Bits that equal the carry give zeros.
            let run = ((part.bits(position, 32) ^ carry.wrapping_neg()) | 1 << 32).trailing_zeros();
            position += run;
            if run < 32 {
                let window = part.bits(position, width) + carry;
                carry = window >> (width - 1);
                let digit = (window as i64 - (carry << width) as i64) as i16;
                result.digits[position as usize] = if part.is_negative == 0 { digit } else { -digit };
                result.len = position as usize + 1;
                position += width;
            }
        }
        result
    }
}

/// The sum over the rows of `digits`. `add` adds entry number `index` of a row's odd multiples, or its negative.
#[inline(always)]
pub fn interleave_vartime<L: Law>(
    law: L,
    digits: &[NonAdjacent],
    add: impl Fn(&mut L::Point, usize, usize, bool),
) -> L::Point {
    let mut sum = law.identity();
    let mut doublings = 0;
    for position in (0..digits.iter().map(|row| row.len).max().unwrap_or(0)).rev() {
        for (row, digit) in digits.iter().map(|row| row.digits[position]).enumerate().filter(|(_, digit)| *digit != 0) {
            if doublings > 0 {
                law.double(&mut sum, core::mem::take(&mut doublings));
            }
            add(&mut sum, row, usize::from(digit.unsigned_abs() / 2), digit < 0);
        }
        doublings += u32::from(position > 0);
    }
    if doublings > 0 {
        law.double(&mut sum, doublings);
    }
    sum
}

pub fn odd_multiples<L: Law>(law: L, point: &L::Point) -> OddMultiples<L::Point> {
    let (mut multiples, mut twice): (OddMultiples<_>, _) = ([*point; _], *point);
    law.double(&mut twice, 1);
    let step = law.addend(&twice);
    for k in 1..multiples.len() {
        multiples[k] = multiples[k - 1];
        law.add(&mut multiples[k], &step);
    }
    multiples
}

pub fn sum_vartime<L: Law>(law: L, terms: Terms<L::Point>) -> L::Point {
    let blank = [law.addend(&law.identity()); _];
    #[cfg(feature = "alloc")]
    if terms.count * L::PARTS > ON_STACK {
        let rows = L::PARTS * terms.count.min(256);
        return in_chunks_vartime(law, terms, &mut alloc::vec![blank; rows], &mut alloc::vec![NonAdjacent::ZERO; rows]);
    }
    in_chunks_vartime(law, terms, &mut [blank; ON_STACK], &mut [NonAdjacent::ZERO; ON_STACK])
}

fn in_chunks_vartime<L: Law>(
    law: L,
    terms: Terms<L::Point>,
    tables: &mut [OddMultiples<L::Addend>],
    digits: &mut [NonAdjacent],
) -> L::Point {
    let mut total = law.identity();
    let chunk = tables.len() / L::PARTS;
    // `step_by` would divide, and the search for divisions cannot tell this from its constant-time callers.
    for first in (0..).map(|n| n * chunk).take_while(|&first| first < terms.count) {
        let count = chunk.min(terms.count - first);
        for i in 0..count {
            let (point, scalar) = (terms.get)(first + i);
            let mut multiples = odd_multiples(law, &point);
            for (j, part) in L::split(&scalar)[..L::PARTS].iter().enumerate() {
                digits[i * L::PARTS + j] = NonAdjacent::new_vartime(part, WIDTH);
                for (entry, multiple) in tables[i * L::PARTS + j].iter_mut().zip(&mut multiples) {
                    if j > 0 {
                        law.map(multiple);
                    }
                    *entry = law.addend(multiple);
                }
            }
        }
        let sum = interleave_vartime(law, &digits[..count * L::PARTS], |sum, row, index, is_negated| {
            add_signed_vartime(law, sum, &tables[row][index], is_negated);
        });
        if first == 0 { total = sum } else { law.add(&mut total, &law.addend(&sum)) }
    }
    total
}
