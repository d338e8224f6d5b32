//! Key pairs, ciphertexts and their keys. Where an output is random, the referee tries it out.

use anyhow::{Context, Result, ensure};

use super::{Case, Workload};
use crate::contestant::{BATCH, Call, Contestant, Function, KEY_BYTES, Row};

/// Few enough that their keys stay in the cache, as an ephemeral one would.
const ITEMS: usize = 32;

pub struct Encapsulations {
    function: Function,
    encapsulate: Call,
    decapsulate: Call,
    /// The outputs of `Keypair` and of `Encapsulate`.
    items: Vec<[Vec<u8>; 2]>,
    /// The items' public keys in turn, as many as a batch has.
    publics: Vec<u8>,
    /// Longer than the output of any batch.
    room: Vec<u8>,
}

impl Encapsulations {
    pub fn new(referee: &Contestant) -> Result<Self> {
        let function @ Function { secret_bytes, public_bytes, result_bytes, .. } = referee.function;
        let call = |row| referee.call(row).cloned().context("the referee lacks a call");
        let (keypair, encapsulate) = (call(Row::Keypair)?, call(Row::Encapsulate)?);
        let draw = |_| {
            let (mut pair, mut sealed) = (vec![0; public_bytes + secret_bytes], vec![0; result_bytes + KEY_BYTES]);
            let works = keypair(&mut pair, &[], &[]) && encapsulate(&mut sealed, &pair[..public_bytes], &[]);
            ensure!(works, "{} refused a good key", referee.name);
            Ok([pair, sealed])
        };
        let items: Vec<[Vec<u8>; 2]> = (0..ITEMS).map(draw).collect::<Result<_>>()?;
        let publics = items.iter().cycle().take(BATCH).flat_map(|[pair, _]| &pair[..public_bytes]).copied().collect();
        let room = vec![0; BATCH * (public_bytes + secret_bytes + result_bytes)];
        Ok(Self { function, encapsulate, decapsulate: call(Row::Decapsulate)?, items, publics, room })
    }

    fn opens(&self, secret: &[u8], sealed: &[u8]) -> bool {
        let ((ciphertext, key), mut found) = (sealed.split_at(self.function.result_bytes), [0; KEY_BYTES]);
        (self.decapsulate)(&mut found, secret, ciphertext) && found == key
    }

    /// The ciphertexts come first, and then their keys.
    fn all_open(&self, packed: &[u8]) -> bool {
        let (ciphertexts, keys) = packed.split_at(BATCH * self.function.result_bytes);
        let sealed = ciphertexts.chunks(self.function.result_bytes).zip(keys.chunks(KEY_BYTES));
        let secrets = self.items.iter().cycle().map(|[pair, _]| &pair[self.function.public_bytes..]);
        sealed.zip(secrets).all(|((ciphertext, key), secret)| self.opens(secret, &[ciphertext, key].concat()))
    }

    /// The public keys come first, and then the secret ones.
    fn are_pairs(&self, packed: &[u8], items: usize) -> bool {
        let Function { secret_bytes, public_bytes, result_bytes, .. } = self.function;
        let ((publics, secrets), mut sealed) =
            (packed.split_at(items * public_bytes), vec![0; result_bytes + KEY_BYTES]);
        let mut pairs = publics.chunks(public_bytes).zip(secrets.chunks(secret_bytes));
        pairs.all(|(public, secret)| (self.encapsulate)(&mut sealed, public, &[]) && self.opens(secret, &sealed))
    }
}

impl Workload for Encapsulations {
    fn cases(&self, row: Row) -> Vec<Case<'_>> {
        let cases = self.items.iter().map(|[pair, sealed]| {
            let (public, secret) = pair.split_at(self.function.public_bytes);
            let (ciphertext, key) = sealed.split_at(self.function.result_bytes);
            match row {
                Row::Keypair => Case { inputs: [&[], &[]], answer: pair },
                Row::KeypairBatch => Case { inputs: [&[], &[]], answer: &self.room[..BATCH * pair.len()] },
                Row::EncapsulateBatch => {
                    Case { inputs: [&self.publics, &[]], answer: &self.room[..BATCH * sealed.len()] }
                }
                Row::Encapsulate => Case { inputs: [public, secret], answer: sealed },
                _ => Case { inputs: [secret, ciphertext], answer: key },
            }
        });
        cases.take(if row.items() > 1 { 1 } else { ITEMS }).collect()
    }

    fn is_right(&self, row: Row, case: &Case, out: &[u8]) -> bool {
        match row {
            Row::Keypair | Row::KeypairBatch => self.are_pairs(out, row.items()),
            Row::Encapsulate => self.opens(case.inputs[1], out),
            Row::EncapsulateBatch => self.all_open(out),
            _ => out == case.answer,
        }
    }
}
