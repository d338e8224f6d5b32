//! Makes the comparisons of the papers' headlines with this library's code.

use anyhow::Result;

use crate::cycles::measure;

/// The probe's names of the call that a paper finds faster, and of the one that it is set against.
const COMPARISONS: [[&str; 2]; 7] = [
    ["x25519.hazmat.precomputed_ladder", "x25519.hazmat.scalarmult"],
    ["x448.hazmat.precomputed_ladder", "x448.hazmat.scalarmult"],
    ["fourq.agree", "x25519.agree"],
    ["fourq.agree", "fourq.hazmat.agree_without_endomorphisms"],
    ["xline.agree", "x25519.agree"],
    ["xline.hazmat.djb", "xline.hazmat.ladder"],
    ["kummer.agree", "x25519.agree"],
];
/// The calls for which a paper gives cycles.
const COSTS: [&str; 5] = ["kummer.agree", "curve41417.agree", "blsbn254.public", "blsbn254.sign", "blsbn254.verify"];

/// Most papers count on general registers, so both back ends are shown.
const BACKENDS: [&str; 2] = ["adx", "avx2"];

pub fn run() -> Result<()> {
    for backend in BACKENDS {
        for [faster, slower] in COMPARISONS {
            let cycles = measure(backend, &[faster, slower].map(String::from))?;
            println!("{backend}: {faster} is {:.2}× as fast as {slower}", cycles[slower] / cycles[faster]);
        }
        let cycles = measure(backend, &COSTS.map(String::from))?;
        COSTS.iter().for_each(|&call| println!("{backend}: {call} takes {:.0} cycles", cycles[call]));
    }
    Ok(())
}
