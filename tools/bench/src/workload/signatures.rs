//! Keys, messages and their signatures.

use anyhow::{Context, Result, ensure};

use super::{Case, Workload};
use crate::contestant::{BATCH, Contestant, Function, MESSAGE_BYTES, Row};

struct Signed {
    secret: Vec<u8>,
    message: [u8; MESSAGE_BYTES],
    /// The public key, then the signature.
    claim: Vec<u8>,
}

pub struct Signatures {
    public_bytes: usize,
    items: Vec<Signed>,
    /// The inputs of `VerifyEach`, and the messages in another order.
    packed: [Vec<u8>; 3],
}

impl Signatures {
    /// The schemes are deterministic, so every contestant must give the bytes that `referee` does.
    pub fn new(referee: &Contestant) -> Result<Self> {
        let Function { secret_bytes, public_bytes, result_bytes, .. } = referee.function;
        let (public, sign) =
            referee.call(Row::Public).zip(referee.call(Row::Sign)).context("the referee lacks a call")?;
        let draw = |_| {
            let (mut secret, mut message) = (vec![0; secret_bytes], [0; MESSAGE_BYTES]);
            getrandom::fill(&mut secret)?;
            // Then it is below the order of a pairing, in either byte order.
            (secret[0], secret[secret_bytes - 1]) = (secret[0] >> 3, secret[secret_bytes - 1] >> 3);
            getrandom::fill(&mut message)?;
            let mut claim = vec![0; public_bytes + result_bytes];
            let (key, signature) = claim.split_at_mut(public_bytes);
            ensure!(
                public(key, &secret, &[]) && sign(signature, &secret, &message),
                "{} refused a good key",
                referee.name
            );
            Ok(Signed { secret, message, claim })
        };
        let items: Vec<Signed> = (0..BATCH).map(draw).collect::<Result<_>>()?;
        let keys = items.iter().flat_map(|item| &item.claim[..public_bytes]);
        let claims = keys.chain(items.iter().flat_map(|item| &item.claim[public_bytes..])).copied().collect();
        let [in_order, reversed] = [
            items.iter().flat_map(|item| item.message).collect(),
            items.iter().rev().flat_map(|item| item.message).collect(),
        ];
        Ok(Self { public_bytes, items, packed: [claims, in_order, reversed] })
    }
}

impl Workload for Signatures {
    fn cases(&self, row: Row) -> Vec<Case<'_>> {
        let cases = self.items.iter().map(|Signed { secret, message, claim }| match row {
            Row::Public => Case { inputs: [secret, &[]], answer: &claim[..self.public_bytes] },
            Row::Sign | Row::SignPrepared => Case { inputs: [secret, message], answer: &claim[self.public_bytes..] },
            Row::VerifyEach => Case { inputs: [&self.packed[0], &self.packed[1]], answer: &[] },
            _ => Case { inputs: [claim, message], answer: &[] },
        });
        cases.take(if matches!(row, Row::SignPrepared | Row::VerifyEach) { 1 } else { BATCH }).collect()
    }

    /// Each claim with another's message.
    fn forgeries(&self, row: Row) -> Vec<[&[u8]; 2]> {
        let neighbours = self.items.windows(2).filter(|_| row == Row::Verify);
        let all = (row == Row::VerifyEach).then_some([&self.packed[0][..], &self.packed[2]]);
        neighbours.map(|pair| [&pair[0].claim[..], &pair[1].message]).chain(all).collect()
    }
}
