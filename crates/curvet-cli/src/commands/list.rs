//! `curvet list`

use curvet::Algorithm;
use serde_json::json;

use crate::failure::Outcome;
use crate::output::Output;

/// List the algorithms, and the back end in use
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet list
  curvet list --json | jq -r '.algorithms[].name'
  CURVET_BACKEND=portable curvet list

Sizes are in bytes. Security is in bits, as the designers claim it. Only that of a KEM
holds against a quantum computer too.")]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Outcome {
        Output::standard()?.write(if self.json { as_json() } else { as_table() }.as_bytes())
    }
}

fn as_json() -> String {
    let describe = |algorithm: &Algorithm| {
        json!({
            "name": algorithm.name(),
            "kind": algorithm.kind().to_string(),
            "status": algorithm.status().to_string(),
            "security_bits": algorithm.security_bits(),
            "secret_bytes": algorithm.secret_bytes(),
            "public_bytes": algorithm.public_bytes(),
            "shared_bytes": algorithm.shared_bytes(),
            "ciphertext_bytes": algorithm.ciphertext_bytes(),
            "signature_bytes": algorithm.signature_bytes(),
        })
    };
    let algorithms: Vec<_> = Algorithm::all().iter().map(describe).collect();
    format!("{:#}\n", json!({ "backend": curvet::backend(), "algorithms": algorithms }))
}

fn as_table() -> String {
    let row = |[name, kind, status, security, secret, public, shared, ciphertext, signature]: [String; 9]| {
        let sizes = format!("{secret:>7} {public:>7} {shared:>7} {ciphertext:>10} {signature:>9}");
        format!("{name:<16} {kind:<10} {status:<9} {security:>8} {sizes}\n")
    };
    let size = |bytes: Option<usize>| bytes.map_or("-".into(), |bytes| bytes.to_string());
    let mut table =
        row(["algorithm", "kind", "status", "security", "secret", "public", "shared", "ciphertext", "signature"]
            .map(String::from));
    for algorithm in Algorithm::all() {
        table += &row([
            algorithm.to_string(),
            algorithm.kind().to_string(),
            algorithm.status().to_string(),
            algorithm.security_bits().to_string(),
            algorithm.secret_bytes().to_string(),
            algorithm.public_bytes().to_string(),
            size(algorithm.shared_bytes()),
            size(algorithm.ciphertext_bytes()),
            size(algorithm.signature_bytes()),
        ]);
    }
    format!("{table}\nback end: {}\n", curvet::backend())
}
