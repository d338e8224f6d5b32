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
        Ok(Self { public_bytes, items: (0..BATCH).map(draw).collect::<Result<_>>()? })
    }
}

impl Workload for Signatures {
    fn cases(&self, row: Row) -> Vec<Case<'_>> {
        let cases = self.items.iter().map(|Signed { secret, message, claim }| match row {
            Row::Public => Case { inputs: [secret, &[]], answer: &claim[..self.public_bytes] },
            Row::Sign => Case { inputs: [secret, message], answer: &claim[self.public_bytes..] },
            _ => Case { inputs: [claim, message], answer: &[] },
        });
        cases.collect()
    }

    /// Each claim with the next one's message.
    fn forgeries(&self, row: Row) -> Vec<[&[u8]; 2]> {
        let neighbours = self.items.windows(2).filter(|_| row == Row::Verify);
        neighbours.map(|pair| [&pair[0].claim[..], &pair[1].message]).collect()
    }
}
