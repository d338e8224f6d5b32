//! Sets what the vector kernels take beside what the core's ports allow, and small batches beside single calls.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, OpKind, Register};

use crate::cargo::Tables;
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

/// Every core here starts two vector products in a cycle, and two sums of doubles.
const VECTOR_PRODUCTS: f64 = 2.0;
const FLOAT_SUMS: f64 = 2.0;

/// The rates in which cores differ, as operations started in a cycle.
struct Core {
    integer_products: f64,
    vector_operations: f64,
    instructions: f64,
    /// Whether sums of doubles take the multipliers' ports.
    sums_are_products: bool,
    /// On 512 bits, the operations that each of these counts as: a product of integers, arithmetic on doubles, and any at all.
    wide_costs: [f64; 3],
}

const ZEN_4: Core = Core {
    integer_products: 1.0,
    vector_operations: 4.0,
    instructions: 6.0,
    sums_are_products: false,
    wide_costs: [2.0; 3],
};
const ZEN_5: Core = Core { integer_products: 1.5, instructions: 8.0, wide_costs: [1.0; 3], ..ZEN_4 };
/// Of its three vector ports, two take 512 bits, and one of those IFMA.
const ICE_LAKE: Core = Core {
    integer_products: 1.0,
    vector_operations: 3.0,
    instructions: 5.0,
    sums_are_products: true,
    wide_costs: [2.0, 1.0, 1.5],
};

impl Core {
    fn current() -> Result<Self> {
        let listing = std::fs::read_to_string("/proc/cpuinfo").context("cannot tell which processor this is")?;
        let is_zen_5 = listing.lines().any(|line| line.starts_with("cpu family") && line.ends_with(": 26"));
        Ok(if listing.contains("GenuineIntel") {
            ICE_LAKE
        } else if is_zen_5 {
            ZEN_5
        } else {
            ZEN_4
        })
    }
}

/// Instructions, by the ports that they need.
#[derive(Debug, Default, PartialEq)]
struct Counts {
    vector_products: f64,
    float_sums: f64,
    /// Those too, but not moves, loads, stores or the clearing of a register.
    vector_operations: f64,
    integer_products: f64,
    all: f64,
}

impl Counts {
    /// A stretch of code is its bytes in hexadecimal.
    fn of<'a>(core: &Core, stretches: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (mut runs, mut counts) = (HashMap::<_, f64>::new(), Self::default());
        stretches.for_each(|digits| *runs.entry(digits).or_default() += 1.0);
        for (digits, runs) in runs {
            for instruction in Decoder::new(64, &hex::decode(digits)?, DecoderOptions::NONE) {
                let name = format!("{:?}", instruction.mnemonic());
                let is = |prefixes: &[&str]| f64::from(prefixes.iter().any(|prefix| name.starts_with(prefix)));
                let is_load = instruction.op1_kind() == OpKind::Memory && name.contains("broadcast");
                let clears = name.contains("xor") && instruction.op1_register() == instruction.op2_register();
                let is_wide = (Register::ZMM0..=Register::ZMM31).contains(&instruction.op0_register());
                let [integers, doubles, any] = core.wide_costs.map(|cost| if is_wide { cost * runs } else { runs });
                counts.vector_products +=
                    integers * is(&["Vpmul", "Vpmadd", "Vpdp"]) + doubles * is(&["Vfm", "Vfnm", "Vmul"]);
                counts.float_sums += doubles * is(&["Vadd", "Vsub"]);
                if !is_load && !clears {
                    counts.vector_operations += any * (is(&["V"]) - is(&["Vmov", "Vzero"]));
                }
                counts.integer_products += runs * is(&["Mul", "Imul"]);
                counts.all += runs;
            }
        }
        Ok(counts)
    }

    /// The cycles that the multipliers need, and those that the busiest arithmetic ports or dispatch do. The integer and
    /// the vector work are added, since a call does one and then the other.
    fn limits(&self, core: &Core) -> [f64; 2] {
        let (integer, products) =
            (self.integer_products / core.integer_products, self.vector_products / VECTOR_PRODUCTS);
        let sums = self.float_sums / FLOAT_SUMS;
        let arithmetic = if core.sums_are_products { products + sums } else { products.max(sums) };
        let ports = arithmetic.max(self.vector_operations / core.vector_operations);
        [integer + products, (integer + ports).max(self.all / core.instructions)]
    }
}

