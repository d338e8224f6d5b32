//! Pippenger's method: for each window, every point goes into the bucket of its digit.

use alloc::{vec, vec::Vec};

use super::split::Part;
use super::{Law, add_signed_vartime};

/// Sums the windows, of the width that costs the least if a bucket costs `bucket_cost` times what a point does.
///
/// `sum_window` takes each part's signed digit and the largest that one can be, and gives Σ digit · point.
pub fn by_windows_vartime<L: Law>(
    law: L,
    parts: &[Part],
    bucket_cost: usize,
    mut sum_window: impl FnMut(&[i32], usize) -> L::Point,
) -> L::Point {
    let (width, windows) = cheapest_windows_vartime(L::PART_BITS + 1, parts.len(), bucket_cost);
    let mut sum = law.identity();
    let mut digits = vec![0; parts.len()];
    for window in (0..windows).rev() {
        for (digit, part) in digits.iter_mut().zip(parts) {
            let (magnitude, is_negative) = part.digit(window, width);
            *digit = (magnitude ^ is_negative).wrapping_sub(is_negative) as i32;
        }
        let largest = digits.iter().map(|digit| digit.unsigned_abs()).max().unwrap_or(0);
        law.double(&mut sum, width);
        law.add(&mut sum, &law.addend(&sum_window(&digits, largest as usize)));
    }
    sum
}

/// Their width and number. It divides, so it must not be inlined into a caller that also has constant-time methods.
#[inline(never)]
fn cheapest_windows_vartime(bits: u32, parts: usize, bucket_cost: usize) -> (u32, u32) {
    let cost = |width: &u32| bits.div_ceil(*width) as usize * (parts + (bucket_cost << (width - 1)));
    let width = (2..=16).min_by_key(cost).unwrap_or(2);
    (width, bits.div_ceil(width))
}

/// Σ k · bucket k, for k from 1 to `largest`. `add_bucket` adds a bucket to its first argument.
pub fn weigh_buckets_vartime<L: Law>(
    law: L,
    largest: usize,
    mut add_bucket: impl FnMut(&mut L::Point, usize),
) -> L::Point {
    let (mut above, mut sum) = (law.identity(), law.identity());
    for k in (1..=largest).rev() {
        add_bucket(&mut above, k);
        law.add(&mut sum, &law.addend(&above));
    }
    sum
}

/// The method in any group.
pub fn with_projective_buckets_vartime<L: Law>(law: L, terms: &[(L::Point, Part)]) -> L::Point {
    let (addends, parts): (Vec<_>, Vec<_>) = terms.iter().map(|(point, part)| (law.addend(point), *part)).unzip();
    let mut buckets = Vec::new();
    by_windows_vartime(law, &parts, 2, |digits, largest| {
        buckets.clear();
        buckets.resize(largest + 1, None);
        for (addend, &digit) in addends.iter().zip(digits).filter(|(_, digit)| **digit != 0) {
            match &mut buckets[digit.unsigned_abs() as usize] {
                Some(bucket) => add_signed_vartime(law, bucket, addend, digit < 0),
                empty => *empty = Some(law.point(&if digit < 0 { law.negate(addend) } else { *addend })),
            }
        }
        weigh_buckets_vartime(law, largest, |sum, k| {
            buckets[k].iter().for_each(|bucket| law.add(sum, &law.addend(bucket)))
        })
    })
}
