//! Builds for other processors, and runs the tests under qemu.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{add_rustflags, build_artifact, build_assembly, cargo, kernels, library, selecting};
use crate::process::Run;

/// A Linux target, by the names that Rust, Debian's cross compiler and qemu give it.
#[derive(Clone, Copy)]
pub struct Emulated {
    pub name: &'static str,
    pub triple: &'static str,
    gnu: &'static str,
    qemu: &'static str,
    /// Lowest first.
    pub backends: &'static [&'static str],
}

pub const AARCH64: Emulated = Emulated {
    name: "aarch64",
    triple: "aarch64-unknown-linux-gnu",
    gnu: "aarch64-linux-gnu",
    qemu: "qemu-aarch64",
    backends: &["portable", "neon"],
};

pub const ARMV7: Emulated = Emulated {
    name: "armv7",
    triple: "armv7-unknown-linux-gnueabihf",
    gnu: "arm-linux-gnueabihf",
    qemu: "qemu-arm",
    backends: &["portable"],
};

/// Big-endian.
const S390X: Emulated = Emulated {
    name: "s390x",
    triple: "s390x-unknown-linux-gnu",
    gnu: "s390x-linux-gnu",
    qemu: "qemu-s390x",
    backends: &["portable"],
};

/// Targets with no operating system, and so no `getrandom`.
const BARE: [(&str, &str); 2] = [("cortex-m4", "thumbv7em-none-eabi"), ("wasm32", "wasm32-unknown-unknown")];

/// Targets for x86-64 whose code may use no vector register, which only the generation of code shows.
const SOFT_FLOAT: [(&str, &str); 2] = [("x86_64-none", "x86_64-unknown-none"), ("uefi", "x86_64-unknown-uefi")];

/// `cargo` for a target. With `CURVET_BUILD_STD` set, it builds these parts of the standard library from source.
pub fn cargo_for(triple: &str, standard_library: &str, arguments: &str) -> Command {
    let mut command = cargo(arguments);
    command.args(["--target", triple]);
    if env::var_os("CURVET_BUILD_STD").is_some() {
        command.env("RUSTC_BOOTSTRAP", "1").arg(format!("-Zbuild-std={standard_library}"));
    }
    command
}

/// Builds it.
pub fn trace_plugin() -> Result<PathBuf> {
    build_artifact(&mut cargo("build --quiet --release --package trace-plugin"), "trace_plugin", ".so")
}

impl Emulated {
    pub fn cargo(self, arguments: &str) -> Command {
        let variable = |key| format!("CARGO_TARGET_{}_{key}", self.triple.to_uppercase().replace('-', "_"));
        let mut command = cargo_for(self.triple, "std", arguments);
        command.env(variable("LINKER"), self.tool("gcc").get_program());
        command.env(variable("RUNNER"), format!("{} -L /usr/{}", self.qemu, self.gnu)).env_remove("CURVET_BACKEND");
        command
    }

    /// A program of the cross toolchain.
    pub fn tool(self, name: &str) -> Command {
        Command::new(format!("{}-{name}", self.gnu))
    }

    /// Builds a package's program for release, and returns its path.
    pub fn program(self, package: &str, program: &str) -> Result<PathBuf> {
        let mut build = self.cargo(&format!("build --quiet --release --package {package} --bin {program}"));
        build_artifact(&mut build, program, program)
    }

    /// That program under qemu, with the tracing plugin.
    pub fn traced(self, package: &str, program: &str) -> Result<Command> {
        self.under_plugin(&self.program(package, program)?)
    }

    pub fn under_plugin(self, program: &Path) -> Result<Command> {
        let mut qemu = Command::new(self.qemu);
        qemu.args(["-L", &format!("/usr/{}", self.gnu), "-plugin"]).arg(trace_plugin()?).arg(program);
        Ok(qemu)
    }

    /// Runs the tests that cargo's `arguments` choose, and returns what they printed.
    fn run_tests(self, arguments: &str, skipped: &[&str]) -> Result<String> {
        let mut tests = self.cargo(&format!("test --package curvet --features curvet/full {arguments}"));
        // The software lanes are the same code on every processor.
        tests.env("CURVET_NO_BOUNDS_MODEL", "");
        tests.args(["--", "--quiet", "--show-output", "--skip", "within_bounds"]);
        let report = tests.args(skipped.iter().flat_map(|name| ["--skip", name])).read()?;
        report
            .lines()
            .filter(|line| line.starts_with("test result"))
            .for_each(|line| println!("{}: {line}", self.name));
        Ok(report)
    }

