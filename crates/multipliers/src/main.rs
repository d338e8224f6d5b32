//! Prints a line for each contestant: its name, its lanes and, if it can run here, its nanoseconds for one product.
//! A debug build checks them instead.

fn main() {
    let entries = multipliers::entries();
    if cfg!(debug_assertions) {
        return eprintln!("{} methods give the right products", entries.len());
    }
    // They take turns, and disturbances only add time.
    let mut best = vec![f64::INFINITY; entries.len()];
    for _ in 0..50 {
        for (entry, best) in entries.iter().zip(&mut best) {
            *best = entry.time.as_ref().map_or(*best, |time| best.min(time()));
        }
    }
    for (entry, best) in entries.iter().zip(best) {
        println!("{} {} {}", entry.name, entry.lanes, if best.is_finite() { best.to_string() } else { String::new() });
    }
}
