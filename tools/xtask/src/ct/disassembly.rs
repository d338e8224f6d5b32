//! Searches the library's machine code for what should not be there at all.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, ensure};

use super::Build;
use crate::cargo::library;
use crate::listing::{Instruction, Listing, without_arguments};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    /// Its time depends on its operands.
    Division,
    /// A missed inline: still correct, but many times slower.
    IntrinsicCall,
    /// In code for AVX-512, an instruction that sums up a vector or a mask in the flags or in a general register, as a
    /// branch on lanes needs. A branch on a word that is extracted whole, or read back from memory, has none.
    TestOfLanes,
    /// A gather or a scatter.
    AddressInLanes,
}

const PLANTED: [(&str, Fault); 6] = [
    // An rlib lacks this one, which so shows that generic code is read.
    ("probes::planted::divide_generic", Fault::Division),
    ("probes::planted::divide", Fault::Division),
    // On 32 bits this becomes a loop with branches, which a trace finds.
    ("probes::planted::divide_wide", Fault::Division),
    // Only on x86-64 does a kernel need a feature that the build lacks.
    ("probes::planted::call_intrinsic", Fault::IntrinsicCall),
    ("probes::planted::avx512::branch_on_lanes", Fault::TestOfLanes),
    ("probes::planted::avx512::gather", Fault::AddressInLanes),
];

/// What a linked file holds beside the library, and may divide: the standard library's start-up, its printers of numbers
/// and backtraces, the compiler's own routines, and the tracer's decoder. Any other function is searched, since the
/// library's code may be inlined anywhere.
const BYSTANDERS: [&str; 7] = [
    "std::rt::lang_start_internal",
    "<u64 as core::fmt::Display>",
    "addr2line",
    "gimli",
    "rustc_demangle",
    "compiler_builtins",
    "iced_x86",
];

/// Prints its findings, and returns for each file of the build whether there were none.
pub fn check(build: Build) -> Result<Vec<bool>> {
    let disassemble = |file: &Path| Listing::of(file, || build.objdump());
    let planted = match build {
        Build::Native(_) => &PLANTED[..],
        Build::Emulated(target) if target.name == "aarch64" => &PLANTED[..3],
        Build::Emulated(_) => &PLANTED[..2],
    };
    let title = |file: &str| format!("{}, disassembly of {file}", build.name());

    let probe = disassemble(&build.probe()?)?;
    catch(&probe, planted)?;
    let mut verdicts = vec![report(&title("the linked probe"), &probe, planted.len())?];
    for control in build.rlibs(&["probes".into()])? {
        catch(&disassemble(&control)?, &planted[1..])?;
    }
    let crates = library()?;
    for (name, rlib) in crates.iter().zip(build.rlibs(&crates)?) {
        verdicts.push(report(&title(name), &disassemble(&rlib)?, planted.len() - 1)?);
    }
    if let Some(library) = build.c_library()? {
        // It is read as the probe is.
        verdicts.push(report(&title("the C library"), &disassemble(&library)?, planted.len())?);
    }
    Ok(verdicts)
}

fn catch(control: &Listing, planted: &[(&str, Fault)]) -> Result<()> {
    let caught = faults(control);
    for &(name, fault) in planted {
        let is_caught = caught.iter().any(|found| (without_arguments(found.0), found.1) == (name, fault));
        ensure!(is_caught, "the search of the disassembly missed the fault in {name}");
    }
    Ok(())
}

fn report(title: &str, listing: &Listing, caught: usize) -> Result<bool> {
    ensure!(listing.functions().any(|name| name.contains("curvet")), "{title}: it holds none of the library's code");
    let mut found = faults(listing);
    found.retain(|(function, _)| !function.starts_with("probes::planted::"));
    for (function, fault) in &found {
        println!("{title}: FAILED: {fault:?} in {function}");
    }
    if found.is_empty() {
        let searched = listing.functions().filter(|name| !is_bystander(name)).count();
        println!("{title}: {searched} functions clean, {caught} planted faults caught");
    }
    Ok(found.is_empty())
}

