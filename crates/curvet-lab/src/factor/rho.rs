//! Pollard's rho method, with Brent's search for the cycle.

use num_bigint::BigUint;

use super::ring::{Ring, Splitter};
use crate::Watch;

/// It finds any walk whose tail and cycle are below twice this. Modulo a prime below 2^32, about e^-32 of walks are not.
const LONGEST_LAP: u64 = 1 << 18;
/// The steps whose differences share one greatest common divisor.
const BATCH: u64 = 1 << 10;

pub struct Rho;

impl Splitter for Rho {
    fn split<const N: usize>(&self, ring: &Ring<N>, watch: &Watch) -> Option<BigUint> {
        // A walk that closes modulo every prime at once tells nothing, and another follows it.
        (1..).map_while(|constant| walk(ring, constant, watch)).find(|divisor| *divisor != ring.modulus)
    }
}

fn walk<const N: usize>(ring: &Ring<N>, constant: u64, watch: &Watch) -> Option<BigUint> {
    let (constant, mut hare) = (ring.small(constant), ring.small(2));
    let step = |x: &mut [u64; N]| {
        *x = ring.add(&ring.square(x), &constant);
        *x
    };
    for lap in (0..=LONGEST_LAP.ilog2()).map(|k| 1 << k) {
        let (tortoise, batch) = (hare, BATCH.min(lap));
        for run in (0..2 * lap).step_by(batch as usize) {
            watch.check().ok()?;
            let (mut again, mut product) = (hare, ring.small(1));
            for _ in 0..batch {
                step(&mut hare);
                // A cycle shorter than the lap has a multiple in the second half.
                if run >= lap {
                    product = ring.mul(&product, &ring.sub(&hare, &tortoise));
                }
            }
            match ring.common_divisor(&product) {
                None => {}
                Some(divisor) if divisor != ring.modulus => return Some(divisor),
                Some(_) => {
                    return (0..batch).find_map(|_| ring.common_divisor(&ring.sub(&step(&mut again), &tortoise)));
                }
            }
        }
    }
    None
}