    /// Each kind of test builds the library anew. Those of the public API, with the known answers, show a fault of word
    /// size or byte order; and only the unit tests reach every kernel of a back end.
    fn test(self, is_thorough: bool) -> Result<()> {
        let has_own_kernels = self.backends.len() > 1;
        if is_thorough || !has_own_kernels {
            // These tests do not call the oracles, which are slow to optimise.
            let oracles = ["crrl", "num-bigint"].map(|name| format!("--config profile.dev.package.{name}.opt-level=0"));
            self.run_tests(&format!("--package probes --test * {}", oracles.join(" ")), &[])?;
        }
        if is_thorough || has_own_kernels {
            // The pairings have no kernel of their own on these processors.
            let mut kernels = kernels()?;
            kernels.retain(|name| is_thorough || name != "curvet-pairing");
            let skipped: &[_] = if is_thorough { &[] } else { &["bls", "bn254"] };
            let report = self.run_tests(&format!("{} --lib --test kernels", selecting(&kernels)), skipped)?;
            let expected = format!("back ends under test: {}", self.backends.join(" "));
            ensure!(report.lines().any(|line| line == expected), "no test said \"{expected}\"");
            println!("{}: {expected}", self.name);
        }
        // The constant-time check makes these builds too, so this costs little.
        if has_own_kernels || is_thorough && self.name == ARMV7.name {
            self.cargo("test --quiet --release --package probes --test vectors --test residue").read()?;
            println!("{}: the release build gives the known answers, and leaves no secret behind", self.name);
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// Only these targets
    #[arg(value_parser = ["aarch64", "armv7", "s390x", "cortex-m4", "wasm32", "x86_64-none", "uefi"])]
    targets: Vec<String>,
    /// Runs every test on every target, and checks the release builds for ARMv7 and the bare targets
    #[arg(long)]
    thorough: bool,
    /// Runs clippy on the code for AArch64 instead
    #[arg(long, conflicts_with = "targets")]
    clippy: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if options.clippy {
        let packages = selecting(&library()?);
        let mut clippy =
            AARCH64.cargo(&format!("clippy {packages} --package multipliers --all-targets --features curvet/full"));
        return clippy.args(["--", "-D", "warnings"]).run();
    }
    let is_wanted = |name: &str| options.targets.is_empty() || options.targets.iter().any(|wanted| wanted == name);
    [AARCH64, ARMV7, S390X]
        .into_iter()
        .filter(|target| is_wanted(target.name))
        .try_for_each(|target| target.test(options.thorough))?;
    BARE.into_iter()
        .filter(|(name, _)| is_wanted(name))
        .try_for_each(|(name, triple)| build_bare(name, triple, options.thorough))?;
    SOFT_FLOAT
        .into_iter()
        .filter(|(name, _)| is_wanted(name))
        .try_for_each(|(name, triple)| build_soft_float(name, triple, options.thorough))
}

/// Builds the library with these flags, and lets none of its crates warn.
fn without_std(triple: &str, profile: &str, features: &str, flags: &str) -> Command {
    let mut build = cargo_for(triple, "core,alloc", "build --quiet --package curvet --no-default-features");
    add_rustflags(&mut build, &format!("-Dwarnings {flags}")).args(["--profile", profile, "--features", features]);
    build
}

fn build_soft_float(name: &str, triple: &str, is_thorough: bool) -> Result<()> {
    let all = crate::features::all_without(&["std", "getrandom"])?;
    without_std(triple, "unoptimised", "x25519,x448", "").run()?;
    // These crates have vector code that is dead on such a target, and that LLVM refuses unless it optimises.
    let soft = ["sha2", "aes", "polyval", "chacha20", "poly1305"].map(|name| format!(r#"--cfg {name}_backend="soft""#));
    without_std(triple, "unoptimised", &all, &soft.join(" ")).run()?;
    if is_thorough {
        without_std(triple, "release", &all, "").run()?;
    }
    println!("{name}: builds");
    Ok(())
}

fn build_bare(name: &str, triple: &str, reads_assembly: bool) -> Result<()> {
    let all = crate::features::all_without(&["std", "getrandom"])?;
    if !reads_assembly {
        without_std(triple, "unoptimised", &all, "").run()?;
        println!("{name}: builds");
        return Ok(());
    }
    let assembly = build_assembly(&mut without_std(triple, "release", &all, "--emit=asm"), &library()?)?.concat();
    let calls = arithmetic_calls(&assembly);
    ensure!(assembly.contains("public_keys"), "{name}: the assembly lacks the library's functions");
    ensure!(calls.is_empty(), "{name}: these functions call the compiler's library for arithmetic: {calls:#?}");
    println!("{name}: builds, and calls no library for arithmetic");
    Ok(())
}

/// Whether the compiler's library has a routine of this name for wide integers or for division.
pub fn is_arithmetic_routine(symbol: &str) -> bool {
    let for_arm =
        |name: &str| ["lmul", "llsl", "llsr", "lasr", "lcmp", "ulcmp"].contains(&name) || name.contains("div");
    let by_mode = |name: &str| ["si3", "di3", "ti3", "di4", "ti4"].iter().any(|mode| name.ends_with(mode));
    symbol.strip_prefix("__aeabi_").is_some_and(for_arm) || symbol.strip_prefix("__").is_some_and(by_mode)
}

/// Each function without `vartime` in its name that calls such a routine, and the routine.
fn arithmetic_calls(assembly: &str) -> BTreeSet<(&str, &str)> {
    let mut function = "";
    let calls = assembly.lines().filter_map(|line| {
        function = line.strip_suffix(':').filter(|label| label.starts_with('_')).unwrap_or(function);
        let mut words = line.split_whitespace();
        let callee = words.next().filter(|word| !word.starts_with('.')).and(words.next())?;
        (is_arithmetic_routine(callee) && !function.contains("vartime")).then_some((function, callee))
    });
    calls.collect()
}

#[test]
fn calls_for_arithmetic_are_found_outside_vartime_functions() {
    let assembly = "\t.functype\t__multi3 (i32) -> ()\n_ZN1a:\n\tcall\t__multi3\n_ZN1b:\n.LBB0:\n\tbl\t__aeabi_memcpy8\n\
                    \tbl\t__aeabi_uldivmod\n_ZN9c_vartime:\n\tbl\t__aeabi_lmul\n";
    assert_eq!(Vec::from_iter(arithmetic_calls(assembly)), [("_ZN1a", "__multi3"), ("_ZN1b", "__aeabi_uldivmod")]);
}
