//! Every call of the library that takes a secret, in one shape.

use std::hint::black_box;

use curvet::agreement::{Agreement, SecretKey};
use curvet::{Algorithm, Error, Kind, Random, RandomError};

type Call = Box<dyn FnMut(&mut [u8], &[u8]) -> Result<(), Error>>;

/// A call whose public inputs are fixed. Its buffers never move, so runs on different secrets are comparable.
pub struct Operation {
    /// `system.call`, and `/items` for a batch.
    pub name: String,
    /// All of the secret input, to be set before each run.
    pub secret: Box<[u8]>,
    /// What the last run wrote.
    pub output: Box<[u8]>,
    call: Call,
}

impl Operation {
    /// `call` takes the output and the secret.
    pub fn new(
        name: String,
        output_bytes: usize,
        secret_bytes: usize,
        call: impl FnMut(&mut [u8], &[u8]) -> Result<(), Error> + 'static,
    ) -> Self {
        let (secret, output) = (seeded_bytes(0, secret_bytes).into(), vec![0; output_bytes].into());
        Self { name, secret, output, call: Box::new(call) }
    }

    /// Makes the call. The inputs are all good, so a refusal would mean that the usual path went unexamined.
    pub fn run(&mut self) {
        if let Err(error) = (self.call)(black_box(&mut self.output), black_box(&self.secret)) {
            panic!("{}: {error}", self.name);
        }
    }
}

/// Bytes that look random and are the same on every run, by SplitMix64.
pub fn seeded_bytes(seed: u32, len: usize) -> Vec<u8> {
    let word = |index: u64| {
        let x = (u64::from(seed) << 32 | index).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (x ^ x >> 31).to_le_bytes()
    };
    (1..).flat_map(word).take(len).collect()
}

/// Every operation of every system, with batches that exercise a back end of so many lanes.
pub fn operations(lanes: usize) -> Vec<Operation> {
    // A full vector, then the shortest tail, which runs as a single call, or the longest, which is padded.
    let batch_sizes = if lanes > 2 { vec![lanes + 1, 2 * lanes - 1] } else { vec![lanes + 1] };
    let mut all = Vec::new();
    for &algorithm in Algorithm::all() {
        match algorithm.kind() {
            Kind::Agreement => {
                all.extend(agreement(algorithm));
                all.extend(batch_sizes.iter().flat_map(|&items| agreement_batches(algorithm, items)));
            }
            kind => panic!("add the operations of the kind {kind} to {}", file!()),
        }
    }
    macro_rules! comparisons {
        ($($kind:ident $module:ident $feature:literal $system:ident $facts:tt)*) => {
            [$(comparison::$kind::<curvet::$module::$system>()),*]
        };
    }
    all.extend(curvet::with_systems!(comparisons));
    all.extend(rfc7748_hazmat(
        "x25519",
        curvet::x25519::hazmat::scalarmult,
        curvet::x25519::hazmat::precomputed_ladder,
    ));
    all.extend(rfc7748_hazmat("x448", curvet::x448::hazmat::scalarmult, curvet::x448::hazmat::precomputed_ladder));
    all
}

/// Feeds the secret to a call that draws its own.
struct Replay<'a>(&'a [u8]);

impl Random for Replay<'_> {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out.copy_from_slice(self.0.split_off(..out.len()).ok_or(RandomError::new())?);
        Ok(())
    }
}

fn sizes(algorithm: Algorithm) -> [usize; 3] {
    [algorithm.secret_bytes(), algorithm.public_bytes(), algorithm.shared_bytes().expect("it makes a shared secret")]
}

fn peers(algorithm: Algorithm, items: usize) -> Vec<u8> {
    let mut peers = vec![0; items * algorithm.public_bytes()];
    let secrets = seeded_bytes(u32::MAX, items * algorithm.secret_bytes());
    algorithm.public_keys_into(&mut peers, &secrets).expect("the lengths fit");
    peers
}

fn agreement(algorithm: Algorithm) -> [Operation; 4] {
    let [secret, public, shared] = sizes(algorithm);
    let name = |call| format!("{algorithm}.{call}");
    let peer = peers(algorithm, 1);
    let prepared = algorithm.prepare(&peer).expect("the peer is honest");
    [
        Operation::new(name("generate"), secret, secret, move |out, random| {
            algorithm.generate_secrets_with(out, &mut Replay(random))
        }),
        Operation::new(name("public"), public, secret, move |out, secret| algorithm.public_key(out, secret)),
        Operation::new(name("agree"), shared, secret, move |out, secret| algorithm.agree(out, secret, &peer)),
        Operation::new(name("agree_prepared"), shared, secret, prepared),
    ]
}

fn agreement_batches(algorithm: Algorithm, items: usize) -> [Operation; 3] {
    let [secret, public, shared] = sizes(algorithm);
    let name = |call| format!("{algorithm}.{call}/{items}");
    let (peers, mut status) = (peers(algorithm, items), vec![Ok(()); items]);
    let (same_peers, mut other_status) = (peers.clone(), status.clone());
    [
        Operation::new(name("public_batch"), items * public, items * secret, move |out, secrets| {
            algorithm.public_keys_into(out, secrets)
        }),
        Operation::new(name("agree_batch"), items * shared, items * secret, move |out, secrets| {
            algorithm.agree_into(out, &mut status, secrets, &peers)
        }),
        Operation::new(name("agree_many"), items * shared, secret, move |out, secret| {
            algorithm.agree_many_into(out, &mut other_status, secret, &same_peers)
        }),
    ]
}

/// `==` on secret keys, by kind.
mod comparison {
    use super::{Agreement, Operation, SecretKey, seeded_bytes};

    pub fn agreement<A: Agreement>() -> Operation {
        // Equal to the first secret tried and to no other, so that an early exit would show in a trace.
        let other = seeded_bytes(0, A::SECRET_BYTES);
        Operation::new(format!("{}.compare", A::NAME), 1, A::SECRET_BYTES, move |out, secret| {
            out[0] = u8::from(SecretKey::<A>::try_from(secret)? == SecretKey::try_from(&other[..])?);
            Ok(())
        })
    }
}

fn rfc7748_hazmat<const N: usize>(
    system: &str,
    scalarmult: fn(&[u8; N], &[u8; N]) -> [u8; N],
    precomputed_ladder: fn(&[u8; N]) -> [u8; N],
) -> [Operation; 2] {
    let point = precomputed_ladder(&[7; N]);
    [
        Operation::new(format!("{system}.hazmat.scalarmult"), N, N, move |out, secret| {
            out.copy_from_slice(&scalarmult(&secret.as_chunks().0[0], &point));
            Ok(())
        }),
        Operation::new(format!("{system}.hazmat.precomputed_ladder"), N, N, move |out, secret| {
            out.copy_from_slice(&precomputed_ladder(&secret.as_chunks().0[0]));
            Ok(())
        }),
    ]
}

#[test]
fn every_constant_time_hazmat_function_is_an_operation() {
    let api = include_str!("../../../snapshots/api.txt");
    let functions = api.lines().filter_map(|line| line.strip_prefix("pub fn curvet::")?.split(['(', '<']).next());
    let hazmat: Vec<_> = functions.filter(|path| path.contains("::hazmat::") && !path.contains("vartime")).collect();
    let names: Vec<_> = operations(1).into_iter().map(|operation| operation.name).collect();
    assert!(!hazmat.is_empty());
    for path in hazmat {
        assert!(names.contains(&path.replace("::", ".")), "{path} is not examined");
    }
}
