//! Prints a line for each contestant: its name, its lanes and, if it can run here, its nanoseconds for one product.
//! A debug build checks them instead.
//!
//! With the argument `trace`, it takes each product in a ring once, for `trace-plugin` to report on.

use std::hint::black_box;
use std::io::{Write, stdout};
use std::thread::yield_now;
use std::time::Instant;

use multipliers::Entry;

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
        let time = move || {
            let start = Instant::now();
            (0..20).for_each(|_| _ = black_box(product()));
            start.elapsed().as_secs_f64() * 1e9 / 20.0
        };
        Entry { name: name.leak(), lanes: 1, time: Some(Box::new(time)) }
    }));
    // They take turns, and disturbances only add time. Under emulation, times mean nothing.
    let mut best = vec![f64::INFINITY; entries.len()];
    let rounds = 100 * usize::from(cfg!(target_arch = "x86_64"));
    for _ in 0..rounds {
        for (entry, best) in entries.iter().zip(&mut best) {
            *best = entry.time.as_ref().map_or(*best, |time| best.min(time()));
        }
    }
    for (entry, best) in entries.iter().zip(best) {
        println!("{} {} {}", entry.name, entry.lanes, if best.is_finite() { best.to_string() } else { String::new() });
    }
}
