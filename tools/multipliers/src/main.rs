//! Prints a line for each contestant: its name, its lanes and, if it can run here, its nanoseconds for one product.
//! A debug build checks them instead.
//!
//! With the argument `trace`, it takes each product in a ring once, for `trace-plugin` to report on.

use std::hint::black_box;
use std::io::{Write, stdout};
use std::thread::yield_now;

use multipliers::Entry;
use timing::{Race, Runner};

fn main() {
    let (mut entries, rings) = (multipliers::entries(), multipliers::ring_entries());
    if cfg!(debug_assertions) {
        return eprintln!("{} methods give the right products", entries.len() + rings.len());
    }
    if std::env::args().any(|argument| argument == "trace") {
        for (name, product) in rings {
            print!("{name} ");
            stdout().flush().expect("cannot write");
            yield_now();
            black_box(product());
            yield_now();
        }
        return;
    }

    entries.extend(rings.into_iter().map(|(name, product)| {
        let runner: Runner = Box::new(move |calls| (0..calls).for_each(|_| _ = black_box(product())));
        Entry { name: name.leak(), lanes: 1, runner: Some(runner) }
    }));
    // Under emulation, times mean nothing.
    let is_timed = Vec::from_iter(entries.iter().map(|entry| cfg!(target_arch = "x86_64") && entry.runner.is_some()));
    let timed = entries.iter_mut().zip(&is_timed).filter(|(_, is_timed)| **is_timed);
    let mut runners = Vec::from_iter(timed.filter_map(|(entry, _)| entry.runner.take()));
    let mut seconds = Race::least_of(300).run(&mut runners).into_iter();
    for (entry, is_timed) in entries.iter().zip(is_timed) {
        let nanos = is_timed.then(|| seconds.next()).flatten().map(|seconds| 1e9 * seconds / entry.lanes as f64);
        println!("{} {} {}", entry.name, entry.lanes, nanos.map_or(String::new(), |nanos| nanos.to_string()));
    }
}
