//! Times operations in cycles, on the back end that the library chooses. Each line of output is a name and its cycles.
//!
//! Usage: `timed NAME...`, where a batch's name ends in its number of items.

use std::env;
use std::hint::black_box;

use timing::{Race, Runner};

/// A product and an exclusive or take four cycles on x86-64 cores, and each step waits for the last.
fn count_four_cycles(steps: usize) {
    black_box((0..steps).fold(black_box(3u64), |x, _| x.wrapping_mul(x) ^ 5));
}

fn main() {
    let operations = probes::operations_named(&Vec::from_iter(env::args().skip(1)));
    let names = Vec::from_iter(operations.iter().map(|operation| operation.name.clone()));
    let mut runners: Vec<Runner> = vec![Box::new(count_four_cycles)];
    for mut operation in operations {
        runners.push(Box::new(move |calls| (0..calls).for_each(|_| operation.run())));
    }
    let seconds = Race::least_of(300).run(&mut runners);
    let cycle = seconds[0] / 4.0;
    for (name, seconds) in names.iter().zip(&seconds[1..]) {
        println!("{name} {:.0}", seconds / cycle);
    }
}
