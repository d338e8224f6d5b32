//! Single calls on Intel's cores without IFMA, in general registers and in AVX2, to choose between them.

use std::process::Command;

use anyhow::Result;

use super::listing::{Listing, SAMPLE, X86_64};
use super::{cost, named};
use crate::cargo::Tables;
use crate::cross::trace_plugin;
use crate::mca::Core;

const CORES: [Core; 3] = [("Skylake", "skylake"), ("Ice Lake", "icelake-client"), ("Golden Cove", "alderlake")];
pub const CALLS: [&str; 11] = [
    "x25519.public",
    "x25519.agree",
    "x448.agree",
    "fourq.public",
    "fourq.agree",
    "kummer.agree",
    "xline.agree",
    "curve41417.agree",
    "ed25519.sign",
    "ed25519.verify",
    "schnorrq.verify",
];

pub fn print_table(calls: &[String]) -> Result<()> {
    let probe = Tables::Default.probe("emulated")?;
    // As AMD's, the processor takes vectors wherever the back end allows.
    let list = |backend| {
        let mut qemu = Command::new("qemu-x86_64");
        qemu.args(["-cpu", "EPYC-Milan,check=off,-sha-ni", "-plugin"]).arg(trace_plugin()?).arg(&probe);
        Listing::of_each_call(
            X86_64,
            2 * SAMPLE,
            qemu.args(["once", "znver3"]).args(calls).env("CURVET_BACKEND", backend),
        )
    };
    let (adx, avx2) = (list("adx")?, list("avx2")?);
    println!("\nThousands of cycles, on `adx` / `avx2`\n");
    println!("| Call | {} |\n|---|{}", CORES.map(|core| core.0).join(" | "), "--:|".repeat(CORES.len()));
    for call in calls {
        let cell =
            |core| Ok(format!("{:.1} / {:.1}", cost(named(&adx, call)?, core)?, cost(named(&avx2, call)?, core)?));
        println!("| `{call}` | {} |", CORES.into_iter().map(cell).collect::<Result<Vec<_>>>()?.join(" | "));
    }
    Ok(())
}
