//! Sums in constant time, by signed windows of a fixed width.

use super::split::Parts;
use super::{Law, Terms};
use crate::cpu::secret;

pub const WIDTH: u32 = 5;
/// The largest digit.
pub const MULTIPLES: usize = 1 << (WIDTH - 1);
/// Eight terms share their doublings, or four if their tables would take more of the stack than this.
const TABLE_BYTES: usize = 64 << 10;

pub const fn windows<L: Law>() -> u32 {
    (L::PART_BITS + 1).div_ceil(WIDTH)
}

/// A mask for each magnitude of a digit, of which this one's is set.
#[inline(always)]
pub fn masks(magnitude: u64) -> [u64; MULTIPLES + 1] {
    core::array::from_fn(|k| secret::mask(k as u64 == magnitude))
}

/// Horner's rule, in the endomorphism within a window and in 2^WIDTH across them. So a term needs only one table.
///
/// `add` adds what all terms give for a part and a window.
#[inline(always)]
pub fn gather<L: Law>(law: L, windows: u32, add: impl Fn(&mut Option<L::Point>, usize, u32)) -> L::Point {
    let mut sum = None;
    for window in (0..windows).rev() {
        if let Some(sum) = &mut sum {
            law.double(sum, WIDTH);
        }
        if L::PARTS > 1 {
            let mut images = None;
            for part in (1..L::PARTS).rev() {
                add(&mut images, part, window);
                images.iter_mut().for_each(|images| law.map(images));
            }
            match (&mut sum, &images) {
                (Some(sum), Some(images)) => law.add(sum, &law.addend(images)),
                _ => sum = images,
            }
        }
        add(&mut sum, 0, window);
    }
    sum.unwrap_or(law.identity())
}

pub fn sum<L: Law>(law: L, terms: Terms<L::Point>) -> L::Point {
    if terms.count == 1 {
        return sum_chunk::<L, 1>(law, terms, 0);
    }
    if const { 8 * size_of::<[L::Addend; MULTIPLES + 1]>() <= TABLE_BYTES } {
        sum_in_chunks::<L, 8>(law, terms)
    } else {
        sum_in_chunks::<L, 4>(law, terms)
    }
}

#[inline(always)]
fn sum_in_chunks<L: Law, const CHUNK: usize>(law: L, terms: Terms<L::Point>) -> L::Point {
    let mut sum = law.identity();
    for first in (0..terms.count).step_by(CHUNK) {
        law.add(&mut sum, &law.addend(&sum_chunk::<L, CHUNK>(law, terms, first)));
    }
    sum
}

#[inline(never)]
fn sum_chunk<L: Law, const MOST: usize>(law: L, terms: Terms<L::Point>, first: usize) -> L::Point {
    let count = MOST.min(terms.count - first);
    let no_parts = L::split(&[0; 4]);
    let mut tables = [[law.addend(&law.identity()); MULTIPLES + 1]; MOST];
    let mut scalars: [Parts; MOST] = [no_parts; MOST];
    for i in 0..count {
        let (point, scalar) = (terms.get)(first + i);
        scalars[i] = L::split(&scalar);
        fill_multiples(law, &mut tables[i], &point);
    }
    gather(law, windows::<L>(), |sum, part, window| {
        for (table, parts) in tables[..count].iter().zip(&scalars) {
            let (index, is_negated) = parts[part].digit(window, WIDTH);
            let entry = law.choose(table, index, is_negated);
            match sum {
                Some(sum) => law.add(sum, &entry),
                None => *sum = Some(law.point(&entry)),
            }
        }
    })
}

/// Entry `k` becomes `k` times the point, from 1 on.
pub fn fill_multiples<L: Law>(law: L, table: &mut [L::Addend; MULTIPLES + 1], point: &L::Point) {
    let mut points = [*point; MULTIPLES + 1];
    table[1] = law.addend(point);
    for k in 2..=MULTIPLES {
        points[k] = points[if k % 2 == 0 { k / 2 } else { k - 1 }];
        if k % 2 == 0 {
            law.double(&mut points[k], 1)
        } else {
            law.add(&mut points[k], &table[1])
        }
        table[k] = law.addend(&points[k]);
    }
}