pub fn run() -> Result<()> {
    let tracer = Tables::Default.probe("constant_time")?;
    let present = Command::new(&tracer).arg("backends").read()?;
    let backends = Vec::from_iter(present.lines().filter(|name| ["avx2", "avx512", "ifma"].contains(name)));
    ensure!(!backends.is_empty(), "this task needs a processor with AVX2");
    kernels(&tracer, &backends)?;
    println!();
    small_batches(&backends)
}

fn print_row(first: &str, cells: impl Iterator<Item = Result<String>>) -> Result<()> {
    println!("| {first} | {} |", cells.collect::<Result<Vec<_>>>()?.join(" | "));
    Ok(())
}

fn kernels(tracer: &Path, backends: &[&str]) -> Result<()> {
    let core = &Core::current()?;
    let systems = SYSTEMS.map(|system| (system, &CALLS[..])).into_iter().chain(OTHER_SYSTEMS);
    let names =
        Vec::from_iter(systems.flat_map(|(system, calls)| calls.iter().map(move |call| format!("{system}.{call}"))));
    // Timed together, each call has many seconds in which to find the machine quiet.
    let cycles = backends.iter().map(|backend| measure(backend, &names)).collect::<Result<Vec<_>>>()?;
    print_row("Call", backends.iter().map(|name| Ok(format!("`{name}`: limits | Measured | Over the limits"))))?;
    println!("|---|{}", "--:|".repeat(3 * backends.len()));
    for name in &names {
        let (call, items) = name.split_once('/').unwrap_or((name, "1"));
        let cells = |(backend, cycles): (&&str, &HashMap<String, f64>)| {
            let listing = Command::new(tracer).args(["list", backend, name]).read()?;
            let scale = 1e3 * items.parse::<f64>()?;
            let [multipliers, all] = Counts::of(core, listing.lines())?.limits(core).map(|cycles| cycles / scale);
            let measured = cycles[name] / scale;
            let (first, second) = (measured / multipliers, measured / all);
            Ok(format!("{multipliers:.1} / {all:.1} | {measured:.1} | {first:.2} / {second:.2}"))
        };
        print_row(&format!("`{call}`"), backends.iter().zip(&cycles).map(cells))?;
    }
    Ok(())
}

fn small_batches(backends: &[&str]) -> Result<()> {
    print_row("System", backends.iter().map(|name| Ok(format!("`{name}`"))))?;
    println!("|---|{}", "--:|".repeat(backends.len()));
    for system in SYSTEMS {
        let dearest = |backend, call| {
            let batches = (2..=16).map(|items| format!("{system}.{call}_batch/{items}"));
            let names = Vec::from_iter([format!("{system}.{call}")].into_iter().chain(batches));
            let cycles = measure(backend, &names)?;
            let ratios =
                (1..).zip(&names).skip(1).map(|(n, name)| (cycles[name] / f64::from(n) / cycles[&names[0]], n));
            let (ratio, items) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).context("there are batches")?;
            anyhow::Ok(format!("{ratio:.2} at {items}"))
        };
        let cells = |backend| Ok(format!("{} / {}", dearest(backend, "public")?, dearest(backend, "agree")?));
        print_row(system, backends.iter().copied().map(cells))?;
    }
    Ok(())
}

#[test]
fn instructions_are_counted_by_their_ports() {
    // vfmadd231pd twice, vaddpd, vmovapd, vbroadcastsd from memory, mulx and add.
    let code = ["c4e2f5b8c2", "c4e2f5b8c2", "c5f558c2", "c5fd28c1", "c4e27d1907", "c4e2f3f6c3", "4801d8"];
    let counts = Counts::of(&ZEN_4, code.into_iter()).unwrap();
    assert_eq!(
        counts,
        Counts { vector_products: 2.0, float_sums: 1.0, vector_operations: 3.0, integer_products: 1.0, all: 7.0 }
    );
    assert_eq!(counts.limits(&ZEN_4), [2.0, 2.0]);
    assert_eq!(Counts::of(&ZEN_4, ["c5f558c2"; 6].into_iter()).unwrap().limits(&ZEN_4), [0.0, 3.0]);
    assert_eq!(counts.limits(&ICE_LAKE), [2.0, 2.5]);
    // One stretch: vpxor of a register with itself, and vpmadd52luq on 512 bits.
    for (core, vector_products, vector_operations) in [(ZEN_4, 2.0, 2.0), (ZEN_5, 1.0, 1.0), (ICE_LAKE, 2.0, 1.5)] {
        let wide = Counts::of(&core, ["c5f9efc062f2f548b4c2"].into_iter()).unwrap();
        assert_eq!(wide, Counts { vector_products, vector_operations, all: 2.0, ..Counts::default() });
    }
}
