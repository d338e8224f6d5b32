//! Runs every operation on every back end, on a stack of the given size, and compares the answers with `portable`'s.
//!
//! Usage: `exercise KIB`. The last line names the back end that the library chose for itself.

use std::{env, thread};

use probes::{Backend, backends, operations, vartime_operations};

fn answers(backend: Backend, lanes: usize, stack_bytes: usize) -> Vec<(String, Box<[u8]>)> {
    backend.select();
    let run_all = move || {
        let answers = operations(lanes).into_iter().chain(vartime_operations()).map(|mut operation| {
            operation.run();
            (operation.name, operation.output)
        });
        answers.collect()
    };
    // An overflow aborts the process with the thread's name.
    let thread = thread::Builder::new().name(backend.name.into()).stack_size(stack_bytes).spawn(run_all);
    thread.expect("cannot start a thread").join().expect("an operation failed")
}

fn main() {
    let kib: usize = env::args().nth(1).and_then(|kib| kib.parse().ok()).expect("usage: exercise KIB");
    let chosen = curvet::backend();
    let backends = backends();
    for &backend in &backends {
        let found = answers(backend, backend.lanes, kib << 10);
        if backend.name != "portable" {
            for ((name, found), (_, expected)) in found.iter().zip(answers(backends[0], backend.lanes, kib << 10)) {
                assert!(*found == expected, "{name} on {} differs from portable", backend.name);
            }
        }
        println!("{:9} {} operations ran", backend.name, found.len());
    }
    println!("chosen: {chosen}");
}
