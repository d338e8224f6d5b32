//! Sets what the AVX2 kernels take beside what the core's ports allow, and small batches beside single calls.

use std::collections::HashMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, OpKind};

use crate::cargo::Tables;
use crate::cross::trace_plugin;
use crate::estimate::SYSTEMS;
use crate::process::Run;

/// The probe's name for each call, and its number of items.
const CALLS: [(&str, f64); 4] = [("public", 1.0), ("agree", 1.0), ("public_batch/32", 32.0), ("agree_batch/32", 32.0)];

/// Operations that a Zen 3 starts in a cycle.
const VECTOR_PRODUCTS: f64 = 2.0;
const VECTOR_OPERATIONS: f64 = 4.0;
const INTEGER_PRODUCTS: f64 = 1.0;

/// Instructions, by the ports that they need.
#[derive(Debug, Default, PartialEq)]
struct Counts {
    vector_products: f64,
    /// Products too, but not moves, loads or stores.
    vector_operations: f64,
    integer_products: f64,
}

impl Counts {
    /// An instruction is its bytes in hexadecimal.
    fn of<'a>(instructions: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (mut runs, mut counts) = (HashMap::<_, f64>::new(), Self::default());
        instructions.for_each(|digits| *runs.entry(digits).or_default() += 1.0);
        for (digits, runs) in runs {
            let instruction = Decoder::new(64, &hex::decode(digits)?, DecoderOptions::NONE).decode();
            let name = format!("{:?}", instruction.mnemonic());
            let is = |prefixes: &[&str]| f64::from(prefixes.iter().any(|prefix| name.starts_with(prefix)));
            let is_load = instruction.op1_kind() == OpKind::Memory && name.contains("broadcast");
            counts.vector_products += runs * is(&["Vfm", "Vfnm", "Vmul", "Vpmul"]);
            counts.vector_operations += runs * (is(&["V"]) - is(&["Vmov", "Vzero"]) - f64::from(is_load));
            counts.integer_products += runs * is(&["Mul", "Imul"]);
        }
        Ok(counts)
    }

    /// The cycles that the multipliers need, and then all arithmetic ports. The integer and the vector work are added,
    /// since a call does one and then the other.
    fn limits(&self) -> [f64; 2] {
        let (integer, products) = (self.integer_products / INTEGER_PRODUCTS, self.vector_products / VECTOR_PRODUCTS);
        [integer + products, integer + products.max(self.vector_operations / VECTOR_OPERATIONS)]
    }
}

/// The cycles of each named call, timed in turns.
fn measure(names: &[String]) -> Result<HashMap<String, f64>> {
    let mut timed = Command::new(Tables::Default.build("probes")?.join("timed"));
    let lines = timed.args(names).env("CURVET_BACKEND", "avx2").read()?;
    let entry = |line: &str| line.split_once(' ').and_then(|(name, cycles)| Some((name.into(), cycles.parse().ok()?)));
    let cycles: HashMap<_, _> = lines.lines().filter_map(entry).collect();
    ensure!(cycles.len() == names.len(), "the probe lacks a call");
    Ok(cycles)
}

pub fn run() -> Result<()> {
    #[cfg(target_arch = "x86_64")]
    ensure!(is_x86_feature_detected!("avx2"), "this task needs a processor with AVX2");
    let (emulated, plugin) = (Tables::Default.build("probes")?.join("emulated"), trace_plugin()?);
    println!("| 1000 cycles an item | Multipliers | All ports | Measured | Over all ports |\n|---|--:|--:|--:|--:|");
    for system in SYSTEMS {
        let names = CALLS.map(|(call, _)| format!("{system}.{call}"));
        let measured = measure(&names)?;
        for (name, (call, items)) in names.iter().zip(CALLS) {
            let mut qemu = Command::new("qemu-x86_64");
            qemu.args(["-cpu", "max", "-plugin"]).args([&plugin, &emulated]).args(["once", "avx2", name]);
            let listing = qemu.env("TRACE_INSTRUCTIONS", "").read()?;
            let [multipliers, ports] = Counts::of(listing.split_whitespace().skip(2))?.limits();
            let cells = [multipliers, ports, measured[name]].map(|cycles| format!("{:.1}", cycles / items / 1e3));
            let call = call.split('/').next().context("a call has a name")?;
            println!("| {system} `{call}` | {} | {:.2}× |", cells.join(" | "), measured[name] / ports);
        }
    }

    println!("\n| Dearest batch of 2 to 16, over single calls | `public_batch` | `agree_batch` |\n|---|--:|--:|");
    for system in SYSTEMS {
        let dearest = |call| {
            let batches = (2..=16).map(|items| format!("{system}.{call}_batch/{items}"));
            let names = Vec::from_iter([format!("{system}.{call}")].into_iter().chain(batches));
            let cycles = measure(&names)?;
            let ratios =
                (1..).zip(&names).skip(1).map(|(n, name)| (cycles[name] / f64::from(n) / cycles[&names[0]], n));
            let (ratio, items) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).context("there are batches")?;
            anyhow::Ok(format!("{ratio:.2}×, at {items}"))
        };
        println!("| {system} | {} | {} |", dearest("public")?, dearest("agree")?);
    }
    Ok(())
}

#[test]
fn instructions_are_counted_by_their_ports() {
    // vfmadd231pd twice, vaddpd, vmovapd, vbroadcastsd from memory, mulx and add.
    let code = ["c4e2f5b8c2", "c4e2f5b8c2", "c5f558c2", "c5fd28c1", "c4e27d1907", "c4e2f3f6c3", "4801d8"];
    let counts = Counts::of(code.into_iter()).unwrap();
    assert_eq!(counts, Counts { vector_products: 2.0, vector_operations: 3.0, integer_products: 1.0 });
    assert_eq!(counts.limits(), [2.0, 2.0]);
}
