//! The table of `tools/multipliers`: times for the back ends that run here, and estimates for the others.

use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{add_rustflags, build_assembly, cargo};
use crate::cross::AARCH64;
use crate::estimate::listing::{A64, Listing, SAMPLE};
use crate::mca::{ARM_CORES, Core, cycles};
use crate::process::Run;

const CHECK: &str = "run --quiet --package multipliers";
const FIELDS: [&str; 2] = ["curve41417", "x448"];
const METHODS: [&str; 3] = ["schoolbook", "karatsuba", "variant"];
/// For the back ends that this processor may lack.
const X86_CORES: [(&str, Core); 4] = [
    ("adx", ("Zen 3", "znver3")),
    ("avx2", ("Zen 3", "znver3")),
    ("avx512", ("Skylake", "skylake-avx512")),
    ("ifma", ("Ice Lake", "icelake-server")),
];

struct Entry<'a> {
    name: &'a str,
    lanes: f64,
    nanoseconds: Option<f64>,
}

fn entries(report: &str) -> Result<Vec<Entry<'_>>> {
    let entry = |line| {
        let mut words = str::split(line, ' ');
        Some(Entry { name: words.next()?, lanes: words.next()?.parse().ok()?, nanoseconds: words.next()?.parse().ok() })
    };
    report.lines().map(entry).collect::<Option<_>>().context("the contest's report is malformed")
}

pub fn run() -> Result<()> {
    let (build, contest) =
        ("build --quiet --release --package multipliers --lib", "run --quiet --release --package multipliers");
    let assembly = |mut build: Command| {
        anyhow::Ok(build_assembly(add_rustflags(&mut build, "--emit=asm"), &["multipliers".into()])?.concat())
    };
    let (x86, arm) = (assembly(cargo(build))?, assembly(AARCH64.cargo(build))?);
    // A debug build checks the answers.
    for mut check in [cargo(CHECK), AARCH64.cargo(CHECK)] {
        check.run()?;
    }
    let (arm_report, x86_report) = (AARCH64.cargo(contest).read()?, cargo(contest).read()?);
    let (arm_entries, x86_entries) = (entries(&arm_report)?, entries(&x86_report)?);

    println!("Each cell: {}\n\n| Back end | Unit | {} |\n|---|---|--:|--:|", METHODS.join(" / "), FIELDS.join(" | "));
    for backend in ["portable", "adx", "avx2", "avx512", "ifma"] {
        let is_timed = x86_entries.iter().any(|entry| entry.name.starts_with(backend) && entry.nanoseconds.is_some());
        match X86_CORES.iter().find(|(name, _)| *name == backend && !is_timed) {
            Some(&(_, core)) => estimated_row(backend, &x86_entries, ("x86_64", core), &x86)?,
            None => row(backend, "ns", &x86_entries, |entry| entry.nanoseconds.context("it was not timed"))?,
        }
    }
    for backend in AARCH64.backends {
        ARM_CORES.into_iter().try_for_each(|core| estimated_row(backend, &arm_entries, ("aarch64", core), &arm))?;
    }
    ring_table(&x86_entries)
}

fn ring_table(timed: &[Entry]) -> Result<()> {
    println!("\nEach cell: Toom / transform\n\n| Back end | Unit | sntrup739 | sntrup761 |\n|---|---|--:|--:|");
    let print_row = |backend: &str, unit: &str, cost: &dyn Fn(String) -> Option<f64>| {
        let cell = |ring| ["toom", "transform"].map(|method| cost(format!("{backend}_sntrup{ring}_{method}")));
        let [[a, b], [c, d]] = [739, 761]
            .map(|ring| cell(ring).map(|cost| cost.map_or("–".into(), |cost| format!("{:.1}", cost / 1e3))));
        println!("| `{backend}` | {unit} | {a} / {b} | {c} / {d} |");
    };
    for backend in ["portable", "avx2", "avx512"] {
        print_row(backend, "µs", &|name| timed.iter().find(|entry| entry.name == name)?.nanoseconds);
    }
    let listings = Listing::of_each_call(A64, SAMPLE, AARCH64.traced("multipliers", "time_multipliers")?.arg("trace"))?;
    for backend in AARCH64.backends {
        for core in ARM_CORES {
            let cost = |name| listings.iter().find(|listing| listing.name == name)?.cycles(core).ok();
            print_row(backend, &format!("1000 cycles, {} (estimate)", core.0), &cost);
        }
    }
    Ok(())
}

fn estimated_row(backend: &str, entries: &[Entry], (architecture, core): (&str, Core), assembly: &str) -> Result<()> {
    row(backend, &format!("cycles, {} (estimate)", core.0), entries, |entry| {
        let (_, from_label) = assembly.split_once(&format!("\n{}:\n", entry.name)).context("a function is missing")?;
        let body = from_label.lines().map(str::trim).take_while(|line| !line.starts_with("ret"));
        let body = Vec::from_iter(body.filter(|line| !line.starts_with(".cfi") && *line != "vzeroupper")).join("\n");
        Ok(cycles(architecture, core, &body, 20)? / entry.lanes)
    })
}

fn row(backend: &str, unit: &str, entries: &[Entry], cost: impl Fn(&Entry) -> Result<f64>) -> Result<()> {
    let mut line = format!("| `{backend}` | {unit} |");
    for field in FIELDS {
        let find = |method| entries.iter().find(|entry| entry.name == format!("{backend}_{field}_{method}"));
        let costs = METHODS.into_iter().filter_map(find).map(|entry| Ok(format!("{:.1}", cost(entry)?)));
        line += &format!(" {} |", costs.collect::<Result<Vec<_>>>()?.join(" / "));
    }
    println!("{line}");
    Ok(())
}
