//! `curvet speed`

use std::hint::black_box;
use std::time::Duration;

use curvet::{Algorithm, Error};
use serde_json::json;
use timing::Race;

use crate::arguments::algorithm_parser;
use crate::failure::{Failure, Outcome};
use crate::output::Output;

/// Keys in a batch, and for the single calls to go round.
const KEYS: usize = 256;
const MESSAGE: &[u8] = &[0x5a; 64];
const TIME_PER_OPERATION: Duration = Duration::from_millis(200);

/// Time each operation on this processor
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet speed
  curvet speed x25519 --json
  CURVET_BACKEND=portable curvet speed x448

Each figure is the median time of one operation on one thread, with fresh random keys.
Batches have 256 items, and messages 64 bytes.
Every result is checked against one that is computed another way.")]
pub struct Speed {
    /// The algorithms; all of them by default
    #[arg(value_name = "ALG", ignore_case = true, value_parser = algorithm_parser())]
    algorithms: Vec<Algorithm>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Speed {
    pub fn run(self) -> Outcome {
        let output = Output::standard()?;
        let print_row = |row: String| if self.json { Ok(()) } else { output.write(row.as_bytes()) };
        let debug_note = if cfg!(debug_assertions) { " (a debug build: use --release for real figures)" } else { "" };
        print_row(format!("back end: {}{debug_note}\n\n", curvet::backend()))?;
        print_row(format!("{:<16} {:<20} {:>12} {:>12}\n", "algorithm", "operation", "microseconds", "per second"))?;

        let mut results = Vec::new();
        for &algorithm in if self.algorithms.is_empty() { Algorithm::all() } else { &self.algorithms } {
            measure(algorithm, &mut |operation, seconds| {
                let (nanoseconds, per_second) = ((seconds * 1e9).round() as u64, seconds.recip().round() as u64);
                results.push(json!({
                    "algorithm": algorithm.name(),
                    "operation": operation,
                    "nanoseconds": nanoseconds,
                    "per_second": per_second,
                }));
                print_row(format!("{algorithm:<16} {operation:<20} {:>12.2} {per_second:>12}\n", seconds * 1e6))
            })?;
        }
        if self.json {
            let report = json!({ "backend": curvet::backend(), "batch_items": KEYS, "results": results });
            output.write(format!("{report:#}\n").as_bytes())?;
        }
        Ok(())
    }
}

/// Computes the results of some items, starting from the one whose number it is given.
type Call<'a> = &'a mut dyn FnMut(&mut [u8], usize) -> Result<(), Error>;

/// Gives `report` the seconds that each operation takes.
fn measure(algorithm: Algorithm, report: &mut dyn FnMut(&str, f64) -> Outcome) -> Outcome {
    let mut bench = |operation: &str, items_per_call: usize, expected: &[u8], call: Call| {
        let wrong =
            || Failure::about(algorithm, format_args!("{operation} gave a wrong result; do not use this build"));
        report(operation, median_seconds(items_per_call, expected, call)?.ok_or_else(wrong)?)
    };

    // These keys protect nothing, so they are not wiped.
    let (mut secrets, mut publics) = key_pairs(algorithm)?;
    if let Some((ciphertext_bytes, shared_bytes)) = algorithm.ciphertext_bytes().zip(algorithm.shared_bytes()) {
        // Each call works on what the one before it made last, so the decapsulations check them all.
        let (secret_bytes, public_bytes) = (algorithm.secret_bytes(), algorithm.public_bytes());
        bench("batch_keygen", KEYS, &[], &mut |_, _| {
            algorithm.generate_secrets(&mut secrets).and_then(|()| algorithm.public_keys_into(&mut publics, &secrets))
        })?;
        bench("keygen", 1, &[], &mut |_, i| {
            let secret = &mut secrets[i / 2 * secret_bytes..][..secret_bytes];
            algorithm.generate_secrets(secret)?;
            algorithm.public_key(&mut publics[i / 2 * public_bytes..][..public_bytes], secret)
        })?;
        let (mut ciphertexts, mut keys) = (vec![0; KEYS * ciphertext_bytes], vec![0; KEYS * shared_bytes]);
        let mut status = [Ok(()); KEYS];
        bench("batch_encapsulate", KEYS, &[], &mut |_, _| {
            algorithm.encapsulate_into(&mut ciphertexts, &mut keys, &mut status, &publics)
        })?;
        bench("encapsulate", 1, &[], &mut |_, i| {
            let ciphertext = &mut ciphertexts[i / 2 * ciphertext_bytes..][..ciphertext_bytes];
            algorithm.encapsulate(ciphertext, &mut keys[i / 2 * shared_bytes..][..shared_bytes], item(&publics, i / 2))
        })?;
        bench("decapsulate", 1, &keys, &mut |out, i| {
            algorithm.decapsulate(out, item(&secrets, i), item(&ciphertexts, i))
        })?;

        let server = algorithm.prepare_secret(item(&secrets, 0))?;
        algorithm.encapsulate_into(&mut ciphertexts, &mut keys, &mut status, &item(&publics, 0).repeat(KEYS))?;
        bench("decapsulate_prepared", 1, &keys, &mut |out, i| server.decapsulate(out, item(&ciphertexts, i)))?;
        return bench("decapsulate_many", KEYS, &keys, &mut |out, _| {
            server.decapsulate_many_into(out, &mut status, &ciphertexts)
        });
    }
    bench("public_key", 1, &publics, &mut |out, i| algorithm.public_key(out, item(&secrets, i)))?;
    bench("batch_public_keys", KEYS, &publics, &mut |out, _| algorithm.public_keys_into(out, &secrets))?;

    if let Some(signature_bytes) = algorithm.signature_bytes() {
        // `verify` fails on a wrong signature, and so checks what `sign` is compared with.
        let signatures = each(signature_bytes, |out, i| algorithm.sign(out, item(&secrets, i), MESSAGE))?;
        bench("sign", 1, &signatures, &mut |out, i| algorithm.sign(out, item(&secrets, i), MESSAGE))?;
        bench("verify", 1, &[], &mut |_, i| algorithm.verify(item(&publics, i), MESSAGE, item(&signatures, i)))?;
    }
    let Some(shared_bytes) = algorithm.shared_bytes() else { return Ok(()) };

    // The expected secrets are computed from the peers' side.
    let (peer_secrets, peers) = key_pairs(algorithm)?;
    let (server_secret, server) = (item(&peer_secrets, 0), item(&peers, 0));
    let pairwise = each(shared_bytes, |out, i| algorithm.agree(out, item(&peer_secrets, i), item(&publics, i)))?;
    let with_server = each(shared_bytes, |out, i| algorithm.agree(out, item(&secrets, i), server))?;
    let mut status = [Ok(()); KEYS];
    bench("agree", 1, &pairwise, &mut |out, i| algorithm.agree(out, item(&secrets, i), item(&peers, i)))?;
    bench("batch_agree", KEYS, &pairwise, &mut |out, _| algorithm.agree_into(out, &mut status, &secrets, &peers))?;
    bench("batch_agree_many", KEYS, &with_server, &mut |out, _| {
        algorithm.agree_many_into(out, &mut status, server_secret, &publics)
    })?;

    // The table that was timed last is the one that `agree_prepared` then uses, and so checks.
    let mut prepared = algorithm.prepare(server)?;
    bench("prepare", 1, &[], &mut |_, _| algorithm.prepare(black_box(server)).map(|table| prepared = table))?;
    bench("agree_prepared", 1, &with_server, &mut |out, i| prepared(out, item(&secrets, i)))
}

fn item(packed: &[u8], index: usize) -> &[u8] {
    let size = packed.len() / KEYS;
    &packed[index * size..][..size]
}

fn each(size: usize, call: impl Fn(&mut [u8], usize) -> Result<(), Error>) -> Result<Vec<u8>, Error> {
    let mut packed = vec![0; KEYS * size];
    packed.chunks_exact_mut(size).zip(0..).try_for_each(|(out, index)| call(out, index))?;
    Ok(packed)
}

fn key_pairs(algorithm: Algorithm) -> Result<(Vec<u8>, Vec<u8>), Error> {
    let mut secrets = vec![0; KEYS * algorithm.secret_bytes()];
    algorithm.generate_secrets(&mut secrets)?;
    let publics = each(algorithm.public_bytes(), |out, index| algorithm.public_key(out, item(&secrets, index)))?;
    Ok((secrets, publics))
}

/// The median time of one item, or `None` if a result is not the `expected` one.
fn median_seconds(items_per_call: usize, expected: &[u8], call: Call) -> Result<Option<f64>, Error> {
    let size = expected.len() / KEYS;
    let mut out = vec![0; items_per_call * size];
    let mut firsts = (0..KEYS).step_by(items_per_call).cycle();
    let mut is_right = Ok::<_, Error>(true);
    let runner = |calls| {
        for first in firsts.by_ref().take(calls) {
            out.fill(0);
            let matches = call(&mut out, first).map(|()| expected[first * size..].starts_with(&out));
            is_right = is_right.and_then(|so_far| Ok(so_far & matches?));
        }
    };
    let race = Race { duration: TIME_PER_OPERATION, quantile: 0.5, ..Race::least_of(3) };
    let seconds = race.run(&mut [Box::new(runner)])[0];
    Ok(is_right?.then_some(seconds / items_per_call as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_result_gives_no_figure() {
        let expected: Vec<u8> = (0..=255).collect();
        let mut wrong_once = |out: &mut [u8], index: usize| {
            out[0] = if index == 2 { 0 } else { index as u8 };
            Ok(())
        };
        assert_eq!(median_seconds(1, &expected, &mut wrong_once), Ok(None));
    }
}
