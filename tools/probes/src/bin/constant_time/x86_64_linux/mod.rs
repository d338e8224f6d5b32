//! Puts one back end's operations to one method, after the method has shown that it catches leaks.

mod poison;
mod stepper;
mod stretch;
mod trace;

use std::{env, process::ExitCode};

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
            operations_named(std::slice::from_ref(name)).iter_mut().for_each(trace::list);
            return ExitCode::SUCCESS;
        }
        [method, backend, prefixes @ ..] => (method.as_str(), backend, prefixes),
        _ => panic!("usage: constant_time poison|trace|single-step BACKEND [PREFIX...]"),
    };
    let mut leaks = vec![planted::branch(), planted::look_up()];
    let is_trace = method != "poison";
    if is_trace {
        leaks.push(planted::division());
    }
    let method: Method = match method {
        "poison" => poison::check,
        "trace" => |operation| trace::check(operation, Stride::Stretch),
        "single-step" => |operation| trace::check(operation, Stride::Instruction),
        _ => panic!("no method is named {method}"),
    };
    let backend = select(backend);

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
    assert!(!chosen.is_empty(), "no operation's name starts with {}", prefixes.join(" or "));
    for mut operation in chosen {
        let outcome = method(&mut operation).map_err(|(Finding::Leak(why) | Finding::Blind(why))| why);
        report(&operation.name, outcome);
    }
    ExitCode::from(u8::from(!passed))
}

fn select(name: &str) -> Backend {
    let backend = backends().into_iter().find(|known| known.name == name).expect("that back end cannot run here");
    backend.select();
    backend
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
    let is_on_pairing_curve = name.starts_with("bls") || name.starts_with("bn254");
    let is_on_a_lattice = ["sntrup", "mlkem", "xwing"].iter().any(|system| name.starts_with(system));
    let is_long = is_on_pairing_curve || backend == "adx" && is_on_a_lattice;
    let is_named = prefixes.iter().any(|prefix| !prefix.starts_with('.'));
    !is_long || is_named || prefixes.is_empty() && enough.contains(&name)
}
