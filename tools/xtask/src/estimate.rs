//! Estimates whole calls on AArch64: qemu lists the instructions that run, and `llvm-mca` schedules a sample of them.

use anyhow::{Context, Result, ensure};

use crate::cross::AARCH64;
use crate::mca::{ARM_CORES, cycles, llvm};
use crate::process::Run;

pub const SYSTEMS: [&str; 6] = ["x25519", "x448", "fourq", "kummer", "xline", "curve41417"];
/// The probe's name for each call, and its number of items.
const CALLS: [(&str, f64); 4] = [("public", 1.0), ("agree", 1.0), ("public_batch/12", 12.0), ("agree_batch/12", 12.0)];
/// The sample is so many evenly spaced stretches, each of so many instructions.
const STRETCHES: usize = 11;
const STRETCH: usize = 2000;

#[derive(clap::Args)]
pub struct Options {
    /// Only these systems
    #[arg(value_parser = SYSTEMS)]
    systems: Vec<String>,
    /// The back end
    #[arg(long, default_value = "neon", value_parser = AARCH64.backends.to_vec())]
    backend: String,
}

pub fn run(Options { systems, backend }: &Options) -> Result<()> {
    println!("Thousands of cycles per item, on {}\n", ARM_CORES.map(|core| core.0).join(" / "));
    println!("| `{backend}` | `public` | `agree` | `public_batch` | `agree_batch` |\n|---|--:|--:|--:|--:|");
    for system in SYSTEMS.into_iter().filter(|system| systems.is_empty() || systems.iter().any(|name| name == system)) {
        let names = CALLS.map(|(call, _)| format!("{system}.{call}"));
        let runs = AARCH64
            .traced("probes", "emulated")?
            .args(["once", backend])
            .args(&names)
            .env("TRACE_INSTRUCTIONS", "")
            .read()?;
        let mut row = format!("| {system} |");
        for (name, (_, items)) in names.iter().zip(CALLS) {
            let run = runs.lines().find(|run| run.split(' ').next() == Some(name)).context("the probe lacks a call")?;
            let cycles = estimate(&Vec::from_iter(run.split(' ').skip(2)))?;
            row += &format!(
                " {} |",
                Vec::from_iter(cycles.iter().map(|all| format!("{:.0}", all / items / 1e3))).join(" / ")
            );
        }
        println!("{row}");
    }
    Ok(())
}

/// On each core. An instruction is its bytes in hexadecimal.
pub fn estimate(instructions: &[&str]) -> Result<Vec<f64>> {
    ensure!(!instructions.is_empty(), "the plugin listed no instructions");
    let stretches = instructions.chunks(instructions.len().div_ceil(STRETCHES));
    let sample = Vec::from_iter(
        stretches.flat_map(|chunk| &chunk[chunk.len().saturating_sub(STRETCH) / 2..][..STRETCH.min(chunk.len())]),
    );
    let bytes = sample.iter().flat_map(|digits| (0..4).map(|byte| format!("0x{} ", &digits[2 * byte..][..2])));
    let assembly = llvm("mc", &["--disassemble", "-triple=aarch64", "-mattr=+v8.4a"], &String::from_iter(bytes))?;
    // The model would charge 100 cycles for a call, and lacks the system registers.
    let plain = assembly.lines().map(|line| match line.split_whitespace().next() {
        Some("bl" | "blr" | "ret") => "b .",
        Some("mrs" | "msr" | "dc" | "hint" | "bti") => "nop",
        _ => line,
    });
    let (assembly, scale) = (Vec::from_iter(plain).join("\n"), instructions.len() as f64 / sample.len() as f64);
    ARM_CORES.into_iter().map(|core| Ok(cycles("aarch64", core, &assembly, 1)? * scale)).collect()
}
