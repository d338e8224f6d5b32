//! curvet beside AWS-LC, through the same model, so that both sides share its errors.

use std::thread;

use anyhow::Result;

use super::listing::{A64, Listing};
use super::{as_chosen_for, cost, emulated_as, named};
use crate::cargo::{build_artifact, target_dir};
use crate::cross::AARCH64;
use crate::mca::{ARM_CORES, Core};

/// Every call but the batch has fewer instructions, and so is scheduled whole.
const WHOLE: usize = 640_000;

/// Each of curvet's calls, and the one that does its work in AWS-LC, which has no batches.
pub const CALLS: [(&str, &str); 9] = [
    ("x25519.public", "x25519.public"),
    ("x25519.agree", "x25519.agree"),
    ("x25519.exchange", "x25519.exchange"),
    ("x25519.agree_batch/12", "x25519.agree"),
    ("ed25519.public", "ed25519.public"),
    ("ed25519.sign", "ed25519.sign"),
    ("ed25519.verify", "ed25519.verify"),
    ("mlkem768.client", "mlkem768.client"),
    ("mlkem768.server", "mlkem768.server"),
];

fn aws_lc_as_chosen_for(core: Core, names: &[String]) -> Result<Vec<Listing>> {
    let mut build =
        AARCH64.cargo("build --quiet --release --manifest-path tools/bench/Cargo.toml --package aws-lc-calls");
    build.env("CARGO_TARGET_DIR", target_dir()?.join("bench"));
    let mut program = AARCH64.under_plugin(&build_artifact(&mut build, "aws-lc-calls", "aws-lc-calls")?)?;
    Listing::of_each_call(A64, WHOLE, program.env("QEMU_CPU", emulated_as(core)).arg(core.1).args(names))
}

/// One side's costs on a core: of the kernels that it chooses there, and of the best that it has.
struct Costs {
    chosen: f64,
    best: f64,
}

impl Costs {
    /// `variants` has the listings of the kernels for each of [`ARM_CORES`].
    fn new(variants: &[Vec<Listing>], name: &str, core: usize) -> Result<Self> {
        let own = named(&variants[core], name)?;
        let chosen = cost(own, ARM_CORES[core])?;
        let mut best = chosen;
        // The first core lacks instructions that the others' kernels use.
        for listings in variants.iter().filter(|_| core > 0) {
            let other = named(listings, name)?;
            if !other.is_like(own) {
                best = best.min(cost(other, ARM_CORES[core])?);
            }
        }
        Ok(Self { chosen, best })
    }

    fn cell(&self) -> String {
        let Self { chosen, best } = self;
        if *chosen < 1.01 * best { format!("{best:.1}") } else { format!("{best:.1} ({chosen:.1})") }
    }
}

pub fn print_table(calls: &[(&str, &str)]) -> Result<()> {
    let (ours, theirs): (Vec<_>, Vec<_>) = calls.iter().map(|&(ours, theirs)| (ours.into(), theirs.into())).unzip();
    let own_variants =
        ARM_CORES.into_iter().map(|core| as_chosen_for(core, WHOLE, &ours)).collect::<Result<Vec<_>>>()?;
    let rival_variants =
        ARM_CORES.into_iter().map(|core| aws_lc_as_chosen_for(core, &theirs)).collect::<Result<Vec<_>>>()?;

    println!(
        "Thousands of cycles per item, by each side's best kernels. In brackets, by others that it chooses there.\n"
    );
    let headings = ARM_CORES.map(|core| format!("{}: curvet | AWS-LC | Ratio", core.0));
    println!("| Call | {} |\n|---|{}", headings.join(" | "), "--:|".repeat(3 * ARM_CORES.len()));
    for (ours, theirs) in calls {
        let mut row = format!("| `{}` |", ours.trim_end_matches("/12"));
        for core in 0..ARM_CORES.len() {
            let (own, rival) = thread::scope(|scope| {
                let rival = scope.spawn(|| Costs::new(&rival_variants, theirs, core));
                anyhow::Ok((Costs::new(&own_variants, ours, core)?, rival.join().expect("it does not panic")?))
            })?;
            row += &format!(" {} | {} | {:.2} |", own.cell(), rival.cell(), rival.best / own.best);
        }
        println!("{row}");
    }
    Ok(())
}
