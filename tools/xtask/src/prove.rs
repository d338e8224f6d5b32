//! Gives the prover the library's LLVM IR: for three targets, and again with the planted faults.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::cargo::{build_artifact, cargo, emitted_beside, kernels, root, scratch_dir, target_dir};
use crate::cross::{AARCH64, ARMV7, cargo_for};
use crate::features::features;
use crate::process::Run;

const X86_64: (&str, &str) = ("x86_64", "x86_64-unknown-linux-gnu");
const TARGETS: [(&str, &str); 3] = [X86_64, (AARCH64.name, AARCH64.triple), (ARMV7.name, ARMV7.triple)];

/// The folders of the processor layer. Those three targets cover them all, and a new one needs a target of its own.
const PROCESSORS: [&str; 3] = ["arm", "bounds_model", "x86"];

/// Features that add no kernel.
const LEFT_OUT: [&str; 5] = ["default", "getrandom", "hpke", "keyfile", "std"];

#[derive(clap::Args)]
pub struct Options {
    /// Shows instead that `cargo test` passes with the rare faults planted
    #[arg(long, conflicts_with = "only")]
    rare_faults: bool,
    /// Runs and lists only the checks whose names contain one of these
    only: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    for entry in fs::read_dir(root().join("kernels/arith/src/cpu"))? {
        let entry = entry?;
        let is_known = entry.path().is_file() || PROCESSORS.iter().any(|name| entry.file_name() == *name);
        ensure!(is_known, "no target of the proofs builds {}", entry.path().display());
    }
    let prover = build_artifact(&mut cargo("build --quiet --package prover"), "prover", "prover")?;
    let scratch = scratch_dir("prove")?;
    let copy = scratch.join("planted");
    copy_workspace(&copy)?;
    Command::new(&prover).arg("plant").arg(&copy).args(options.rare_faults.then_some("--rare")).run()?;
    if options.rare_faults {
        let mut tests = cargo("test --no-fail-fast");
        return tests.current_dir(&copy).env("CARGO_TARGET_DIR", target_dir()?.join("proofs")).run();
    }
    emit(root(), &TARGETS, |name| scratch.join(name))?;
    if options.only.is_empty() || options.only.iter().any(|part| part.contains("fault")) {
        change_version(&copy)?;
        emit(&copy, &TARGETS[..2], |name| scratch.join(format!("{name}.planted")))?;
    }
    Command::new(prover).arg("prove").arg(scratch).args(&options.only).run()
}

fn copy_workspace(copy: &Path) -> Result<()> {
    fs::create_dir_all(copy)?;
    let parts = ["crates", "docs", "kernels", "snapshots", "tools", "Cargo.lock", "Cargo.toml", "README.md"];
    Command::new("cp").arg("-R").args(parts.map(|name| root().join(name))).arg(copy).run()
}

/// With another version, the copy's build shares the dependencies' files and never replaces the library's.
fn change_version(copy: &Path) -> Result<()> {
    let (manifest, version) = (fs::read_to_string(root().join("Cargo.toml"))?, env!("CARGO_PKG_VERSION"));
    let manifest = ["\"", "\"="].iter().fold(manifest, |text, start| {
        text.replace(&format!("version = {start}{version}\""), &format!("version = {start}{version}-planted\""))
    });
    Ok(fs::write(copy.join("Cargo.toml"), manifest)?)
}

/// The features of every system.
fn systems() -> Result<String> {
    let features = features()?;
    let names =
        ["default", "full"].into_iter().flat_map(|name| features[name].as_array()).flatten().filter_map(Value::as_str);
    Ok(Vec::from_iter(names.filter(|name| !LEFT_OUT.contains(name)).chain(["alloc"])).join(","))
}

/// Builds the library as for release, but stops before LLVM changes anything. It writes the list of each target's files.
fn emit(workspace: &Path, targets: &[(&str, &str)], list: impl Fn(&str) -> PathBuf) -> Result<()> {
    let mut check =
        cargo_for(targets[0].1, "core,alloc", "check --quiet --profile proofs --package curvet --no-default-features");
    check.args(targets[1..].iter().flat_map(|(_, triple)| ["--target", triple])).args(["--features", &systems()?]);
    check.current_dir(workspace).env("CARGO_TARGET_DIR", target_dir()?.join("proofs"));
    check.env("RUSTFLAGS", "-Csymbol-mangling-version=v0 --emit=llvm-ir -Cno-prepopulate-passes");
    let messages = check.arg("--message-format=json-render-diagnostics").read()?;
    let messages = Vec::from_iter(messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()));
    for (name, triple) in targets {
        let mut files = String::new();
        for file in messages.iter().filter_map(|message| message["filenames"][0].as_str()) {
            if file.ends_with(".rmeta") && file.contains(triple) {
                files += &format!("{}\n", emitted_beside(Path::new(file), "ll")?.display());
            }
        }
        for kernel in kernels()? {
            ensure!(
                files.contains(&format!("/{}-", kernel.replace('-', "_"))),
                "the build for the proofs leaves out {kernel}"
            );
        }
        fs::write(list(name), files)?;
    }
    Ok(())
}