fn is_bystander(function: &str) -> bool {
    // With fat LTO, the start-up is inlined in C's `main`. That of Rust has its crate in its name.
    function == "main"
        || is_division_routine(function)
        || !function.contains("curvet") && BYSTANDERS.iter().any(|name| function.contains(name))
}

fn is_division_routine(symbol: &str) -> bool {
    symbol.starts_with("__") && (symbol.contains("div") || symbol.contains("mod") && symbol.contains("i3"))
}

fn faults(listing: &Listing) -> BTreeSet<(&str, Fault)> {
    let (mut found, mut uses_avx512) = (BTreeSet::new(), BTreeSet::new());
    // For each address that code refers to, whether only functions that are named for their variable time do.
    let mut serves_only_vartime = HashMap::new();
    for instruction in listing.instructions() {
        found.extend(fault(&instruction).map(|fault| (instruction.function, instruction.start, fault)));
        // The library's tokens give their names to the functions that they compile.
        let has_token = ["Avx512", "Ifma"].iter().any(|token| instruction.function.contains(token));
        if has_token || ["%zmm", "%k"].iter().any(|register| instruction.operands.contains(register)) {
            uses_avx512.insert((instruction.function, instruction.start));
        }
        if let Some(target) = instruction.target {
            *serves_only_vartime.entry(target).or_insert(true) &= instruction.function.contains("vartime");
        }
    }
    let is_excused = |&(function, start, fault): &(&str, u64, Fault)| {
        // The compiler may leave part of such a function in an iterator's method, under that method's name.
        let is_outlined = !function.contains("curvet") && serves_only_vartime.get(&start) == Some(&true);
        // Valgrind runs AVX2, and tells a test of secrets from one of public data.
        let is_for_valgrind = fault == Fault::TestOfLanes && !uses_avx512.contains(&(function, start));
        // That crate leaves a few intrinsics as calls where it sets up a key, which costs only time.
        let is_not_ours_to_inline = fault == Fault::IntrinsicCall && function.starts_with("<poly1305::");
        is_bystander(function)
            || is_not_ours_to_inline
            || is_for_valgrind
            || fault != Fault::IntrinsicCall && (function.contains("vartime") || is_outlined)
    };
    found.into_iter().filter(|found| !is_excused(found)).map(|(function, _, fault)| (function, fault)).collect()
}

fn fault(&Instruction { function, mnemonic, operands, symbol, .. }: &Instruction) -> Option<Fault> {
    let starts_with = |text: &str, names: &[&str]| names.iter().any(|name| text.starts_with(name));
    let tests = ["kortest", "ktest", "vptest", "vtestp", "vcomis", "vucomis", "vmovmsk", "vpmovmsk"];
    // The forms of `vptest` with an `m` write a mask. The last operand is the destination.
    let tests_lanes = starts_with(mnemonic, &tests) && !starts_with(mnemonic, &["vptestm", "vptestnm"])
        || mnemonic.starts_with("kmov") && operands.rsplit(',').next().is_some_and(is_general_register);

    if starts_with(mnemonic.trim_start_matches(['v', 'i', 'f']), &["div", "udiv", "sdiv", "sqrt"])
        || is_division_routine(symbol)
    {
        Some(Fault::Division)
    } else if is_intrinsic(symbol) && !is_intrinsic(function) {
        Some(Fault::IntrinsicCall)
    } else if tests_lanes {
        Some(Fault::TestOfLanes)
    } else {
        starts_with(mnemonic, &["vgather", "vpgather", "vscatter", "vpscatter"]).then_some(Fault::AddressInLanes)
    }
}

