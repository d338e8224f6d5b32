//! The back end `ifma` on a Zen 5, with a single call in four lanes and in eight, to choose between them.
//!
//! LLVM's model of that core is Zen 4's, which runs 512 bits as two halves, and it starts an IFMA product only every second
//! cycle. So each vector instruction is replaced by one of 256 bits that takes the right ports, and is given its latency.

use std::process::Command;

use anyhow::Result;

use super::listing::{Listing, X86_64};
use super::per_item;
use crate::cargo::Tables;
use crate::mca::{self, Core};
use crate::process::Run;

const CORE: Core = ("Zen 5", "znver4");
pub const CALLS: [&str; 15] = [
    "x25519.public",
    "x25519.agree",
    "x25519.agree_batch/8",
    "x448.public",
    "fourq.public",
    "fourq.agree",
    "kummer.public",
    "kummer.agree",
    "xline.public",
    "xline.agree",
    "curve41417.public",
    "ed25519.sign",
    "ed25519.verify",
    "ed25519.verify_each/16",
    "schnorrq.sign",
];

/// An instruction's name or a part of its operands, and what stands in for that.
const STAND_INS: [(&str, &str); 9] = [
    ("vpmadd52luq", "vfmadd231pd"),
    ("vpmadd52huq", "vfmadd231pd"),
    ("vinserti64x4", "vshufi64x2"),
    ("vinsertf64x4", "vshufi64x2"),
    ("vbroadcasti64x4", "vmovdqu64"),
    ("vbroadcastf64x4", "vmovdqu64"),
    ("zmm", "ymm"),
    ("1to8", "1to4"),
    ("1to16", "1to8"),
];

/// Its cycles on a Zen 5, if it works on vector registers and is not a product or a plain move, which the model has right.
fn latency(instruction: &str) -> Option<u32> {
    let name = instruction.split_whitespace().next()?;
    let is = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    if !is(&["v"])
        || is(&["vpmadd", "vpmul", "vzero"])
        || is(&["vmov"]) && !instruction.contains('{')
        || instruction.contains('(')
    {
        return None;
    }
    let crosses_lanes = is(&["vperm", "vshufi", "vshuff", "vinsert", "vextract", "valign", "vpbroadcast"]);
    Some(if crosses_lanes { 4 + u32::from(instruction.contains("zmm")) } else { 2 })
}

fn stand_in(instruction: &str) -> String {
    // No instruction takes 256 bits out of 256, and these few may as well stay.
    let stand_ins = STAND_INS.iter().filter(|_| !instruction.contains("vextract"));
    let replaced = stand_ins.fold(instruction.into(), |text: String, (real, other)| text.replace(real, other));
    // With no number, the comment restores the model's own latency.
    format!(
        "# LLVM-MCA-LATENCY {}\n{replaced}",
        latency(instruction).map_or(String::new(), |cycles| cycles.to_string())
    )
}

/// With latencies given, the time of `llvm-mca` grows as the square of the length. So this schedules pieces, and counts what
/// each adds to the instructions just before it, which are as many as the core can have in flight.
fn cycles(instructions: &[String]) -> Result<f64> {
    const PIECE: usize = 3000;
    const IN_FLIGHT: usize = 448;
    let of =
        |piece: &[String]| if piece.is_empty() { Ok(0.0) } else { mca::cycles("x86_64", CORE, &piece.join("\n"), 1) };
    let added = |start: usize| {
        let (before, end) = (start.saturating_sub(IN_FLIGHT), instructions.len().min(start + PIECE));
        Ok(of(&instructions[before..end])? - of(&instructions[before..start])?)
    };
    (0..instructions.len()).step_by(PIECE).map(added).sum()
}

pub fn print_table(calls: &[&str]) -> Result<()> {
    let probe = Tables::Default.probe("constant_time")?;
    println!("\nThousands of cycles per item on a Zen 5, by the kernels for a core of each width\n");
    println!("| Call | Half width | Full width | Ratio |\n|---|--:|--:|--:|");
    for call in calls {
        let estimate = |width| {
            let stretches = Command::new(&probe).args(["list-emulated", width, call]).read()?;
            let mut stretches = Vec::from_iter(stretches.lines());
            // A repeated string instruction is listed once for each byte.
            stretches.dedup();
            let listing = Listing::new(X86_64, usize::MAX, call, &stretches)?;
            per_item(call, cycles(&Vec::from_iter(listing.instructions().map(stand_in)))?)
        };
        let (half, full) = (estimate("half")?, estimate("full")?);
        println!("| `{call}` | {half:.1} | {full:.1} | {:.2} |", half / full);
    }
    Ok(())
}

#[test]
fn a_wide_instruction_becomes_a_narrow_one_with_its_own_latency() {
    assert_eq!(
        stand_in("vpmadd52luq (%rax){1to8}, %zmm1, %zmm2"),
        "# LLVM-MCA-LATENCY \nvfmadd231pd (%rax){1to4}, %ymm1, %ymm2"
    );
    assert_eq!(stand_in("vpermq $27, %zmm1, %zmm2"), "# LLVM-MCA-LATENCY 5\nvpermq $27, %ymm1, %ymm2");
    assert_eq!(
        ["vpaddq %ymm1, %ymm2, %ymm3", "vmovdqa64 %zmm1, %zmm2", "addq %rax, %rbx"].map(latency),
        [Some(2), None, None]
    );
}
