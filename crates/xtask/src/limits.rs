//! Sets what the AVX2 kernels take beside what the core's ports allow, and small batches beside single calls.

use std::collections::HashMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, OpKind};

use crate::cargo::Tables;
use crate::cross::trace_plugin;
use crate::cycles::measure;
use crate::estimate::SYSTEMS;
use crate::process::Run;

/// The probe's names for the calls of key agreement. A batch's ends in its number of items.
const CALLS: [&str; 4] = ["public", "agree", "public_batch/32", "agree_batch/32"];
const OTHER_SYSTEMS: [(&str, &[&str]); 5] = [
    ("sntrup761", &["generate", "exchange"]),
    ("ed25519", &["sign", "verify"]),
    ("schnorrq", &["sign", "verify"]),
    ("bls12381", &["sign", "verify"]),
    ("blsbn254", &["sign", "verify"]),
];

/// Operations that a Zen 3 starts in a cycle.
const VECTOR_PRODUCTS: f64 = 2.0;
const FLOAT_SUMS: f64 = 2.0;
const VECTOR_OPERATIONS: f64 = 4.0;
const INTEGER_PRODUCTS: f64 = 1.0;
const INSTRUCTIONS: f64 = 6.0;

/// Instructions, by the ports that they need.
#[derive(Debug, Default, PartialEq)]
struct Counts {
    vector_products: f64,
    float_sums: f64,
    /// Those too, but not moves, loads or stores.
    vector_operations: f64,
    integer_products: f64,
    all: f64,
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
            counts.vector_products += runs * is(&["Vfm", "Vfnm", "Vmul", "Vpmul", "Vpmadd"]);
            counts.float_sums += runs * is(&["Vadd", "Vsub"]);
            counts.vector_operations += runs * (is(&["V"]) - is(&["Vmov", "Vzero"]) - f64::from(is_load));
            counts.integer_products += runs * is(&["Mul", "Imul"]);
            counts.all += runs;
        }
        Ok(counts)
    }

    /// The cycles that the multipliers need, then all arithmetic ports, then dispatch. The integer and the vector work
    /// are added, since a call does one and then the other.
    fn limits(&self) -> [f64; 3] {
        let (integer, products) = (self.integer_products / INTEGER_PRODUCTS, self.vector_products / VECTOR_PRODUCTS);
        let ports = products.max(self.float_sums / FLOAT_SUMS).max(self.vector_operations / VECTOR_OPERATIONS);
        [integer + products, integer + ports, self.all / INSTRUCTIONS]
    }
}

pub fn run() -> Result<()> {
    #[cfg(target_arch = "x86_64")]
    ensure!(is_x86_feature_detected!("avx2"), "this task needs a processor with AVX2");
    kernels()?;
    println!();
    small_batches()
}

fn kernels() -> Result<()> {
    let (emulated, plugin) = (Tables::Default.build("probes")?.join("emulated"), trace_plugin()?);
    println!(
        "| 1000 cycles an item | Multipliers | All ports | Dispatch | Measured | Over multipliers | Over the largest |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (system, calls) in SYSTEMS.map(|system| (system, &CALLS[..])).into_iter().chain(OTHER_SYSTEMS) {
        let names = Vec::from_iter(calls.iter().map(|call| format!("{system}.{call}")));
        let cycles = measure("avx2", &names)?;
        for (name, call) in names.iter().zip(calls) {
            let mut qemu = Command::new("qemu-x86_64");
            qemu.args(["-cpu", "max", "-plugin"]).args([&plugin, &emulated]).args(["once", "avx2", name]);
            let listing = qemu.env("TRACE_INSTRUCTIONS", "").read()?;
            let [multipliers, ports, dispatch] = Counts::of(listing.split_whitespace().skip(2))?.limits();
            let ((call, items), measured) = (call.split_once('/').unwrap_or((call, "1")), cycles[name]);
            let scale = 1e3 * items.parse::<f64>()?;
            let cells = [multipliers, ports, dispatch, measured].map(|cycles| format!("{:.1}", cycles / scale));
            let ratios = [multipliers, ports.max(dispatch)].map(|limit| format!("{:.2}×", measured / limit));
            println!("| {system} `{call}` | {} | {} |", cells.join(" | "), ratios.join(" | "));
        }
    }
    Ok(())
}

fn small_batches() -> Result<()> {
    println!("| Dearest batch of 2 to 16, over single calls | `public_batch` | `agree_batch` |\n|---|--:|--:|");
    for system in SYSTEMS {
        let dearest = |call| {
            let batches = (2..=16).map(|items| format!("{system}.{call}_batch/{items}"));
            let names = Vec::from_iter([format!("{system}.{call}")].into_iter().chain(batches));
            let cycles = measure("avx2", &names)?;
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
    assert_eq!(
        counts,
        Counts { vector_products: 2.0, float_sums: 1.0, vector_operations: 3.0, integer_products: 1.0, all: 7.0 }
    );
    assert_eq!(counts.limits(), [2.0, 2.0, 7.0 / 6.0]);
    assert_eq!(Counts::of(["c5f558c2"; 6].into_iter()).unwrap().limits(), [0.0, 3.0, 1.0]);
}
