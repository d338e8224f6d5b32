//! Searches the library's object code for what should not be there at all.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Build;
use crate::cargo::build_rlib;
use crate::process::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    /// Its time depends on its operands. Only a function with `vartime` in its name may have one.
    Division,
    /// A missed inline: still correct, but many times slower.
    IntrinsicCall,
}

const PLANTED: [(&str, Fault); 3] = [
    ("probes::planted::divide", Fault::Division),
    // On 32 bits this becomes a loop with branches, which a trace finds.
    ("probes::planted::divide_wide", Fault::Division),
    // Only on x86-64 does a kernel need a feature that the build lacks.
    ("probes::planted::call_intrinsic", Fault::IntrinsicCall),
];

/// Prints its findings, and returns whether there were none.
pub fn check(build: Build) -> Result<bool> {
    let disassemble = |name| {
        let arguments = "build --quiet --release --package probes --lib";
        let (mut cargo, mut objdump) = match build {
            Build::Native(tables) => (tables.cargo(arguments)?, Command::new("objdump")),
            Build::Emulated(target) => (target.cargo(arguments), target.tool("objdump")),
        };
        objdump.args(["--disassemble", "--reloc", "--demangle", "--no-show-raw-insn"]);
        objdump.args(matches!(build, Build::Native(_)).then_some("-Mintel")).arg(build_rlib(&mut cargo, name)?).read()
    };
    let planted = match build {
        Build::Native(_) => &PLANTED[..],
        Build::Emulated(target) if target.name == "aarch64" => &PLANTED[..2],
        Build::Emulated(_) => &PLANTED[..1],
    };
    let control = disassemble("probes")?;
    let caught = faults(&control);
    for planted in planted {
        ensure!(caught.contains(planted), "the search of the disassembly missed the fault in {}", planted.0);
    }

    let library = disassemble("curvet")?;
    let functions = library.lines().filter_map(function_name).count();
    ensure!(functions > 0, "the library's file holds no machine code: is link-time optimisation on?");
    let (found, title) = (faults(&library), format!("{}, disassembly", build.name()));
    for (function, fault) in &found {
        println!("{title}: FAILED: {fault:?} in {function}");
    }
    if found.is_empty() {
        println!("{title}: {functions} functions clean, {} planted faults caught", planted.len());
    }
    Ok(found.is_empty())
}

fn function_name(line: &str) -> Option<&str> {
    line.strip_suffix(">:")?.split_once(" <").map(|(_, name)| name)
}

fn faults(disassembly: &str) -> BTreeSet<(&str, Fault)> {
    let (mut found, mut function) = (BTreeSet::new(), "");
    for line in disassembly.lines() {
        function = function_name(line).unwrap_or(function);
        // An instruction is `address: mnemonic operands`, and a relocation `address: R_type symbol`.
        let mut words = line.split_whitespace();
        let Some(first) = words.next().filter(|address| address.ends_with(':')).and(words.next()) else { continue };
        let mentions = |names: &[&str]| first.starts_with("R_") && names.iter().any(|name| line.contains(name));
        let mnemonic = first.trim_start_matches(['v', 'i', 'f']);
        let divides = ["div", "udiv", "sdiv", "sqrt"].iter().any(|name| mnemonic.starts_with(name))
            || mentions(&["divti3", "modti3", "__aeabi_uidiv", "__aeabi_idiv", "ldivmod"]);
        if divides && !function.contains("vartime") {
            found.insert((function, Fault::Division));
        }
        // Detection calls `xgetbv`, from code that cannot assume that it exists.
        if mentions(&["core_arch"]) && !mentions(&["xgetbv"]) {
            found.insert((function, Fault::IntrinsicCall));
        }
    }
    found
}

#[test]
fn divisions_are_found_outside_vartime_functions() {
    let listing = "0000 <a::divide>:\n   0:\tadd    rax,rbx\n\n0000 <<A as B>::b>:\n   0:\tvdivpd ymm0,ymm1,ymm2\n\n\
                   0000 <a::c_vartime>:\n   0:\tdiv    rcx\n\n0000 <a::d>:\n   0:\tidiv   ecx\n\n\
                   0000 <a::e>:\n   0:\tudiv\tx0, x1, x2\n";
    let functions = ["<A as B>::b", "a::d", "a::e"];
    assert_eq!(Vec::from_iter(faults(listing)), functions.map(|function| (function, Fault::Division)));
}
