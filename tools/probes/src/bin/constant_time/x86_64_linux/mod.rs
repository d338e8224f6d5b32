//! Puts one back end's operations to one method, after the method has shown that it catches leaks.

mod avx512;
mod poison;
mod registers;
mod stepper;
mod stretch;
mod trace;

use std::{env, process::ExitCode};

use arith::cpu::{at_other_width, force_traits};
use probes::{Backend, Operation, backends, keyfiles, operations, operations_named, planted};
use stepper::Stride;

#[global_allocator]
static ALLOCATOR: probes::arena::Allocator = probes::arena::Allocator;

/// What a method holds against an operation.
pub enum Finding {
    /// Something observable depends on the secret.
    Leak(String),
    /// The method could not tell.
    Blind(String),
}

/// A method returns a few words on what it saw, or its finding.
type Method = fn(&mut Operation) -> Result<String, Finding>;

pub fn main() -> ExitCode {
    planted::link_static_faults();
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (method, backend, prefixes) = match &arguments[..] {
        [list] if list == "backends" => {
            backends().iter().for_each(|backend| println!("{}", backend.name));
            return ExitCode::SUCCESS;
        }
        [list, backend, name] if list == "list" => {
            select(backend);
            operations_named(std::slice::from_ref(name)).iter_mut().for_each(|call| trace::list(call, Stride::Stretch));
            return ExitCode::SUCCESS;
        }
        [list, width, name] if list == "list-emulated" => {
            select("avx2");
            force_traits(false, width == "full");
            operations_named(std::slice::from_ref(name))
                .iter_mut()
                .for_each(|call| trace::list(call, Stride::Emulating));
            return ExitCode::SUCCESS;
        }
        [method, backend, prefixes @ ..] => (method.as_str(), backend, prefixes),
        _ => panic!("usage: constant_time poison|trace|single-step|emulate BACKEND [PREFIX...]"),
    };
    let mut leaks = vec![planted::branch(), planted::look_up()];
    let (is_trace, is_emulated) = (method != "poison", method == "emulate");
    assert!(!is_emulated || backend == "ifma", "only the back end ifma can be emulated");
    if is_trace {
        leaks.push(planted::division());
    }
    let method: Method = match method {
        "poison" => poison::check,
        "trace" => |operation| trace::check(operation, Stride::Stretch),
        "single-step" => |operation| trace::check(operation, Stride::Instruction),
        "emulate" => |operation| trace::check(operation, Stride::Emulating),
        _ => panic!("no method is named {method}"),
    };
    select(if is_emulated { "avx2" } else { backend });
    let backend = Backend::named(backend);

    let mut passed = true;
    let mut report = |name: &str, outcome: Result<String, String>| {
        passed &= outcome.is_ok();
        println!("{name:36} {}", outcome.unwrap_or_else(|why| format!("FAILED: {why}")));
    };
    for mut leak in leaks {
        let outcome = match method(&mut leak) {
            Err(Finding::Leak(_)) => Ok("caught".into()),
            _ => Err("the planted leak went unnoticed".into()),
        };
        report(&leak.name, outcome);
    }
    let mut chosen = operations(backend.lanes);
    // The key files' code is the same on every back end, so one trace of it is enough.
    if !is_trace || backend.name == "adx" || !prefixes.is_empty() {
        chosen.extend(keyfiles::operations(is_trace));
    }
    chosen.retain(|operation| {
        operation.is_among(prefixes) && (!is_trace || is_worth_a_trace(&operation.name, backend.name, prefixes))
    });
    chosen.retain(|operation| !is_emulated || is_worth_emulating(&operation.name, prefixes));
    assert!(!chosen.is_empty(), "no operation's name starts with {}", prefixes.join(" or "));
    for mut operation in chosen {
        let why = |(Finding::Leak(why) | Finding::Blind(why))| why;
        let outcome = method(&mut operation);
        report(&operation.name, outcome.map_err(why));
        if backend.name == "ifma" && depends_on_width(&operation.name) {
            let outcome = at_other_width(|| method(&mut operation));
            report(&format!("{} at the other width", operation.name), outcome.map_err(why));
        }
    }
    ExitCode::from(u8::from(!passed))
}

fn select(name: &str) {
    backends().into_iter().find(|known| known.name == name).expect("that back end cannot run here").select();
}

fn is_on_a_pairing_curve(name: &str) -> bool {
    name.starts_with("bls") || name.starts_with("bn254")
}

fn is_on_a_lattice(name: &str) -> bool {
    ["sntrup", "mlkem", "xwing"].iter().any(|system| name.starts_with(system))
}

/// Whether it is one of the calls that between them reach the curves' kernels for a core of either width. Of the batches, only
/// those modulo 2^255 - 19 differ.
fn depends_on_width(name: &str) -> bool {
    let is_single = [".public", ".agree", ".sign"].iter().any(|call| name.ends_with(call));
    let is_batch_of_25519 = name.contains("25519.") && name.ends_with("/9");
    (is_single || is_batch_of_25519) && !is_on_a_pairing_curve(name) && !is_on_a_lattice(name)
}

/// The emulator lacks the lattices' instructions. It is slow, so unless calls are named it takes only one for each kernel of the
/// curves that have no pairing.
fn is_worth_emulating(name: &str, prefixes: &[String]) -> bool {
    let is_short_batch = name.ends_with("_batch/9") && !is_on_a_pairing_curve(name);
    !is_on_a_lattice(name) && (!prefixes.is_empty() || depends_on_width(name) || is_short_batch)
}

/// To trace every call on the pairing curves would take ten minutes. Valgrind has seen all of their code but what a
/// back end replaces, so unless a system is named, a trace takes only the calls that between them reach that.
///
/// Likewise for the KEMs on `adx`, which run `portable`'s code but for X25519, Keccak and the hashes' and ciphers' own.
fn is_worth_a_trace(name: &str, backend: &str, prefixes: &[String]) -> bool {
    let enough: &[&str] = match backend {
        "adx" => &[
            "bls12381.public",
            "bls12381.sign",
            "blsbn254.public",
            "blsbn254.sign",
            "sntrup761x25519.exchange",
            "xwing.hpke_chacha20-poly1305",
        ],
        "ifma" => &["bls12381.sign", "blsbn254.sign", "bn254.pair"],
        _ => &[],
    };
    let is_long = is_on_a_pairing_curve(name) || backend == "adx" && is_on_a_lattice(name);
    let is_named = prefixes.iter().any(|prefix| !prefix.starts_with('.'));
    !is_long || is_named || prefixes.is_empty() && enough.contains(&name)
}
