//! With `--cfg curvet_no_float`, no kernel may compute in floating point.
//!
//! The builds are unoptimised, so each operation of the source is still in the linked program.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{add_rustflags, build_artifact, cargo, target_dir};
use crate::listing::{Instruction, Listing, without_arguments};
use crate::process::Run;

pub fn run() -> Result<()> {
    let build = || cargo("build --profile unoptimised --package probes --bin exercise");
    let disassemble = |build: &mut Command| {
        let program = build_artifact(build, "exercise", "exercise")?;
        anyhow::Ok((Listing::of(&program, || Command::new("objdump"))?, program))
    };
    let usual = functions_that_compute(&disassemble(&mut build())?.0).len();
    ensure!(usual > 0, "the search finds no floating point even in the usual build");

    let mut without = build();
    add_rustflags(&mut without, "--cfg curvet_no_float").env("CARGO_TARGET_DIR", target_dir()?.join("no-float"));
    let (listing, program) = disassemble(&mut without)?;
    let found = functions_that_compute(&listing);
    ensure!(found.is_empty(), "these functions compute in floating point despite curvet_no_float: {found:#?}");
    println!("{usual} functions compute in floating point in the usual build, and none with curvet_no_float");

    // The choice of kernels differs, so their answers are compared with `portable`'s again.
    Command::new(program).arg("1024").run()
}

fn functions_that_compute(listing: &Listing) -> BTreeSet<&str> {
    // Unoptimised, this shift becomes a product by a power of two, which is converted from the constant count alone.
    let makes_a_power = |found: &Instruction| {
        without_arguments(found.function).ends_with("_mm_slli_epi32") && found.mnemonic == "cvttps2dq"
    };
    let found = listing.instructions().filter(|found| computes(found.mnemonic) && !makes_a_power(found));
    found.map(|found| found.function).collect()
}

/// Whether an instruction of x86-64 takes its operands as floating-point numbers. Moves, shuffles and logic do not,
/// though their names may end alike.
fn computes(mnemonic: &str) -> bool {
    const OPERATIONS: [&str; 25] = [
        "add", "sub", "mul", "div", "sqrt", "min", "max", "hadd", "hsub", "dp", "cmp", "comi", "ucomi", "round",
        "rndscale", "rcp", "rsqrt", "scalef", "getexp", "getmant", "range", "reduce", "fixupimm", "fpclass", "exp2",
    ];
    let name = mnemonic.strip_prefix('v').unwrap_or(mnemonic);
    let is_on_floats = ["ps", "pd", "ss", "sd", "ph", "sh"].iter().any(|ending| name.ends_with(ending));
    // Of the rest, fused products and the x87's instructions start with an `f`.
    is_on_floats && OPERATIONS.iter().any(|operation| name.starts_with(operation))
        || name.starts_with("cvt")
        || name.starts_with('f') && name != "fs"
}

#[test]
fn arithmetic_is_told_from_moves_of_the_same_registers() {
    for mnemonic in ["vfmadd231pd", "vfnmsub213pd", "vaddpd", "mulsd", "vcmpltpd", "ucomisd", "vcvtqq2pd", "fmul"] {
        assert!(computes(mnemonic), "{mnemonic}");
    }
    for mnemonic in ["vmovapd", "vxorps", "vpermilpd", "vblendvpd", "vpaddq", "vpmaxsd", "vpmadd52luq", "add", "mulx"] {
        assert!(!computes(mnemonic), "{mnemonic}");
    }
}
