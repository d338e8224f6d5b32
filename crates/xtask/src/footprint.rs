//! What the library costs a program that uses it.
//!
//! Every system is compiled in, so the size also shows that typed calls link only their own.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::cargo::{Tables, artifact, scratch_dir};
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

/// The time from cargo's starting on the library to its finishing, which leaves out the dependencies.
fn time_library_build(tables: Tables) -> Result<Duration> {
    tables.cargo("clean --quiet --release --package curvet")?.run()?;
    let (messages, writer) = io::pipe()?;
    // The command holds the pipe open, so it must not outlive this statement.
    let mut build = tables
        .release("--package probes --lib --color=never --message-format=json-render-diagnostics")?
        .env("CARGO_TERM_QUIET", "false")
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let (mut start, mut time) = (None, None);
    for line in BufReader::new(messages).lines() {
        let line = line?;
        if line.trim_start().starts_with("Compiling curvet v") {
            start = Some(Instant::now());
        } else if artifact(&line, "curvet", ".rlib").is_some() {
            time = start.map(|start| start.elapsed());
        }
        if !line.starts_with('{') {
            eprintln!("{line}");
        }
    }
    ensure!(build.wait()?.success(), "the build failed");
    time.context("cargo did not report building the library")
}

fn stripped_kib(program: &Path, scratch: &Path) -> Result<u64> {
    let copy = scratch.join("stripped");
    Command::new("strip").arg("-o").args([&copy, program]).run()?;
    Ok(copy.metadata()?.len() / 1024)
}
