//! What the library costs a program that uses it.
//!
//! Every system is compiled in, so the size also shows that typed calls link only their own.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cargo::{Tables, library, scratch_dir, selecting};
use crate::process::Run;

#[derive(clap::Args)]
pub struct Options {
    /// Only this build
    #[arg(long)]
    tables: Option<Tables>,
    /// Leaves out the build time, which takes a fresh build
    #[arg(long)]
    size_only: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let scratch = scratch_dir("footprint")?;
    for tables in Tables::chosen(options.tables) {
        if !options.size_only {
            let seconds = time_library_build(tables)?.as_secs_f64();
            println!("{}: the library, with every system, builds for release in {seconds:.0} s", tables.name());
        }
        let size = stripped_kib(&tables.probe("x25519_only")?, &scratch)?;
        let added = size - stripped_kib(&tables.probe("empty")?, &scratch)?;
        println!("{}: a stripped X25519-only program is {size} KiB, {added} KiB over an empty one", tables.name());
    }
    Ok(())
}

/// The wall time of a build of the library's own crates, which leaves out their dependencies.
fn time_library_build(tables: Tables) -> Result<Duration> {
    let build = || tables.cargo("build --release --package curvet --features full")?.run();
    build()?;
    tables.cargo(&format!("clean --quiet --release {}", selecting(&library()?)))?.run()?;
    let start = Instant::now();
    build()?;
    Ok(start.elapsed())
}

fn stripped_kib(program: &Path, scratch: &Path) -> Result<u64> {
    let copy = scratch.join("stripped");
    Command::new("strip").arg("-o").args([&copy, program]).run()?;
    Ok(copy.metadata()?.len() / 1024)
}
