//! Proves the kernels right for all inputs. `docs/proofs.md` says how, and what the proofs leave out; `cargo xtask prove` runs this.

mod algebra;
mod assembly;
mod faults;
mod ir;
mod machine;
mod proofs;
mod report;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use proofs::{Build, Plan};
use report::{Check, Report};

#[derive(Parser)]
enum Task {
    /// Runs the proofs, and then tries them on the planted faults
    Prove {
        /// It has a file for each target, which lists that build's files of IR. Those with the faults end in `.planted`.
        lists: PathBuf,
        /// Runs only the checks whose names contain one of these
        only: Vec<String>,
    },
    /// Plants the faults in a copy of the repository
    Plant {
        copy: PathBuf,
        /// Plants only those that no ordinary test finds
        #[arg(long)]
        rare: bool,
    },
}

const TARGETS: [&str; 3] = ["x86_64", "aarch64", "armv7"];
/// The whole run takes about a minute on two cores.
const TIME_LIMIT: Duration = Duration::from_secs(600);

fn files(list: &Path) -> Result<Vec<PathBuf>> {
    let text = std::fs::read_to_string(list).with_context(|| format!("cannot read {}", list.display()))?;
    Ok(text.lines().map(PathBuf::from).collect())
}

fn prove(lists: &Path, only: &[String]) -> Result<bool> {
    let load = |target: &str| Build::load(&files(&lists.join(target))?, &lists.join(format!("{target}.assembly")));
    let builds = TARGETS.into_iter().map(load).collect::<Result<Vec<_>>>()?;
    let plans = Vec::from_iter(builds.iter().map(Plan::of));
    let targets = || TARGETS.into_iter().zip(&builds).zip(&plans);
    let mut report = Report::new(only);

    let proofs = targets().flat_map(|((target, build), plan)| {
        plan.proofs.iter().map(move |proof| Check::new(format!("{target}: {}", proof.name), move || (proof.run)(build)))
    });
    report.run("proofs", proofs);

    let blocks = || {
        targets()
            .flat_map(|((target, build), _)| (0..build.blocks.all.len()).map(move |number| (target, build, number)))
    };
    let name = |target, build: &Build, number: usize| {
        format!("{target}: block {number} of assembly, in {}", build.blocks.all[number].place)
    };
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        blocks().partition(|(_, build, number)| build.blocks.all[*number].can_run_here());
    let comparisons = here.into_iter().map(|(target, build, number)| {
        Check::new(name(target, build, number), move || build.blocks.compare_with_processor(number))
    });
    report.run("blocks of assembly that the interpreter runs as the processor does", comparisons);
    for (target, build, number) in elsewhere {
        println!("not compared, since this processor lacks its instructions: {}", name(target, build, number));
    }

    if only.is_empty() {
        let unproved = blocks().filter(|(_, build, number)| !build.blocks.all[*number].was_run());
        let unproved = Vec::from_iter(unproved.map(|(target, build, number)| name(target, build, number)));
        let unmatched =
            plans.iter().map(|plan| plan.unmatched.clone()).reduce(|a, b| &a & &b).unwrap_or_else(BTreeSet::new);
        let coverage = [
            ("some proof runs each block of assembly", unproved),
            ("each kind of proof has a subject", Vec::from_iter(unmatched)),
        ];
        let is_empty = |missing: &[String]| {
            ensure!(missing.is_empty(), "not so: {}", missing.join("; "));
            Ok(())
        };
        report.run(
            "checks that nothing is left out",
            coverage.iter().map(|(name, missing)| Check::new(name.to_string(), move || is_empty(missing))),
        );
    }

    for ((target, build), plan) in targets() {
        let faults = Vec::from_iter(
            faults::FAULTS.iter().filter(|fault| fault.target == target && report.wants(&fault.title())),
        );
        let list = lists.join(format!("{target}.planted"));
        if !faults.is_empty() && (only.is_empty() || list.exists()) {
            let planted = &ir::Program::load(&files(&list)?)?;
            let trials = faults.into_iter().enumerate().map(|(number, fault)| {
                let folder = lists.join(format!("{target}.fault-{number}"));
                Check::new(fault.title(), move || fault.is_rejected(build, plan, planted, &folder))
            });
            report.run(&format!("planted faults rejected on {target}"), trials);
        }
    }
    Ok(report.finish())
}

fn main() -> ExitCode {
    std::thread::spawn(|| {
        std::thread::sleep(TIME_LIMIT);
        eprintln!("error: the proofs are out of time");
        std::process::exit(1);
    });
    let outcome = match Task::parse() {
        Task::Prove { lists, only } => prove(&lists, &only),
        Task::Plant { copy, rare } => faults::plant(&copy, rare).map(|()| true),
    };
    let has_passed = outcome.inspect_err(|error| eprintln!("error: {error:#}")).unwrap_or(false);
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
