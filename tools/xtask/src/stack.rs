//! A dependent crate's debug build must fit the stack of a small thread.

use anyhow::{Context, Result};

use crate::{cargo::cargo, process::Run};

#[derive(clap::Args)]
pub struct Options {
    /// The size of the stack
    #[arg(long, default_value_t = 256)]
    kib: u16,
}

pub fn run(&Options { kib }: &Options) -> Result<()> {
    let mut exercise = cargo("run --profile unoptimised --package probes --bin exercise");
    exercise.arg(kib.to_string()).run().with_context(|| format!("not every operation ran on a stack of {kib} KiB"))
}
