//! Each feature must build alone, and those that do not ask for `std` or `alloc` must link without them.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use crate::cargo::{build_artifact, cargo, metadata, root, scratch_dir};
use crate::process::Run;

/// A library with its own panic handler, which the compiler refuses if `std` is linked too. Nor does it accept `alloc`
/// without an allocator.
const BARE_LIBRARY: &str = "
#![no_std]
extern crate curvet;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }
";

const ALLOCATOR: &str = "
#[global_allocator]
static FULL: Full = Full;
struct Full;

// SAFETY: it never grants memory.
unsafe impl core::alloc::GlobalAlloc for Full {
    unsafe fn alloc(&self, _: core::alloc::Layout) -> *mut u8 { core::ptr::null_mut() }
    unsafe fn dealloc(&self, _: *mut u8, _: core::alloc::Layout) {}
}
";

pub fn run() -> Result<()> {
    let features = features()?;
    for feature in features.keys().map(String::as_str).chain([""]) {
        let mut clippy = cargo("clippy --quiet --package curvet --no-default-features --features");
        clippy.args([feature, "--", "-D", "warnings"]).run()?;
        println!("builds alone: {}", if feature.is_empty() { "no feature" } else { feature });
    }

    let with_allocator = format!("{BARE_LIBRARY}{ALLOCATOR}");
    for (banned, source) in [("alloc", BARE_LIBRARY), ("std", &with_allocator)] {
        let allowed = all_without(&[banned])?;
        let complaint = link_bare(&allowed, source)?;
        ensure!(complaint.is_none(), "{allowed} needs {banned}:\n{}", complaint.unwrap_or_default());
        ensure!(link_bare(banned, source)?.is_some(), "this check does not notice {banned} when it is linked");
        println!("links without {banned}: {allowed}");
    }
    Ok(())
}

pub fn features() -> Result<Map<String, Value>> {
    let metadata = metadata()?;
    let library = metadata["packages"].as_array().and_then(|all| all.iter().find(|one| one["name"] == "curvet"));
    library.and_then(|library| library["features"].as_object()).cloned().context("cargo listed no features")
}

/// The library's features that imply none of these, as cargo takes them.
pub fn all_without(banned: &[&str]) -> Result<String> {
    let features = features()?;
    let is_allowed = |feature: &&str| !banned.iter().any(|banned| implies(&features, feature, banned));
    Ok(Vec::from_iter(features.keys().map(String::as_str).filter(is_allowed)).join(","))
}

fn implies(features: &Map<String, Value>, feature: &str, other: &str) -> bool {
    let mut enabled = features.get(feature).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    feature == other || enabled.any(|next| implies(features, next, other))
}

/// Builds `source` as a static library on these features, and returns the compiler's complaint if it has one.
fn link_bare(features: &str, source: &str) -> Result<Option<String>> {
    let mut build = cargo("build --quiet --profile unoptimised --package curvet --no-default-features --features");
    let library = build_artifact(build.arg(features), "curvet", ".rlib")?;
    let scratch = scratch_dir("features")?;
    fs::write(scratch.join("bare.rs"), source)?;
    let mut rustc = Command::new("rustc");
    rustc.current_dir(root()).args(["--edition=2024", "--crate-type=staticlib", "-Cpanic=abort"]);
    rustc.arg(format!("--extern=curvet={}", library.display())).arg("-L").arg(library.with_file_name("deps"));
    rustc.arg("--out-dir").arg(&scratch).arg(scratch.join("bare.rs"));
    let output = rustc.output().with_context(|| rustc.missing())?;
    Ok((!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned()))
}
