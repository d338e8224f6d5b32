//! Searches the library's object code for what should not be there at all.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{Tables, build_rlib};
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
    ("probes::planted::divide_wide", Fault::Division),
    ("probes::planted::call_intrinsic", Fault::IntrinsicCall),
];

/// Prints its findings, and returns whether there were none.
pub fn check(tables: Tables) -> Result<bool> {
    let disassemble = |name| {
        let library = build_rlib(&mut tables.cargo("build --quiet --release --package probes")?, name)?;
        let mut objdump = Command::new("objdump");
        objdump.args(["--disassemble", "--reloc", "--demangle", "--no-show-raw-insn", "-Mintel"]).arg(library).read()
    };
    let control = disassemble("probes")?;
    let caught = faults(&control);
    for planted in PLANTED {
        ensure!(caught.contains(&planted), "the search of the disassembly missed the fault in {}", planted.0);
    }

    let library = disassemble("curvet")?;
    let functions = library.lines().filter_map(function_name).count();
    ensure!(functions > 0, "the library's file holds no machine code: is link-time optimisation on?");
    let (found, title) = (faults(&library), format!("{}, disassembly", tables.name()));
    for (function, fault) in &found {
        println!("{title}: FAILED: {fault:?} in {function}");
    }
    if found.is_empty() {
        println!("{title}: {functions} functions clean, {} planted faults caught", PLANTED.len());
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
        let divides = mnemonic.starts_with("div") || mnemonic.starts_with("sqrt") || mentions(&["divti3", "modti3"]);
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
                   0000 <a::c_vartime>:\n   0:\tdiv    rcx\n\n0000 <a::d>:\n   0:\tidiv   ecx\n";
    assert_eq!(Vec::from_iter(faults(listing)), [("<A as B>::b", Fault::Division), ("a::d", Fault::Division)]);
}
