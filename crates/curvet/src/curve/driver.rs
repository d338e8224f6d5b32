//! How every system runs a batch, or a single call: a kernel for each group of items, and an inversion for each chunk.

use core::ops::{Deref, Range};

use crate::cpu::{Cpu, MAX_LANES};
use crate::field::Words;
use crate::field::dispatch::{self, Representations, Saving, Spread};
use crate::field::inversion::{DivideAll, Fraction};

/// Items that share an inversion. Their fractions stay in the first-level cache.
pub const CHUNK: usize = 128;

/// Computes the fractions of a group of items.
type Multiply<'a, W, const K: usize> = &'a mut dyn FnMut(Range<usize>, Spread, &mut [Fraction<W, K>]);

/// Cuts `items` into groups for `multiply`, and gives `finish` each item's canonical quotients, in order.
///
/// A zero denominator gives zeros, and does not affect the other items.
pub fn multiply_all<P: Representations, const K: usize>(
    cpu: Cpu,
    items: usize,
    saving: Saving,
    multiply: Multiply<P::Words, K>,
    finish: &mut dyn FnMut(usize, &[P::Words; K]),
) {
    #[inline(never)]
    fn with_scratch<W: Words, const K: usize, const ITEMS: usize>(body: &mut dyn FnMut(&mut [Fraction<W, K>])) {
        body(&mut [Fraction::zeros(); ITEMS]);
    }

    let run = &mut |scratch: &mut [Fraction<P::Words, K>]| {
        for first in (0..items).step_by(CHUNK) {
            let fractions = &mut scratch[..CHUNK.min(items - first)];
            for (group, spread) in dispatch::groups::<P>(cpu, fractions.len(), saving) {
                multiply(first + group.start..first + group.end, spread, &mut fractions[group]);
            }
            dispatch::scalar(cpu, DivideAll::<P, K>(fractions));
            for (offset, fraction) in fractions.iter().enumerate() {
                finish(first + offset, &fraction.numerators);
            }
        }
    };
    if items <= 2 { with_scratch::<_, K, 2>(run) } else { with_scratch::<_, K, CHUNK>(run) }
}

/// A number for each item of a group.
pub struct Gathered<W: Words> {
    numbers: [W; MAX_LANES],
    count: usize,
}

#[inline(always)]
pub fn gather<W: Words>(group: &Range<usize>, number: impl FnMut(usize) -> W) -> Gathered<W> {
    let mut gathered = Gathered { numbers: [W::small(0); MAX_LANES], count: group.len() };
    gathered.numbers.iter_mut().zip(group.clone().map(number)).for_each(|(place, number)| *place = number);
    gathered
}

impl<W: Words> Deref for Gathered<W> {
    type Target = [W];

    fn deref(&self) -> &[W] {
        &self.numbers[..self.count]
    }
}