/// Whether the symbol is an intrinsic, and not just a function that has a vector among its generic arguments.
fn is_intrinsic(symbol: &str) -> bool {
    // An rlib names a local function by its section, which objdump leaves mangled. The first `_` ends the crate's hash.
    let in_a_section = symbol.split_once("._R").and_then(|(_, mangled)| mangled.split_once('_'));
    let is_of_core_arch = symbol.starts_with("core::core_arch::")
        || in_a_section.is_some_and(|(_, path)| path.starts_with("4core9core_arch"));
    // Detection calls `xgetbv`, from code that cannot assume that it exists.
    is_of_core_arch && !symbol.contains("xgetbv")
}

fn is_general_register(operand: &str) -> bool {
    operand.strip_prefix('%').is_some_and(|name| name.starts_with(['e', 'r']) && !name.ends_with(')'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault_in(function: &str, instruction: &str) -> Option<Fault> {
        let listing = Listing { code: format!("0000 <{function}>:\n   0:\t{instruction}\n"), relocations: "".into() };
        faults(&listing).first().map(|&(_, fault)| fault)
    }

    #[test]
    fn divisions_are_found_outside_vartime_functions() {
        for division in ["vdivpd %ymm2,%ymm1,%ymm0", "idiv   %ecx", "udiv\tx0, x1, x2", "bl\t40 <__umodti3>"] {
            assert_eq!(fault_in("<A as B>::b", division), Some(Fault::Division));
            assert_eq!(fault_in("a::c_vartime", division), None);
        }
        assert_eq!(fault_in("a::divide", "add    %rbx,%rax"), None);
    }

    #[test]
    fn an_intrinsic_is_told_from_a_function_on_its_vectors() {
        assert!(is_intrinsic("core::core_arch::x86::avx2::_mm256_mul_epu32"));
        assert!(is_intrinsic(".text._RNvNtNtNtCsgEmf_4core9core_arch3x864avx216__mm256_mul_epu32-0x4"));
        assert!(!is_intrinsic("curvet_arith::mul::<core::core_arch::x86::__m256i>"));
        assert!(!is_intrinsic(".text._RINvCs9fOx_12curvet_arith3mulNtNtNtCsgEmf_4core9core_arch3x867___m256iE-0x4"));
    }

    #[test]
    fn only_a_listed_stranger_may_divide() {
        assert_eq!(fault_in("gimli::read::parse", "div    %rcx"), None);
        assert_eq!(fault_in("core::ops::function::FnOnce::call_once", "div    %rcx"), Some(Fault::Division));
        assert_eq!(fault_in("gimli::with<curvet::A>", "div    %rcx"), Some(Fault::Division));
    }

    #[test]
    fn an_iterator_may_divide_only_for_vartime_functions() {
        let is_clean = |callers: &[&str]| {
            let calls = callers.iter().map(|name| format!("0010 <{name}>:\n  10:\tcall   40 <core::iter::fold>\n"));
            let code = String::from_iter(calls) + "0040 <core::iter::fold>:\n  40:\tdiv    %rcx\n";
            faults(&Listing { code, relocations: "DYNAMIC RELOCATION RECORDS".into() }).is_empty()
        };
        assert!(is_clean(&["curvet::a_vartime"]));
        assert!(!is_clean(&["curvet::a_vartime", "curvet::b"]) && !is_clean(&[]));
    }

    #[test]
    fn masks_may_be_made_and_spilled_but_not_tested() {
        for test in ["kortestb %k0,%k0", "kmovw  %k1,%eax", "vptest %ymm0,%ymm0", "vmovmskpd %ymm0,%r8d"] {
            assert_eq!(fault_in("<Ifma as Token>::call", test), Some(Fault::TestOfLanes));
            assert_eq!(fault_in("a::b", test).is_some(), test.starts_with('k'));
        }
        for other in ["vptestmq %zmm0,%zmm0,%k1", "kmovd  %eax,%k1", "kmovw  %k1,0x8(%rsp)", "kmovw  %k1,(%rax,%rcx,1)"]
        {
            assert_eq!(fault_in("a::b", other), None);
        }
    }
}
