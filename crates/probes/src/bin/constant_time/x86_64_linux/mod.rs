//! Puts one back end's operations to one method, after the method has shown that it catches leaks.

mod poison;
mod stepper;
mod stretch;
mod trace;

use std::{env, process::ExitCode};

use probes::{Operation, backends, operations, planted};
use stepper::Stride;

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
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (method, backend, prefixes) = match &arguments[..] {
        [list] if list == "backends" => {
            backends().iter().for_each(|backend| println!("{}", backend.name));
            return ExitCode::SUCCESS;
        }
        [method, backend, prefixes @ ..] => (method.as_str(), backend, prefixes),
        _ => panic!("usage: constant_time poison|trace|single-step BACKEND [PREFIX...]"),
    };
    let mut leaks = vec![planted::branch(), planted::look_up()];
    if method != "poison" {
        leaks.push(planted::division());
    }
    let method: Method = match method {
        "poison" => poison::check,
        "trace" => |operation| trace::check(operation, Stride::Stretch),
        "single-step" => |operation| trace::check(operation, Stride::Instruction),
        _ => panic!("no method is named {method}"),
    };
    let backend = backends().into_iter().find(|known| known.name == backend).expect("that back end cannot run here");
    backend.select();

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
    chosen.retain(|operation| operation.is_among(prefixes));
    assert!(!chosen.is_empty(), "no operation's name starts with {}", prefixes.join(" or "));
    for mut operation in chosen {
        let outcome = method(&mut operation).map_err(|(Finding::Leak(why) | Finding::Blind(why))| why);
        report(&operation.name, outcome);
    }
    ExitCode::from(u8::from(!passed))
}
