//! Builds the benchmark in `tools/bench/`, and runs it on the C library.

use anyhow::Result;

use crate::cargo::{Tables, add_rustflags, cargo, target_dir};
use crate::process::Run;

#[derive(clap::Args)]
pub struct Options {
    /// Times only these systems; bls12_381 is the pairing and its sums, and sums compares their methods
    #[arg(conflicts_with = "write")]
    systems: Vec<String>,
    /// Rewrites the tables in docs/performance.md, and draws its chart and the README's
    #[arg(long)]
    write: bool,
    /// The time to spend on each system
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    seconds: u16,
}

pub fn run(options: &Options) -> Result<()> {
    // curvet is built as it ships, for any processor; its rivals get every feature of this one.
    let name = format!("{}curvet{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    let library = Tables::Default.c_library()?.join(name);
    let mut bench = cargo("run --release --manifest-path tools/bench/Cargo.toml --");
    add_rustflags(&mut bench, "-C target-cpu=native").env("CARGO_TARGET_DIR", target_dir()?.join("bench"));
    bench.arg(library).arg(options.seconds.to_string()).args(options.write.then_some("--write"));
    bench.args(&options.systems).run()
}
