//! Checks the crates for Windows and macOS, as far as that is possible without their linkers' libraries.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{root, scratch_dir};
use crate::cross::cargo_for;
use crate::process::Run;

const WINDOWS: &str = "x86_64-pc-windows-msvc";
/// Between them these have both systems and both processors. Only the library has code for one processor.
const COMMON: [&str; 2] = [WINDOWS, "aarch64-apple-darwin"];
const RARE: [&str; 2] = ["aarch64-pc-windows-msvc", "x86_64-apple-darwin"];

/// With `curvet-rustls`, every crate for users. The front ends ask for all of the library's systems.
const PACKAGES: [&str; 6] = ["curvet", "curvet-capi", "curvet-cli", "curvet-lab", "curvet-openssl", "curvet-python"];

#[derive(clap::Args)]
pub struct Options {
    /// Checks every crate for Windows on AArch64 and macOS on x86-64 too, and not only the library and its C interface
    #[arg(long)]
    thorough: bool,
}

pub fn run(options: &Options) -> Result<()> {
    for triple in COMMON.into_iter().chain(RARE) {
        let clippy = |packages: &[&str], has_tests: bool| {
            let mut clippy = cargo_for(triple, "std", "clippy --quiet --locked --no-default-features");
            clippy.args(packages.iter().flat_map(|name| ["--package", name]));
            clippy.args(has_tests.then_some("--all-targets")).args(["--", "-D", "warnings"]).run()
        };
        if RARE.contains(&triple) && !options.thorough {
            clippy(&["curvet", "curvet-capi"], false)?;
            println!("{triple}: the library and its C interface pass clippy");
            continue;
        }
        clippy(&PACKAGES, true)?;
        // Its tests need AWS-LC and ring, which need the target's C compiler.
        clippy(&["curvet-rustls"], false)?;
        println!("{triple}: every crate passes clippy");
    }
    let (with_script, without) = (debug_files_of_a_dll(true)?, debug_files_of_a_dll(false)?);
    ensure!(without == ["curvet.pdb"], "a DLL with no build script should write curvet.pdb, and wrote {without:?}");
    ensure!(with_script == ["curvet_dll.pdb"], "the C library should write curvet_dll.pdb, and wrote {with_script:?}");
    println!("{WINDOWS}: the C library leaves curvet.pdb to the command");
    Ok(())
}

/// Links an empty DLL that has the C library's name and perhaps its build script, and names the `.pdb` files written.
fn debug_files_of_a_dll(has_script: bool) -> Result<Vec<String>> {
    let dir = scratch_dir("dll")?;
    let manifest = "package = { name = 'curvet', edition = '2024' }\nlib = { path = 'lib.rs', crate-type = ['cdylib'] }\n\
                    profile.dev = { panic = 'abort', debug = true }\nworkspace = {}\n";
    fs::write(dir.join("Cargo.toml"), manifest)?;
    fs::write(
        dir.join("lib.rs"),
        "#![no_std]\n#[panic_handler]\nfn halt(_: &core::panic::PanicInfo) -> ! { loop {} }\n",
    )?;
    if has_script {
        fs::copy(root().join("crates/curvet-capi/build.rs"), dir.join("build.rs"))?;
    }
    let mut link = cargo_for(WINDOWS, "core", "rustc --quiet --target-dir target");
    link.current_dir(&dir).args(["--", "-Clinker=rust-lld", "-Clink-args=/NOENTRY /NODEFAULTLIB"]).run()?;

    let found = Command::new("find").arg(&dir).args(["-name", "*.pdb", "-printf", "%f\n"]).read()?;
    // Cargo links a file under a second path.
    Ok(Vec::from_iter(BTreeSet::from_iter(found.lines().map(String::from))))
}
