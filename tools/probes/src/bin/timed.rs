//! Times operations in cycles, on the back end that the library chooses. Each line of output is a name and its cycles.
//!
//! Usage: `timed NAME...`, where a batch's name ends in its number of items.

use std::env;
use std::hint::black_box;
use std::time::Instant;

use probes::Operation;

const ROUNDS: usize = 300;
const CLOCK_STEPS: u32 = 20_000;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// A product and an exclusive or take four cycles on x86-64 cores, and each step waits for the last.
fn cycle() -> f64 {
    let chain = || _ = black_box((0..CLOCK_STEPS).fold(black_box(3u64), |x, _| x.wrapping_mul(x) ^ 5));
    seconds(chain) / f64::from(4 * CLOCK_STEPS)
}

/// The mean of so many runs, after one that brings the code back into the caches.
fn time(operation: &mut Operation, runs: u32) -> f64 {
    operation.run();
    seconds(|| (0..runs).for_each(|_| operation.run())) / f64::from(runs)
}

fn main() {
    let mut operations = probes::operations_named(&Vec::from_iter(env::args().skip(1)));
    let once = Vec::from_iter(operations.iter_mut().map(|operation| time(operation, 1).min(time(operation, 1))));
    // All samples are about as long, since a short one more often escapes the machine's other work.
    let longest = once.iter().copied().fold(0.0, f64::max);
    let (mut least, mut least_cycle) = (vec![f64::INFINITY; operations.len()], f64::INFINITY);
    for _ in 0..ROUNDS {
        for ((operation, least), once) in operations.iter_mut().zip(&mut least).zip(&once) {
            *least = least.min(time(operation, (longest / once).round() as u32));
        }
        least_cycle = least_cycle.min(cycle());
    }
    operations
        .iter()
        .zip(least)
        .for_each(|(operation, least)| println!("{} {:.0}", operation.name, least / least_cycle));
}
