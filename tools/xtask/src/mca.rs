//! Cycles on cores that are not at hand, by LLVM's models of them.
//!
//! A model sees ports and the latency of registers. It knows nothing of caches, of fetching, or of a load's wait for a
//! store.

use std::io::Write;
use std::process::Command;
use std::{env, io, thread};

use anyhow::{Context, Result};

use crate::process::Run;

/// A core's name, and LLVM's.
pub type Core = (&'static str, &'static str);

/// LLVM's one model of Apple's cores is of the A7, which is much narrower than an M1.
pub const ARM_CORES: [Core; 3] =
    [("Neoverse N1", "neoverse-n1"), ("Neoverse V2", "neoverse-v2"), ("Apple", "apple-m1")];

/// Runs one of LLVM's programs on `input`. `LLVM_SUFFIX` ends its name, as in `llvm-mca-22`.
pub fn llvm(program: &str, arguments: &[&str], input: &str) -> Result<String> {
    let mut command = Command::new(format!("llvm-{program}{}", env::var("LLVM_SUFFIX").unwrap_or_default()));
    let (reader, mut writer) = io::pipe()?;
    let output = thread::scope(|scope| {
        // If the program stops reading, its own failure says why.
        scope.spawn(move || writer.write_all(input.as_bytes()));
        let output = command.args(arguments).stdin(reader).read();
        // The command holds the pipe open, and the writer would wait on it.
        drop(command);
        output
    });
    output.context("this needs LLVM 20 or later; LLVM_SUFFIX=-22 runs llvm-mca-22")
}

/// The cycles of one pass through `assembly`, among so many passes.
pub fn cycles(architecture: &str, (_, model): Core, assembly: &str, passes: u32) -> Result<f64> {
    let options = [format!("-mtriple={architecture}"), format!("-mcpu={model}"), format!("-iterations={passes}")];
    let arguments = [&*options[0], &options[1], &options[2], "-instruction-info=0", "-resource-pressure=0"];
    // The models of ARM's own cores know the instructions for hashes, but leave them off.
    let optional = (architecture == "aarch64" && model != "neoverse-n1").then_some("-mattr=+sha3,+sha2");
    let report = llvm("mca", &Vec::from_iter(arguments.into_iter().chain(optional)), assembly)?;
    let total = report.lines().find_map(|line| line.strip_prefix("Total Cycles:")?.trim().parse::<f64>().ok());
    Ok(total.context("llvm-mca gave no total")? / f64::from(passes))
}
