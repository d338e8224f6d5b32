//! Key pairs and their shared secrets.

use anyhow::{Context, Result, ensure};

use super::{Case, Workload};
use crate::contestant::{BATCH, Contestant, Function, Row};

/// A batch's worth of each.
pub struct Exchanges {
    function: Function,
    secrets: Vec<u8>,
    publics: Vec<u8>,
    peers: Vec<u8>,
    /// Each secret with its own peer.
    pairwise: Vec<u8>,
    /// Each secret with the first peer.
    with_one_peer: Vec<u8>,
    /// The first secret with each peer.
    with_one_secret: Vec<u8>,
}

impl Exchanges {
    /// `referee` computes the answers from the peers' side, so they test even the referee's own calls.
    pub fn new(referee: &Contestant) -> Result<Self> {
        let function @ Function { secret_bytes, public_bytes, result_bytes: shared_bytes, .. } = referee.function;
        let (mut secrets, mut their_secrets) = (vec![0; BATCH * secret_bytes], vec![0; BATCH * secret_bytes]);
        getrandom::fill(&mut secrets)?;
        getrandom::fill(&mut their_secrets)?;
        // A lone secret or peer is repeated.
        let each = |row, size: usize, secrets: &[u8], peers: &[u8]| -> Result<Vec<u8>> {
            let (call, mut all) = (referee.call(row).context("the referee lacks a call")?, vec![0; BATCH * size]);
            let inputs = secrets.chunks(secret_bytes).cycle().zip(peers.chunks(public_bytes).cycle());
            let accepted = all.chunks_mut(size).zip(inputs).all(|(out, (secret, peer))| call(out, secret, peer));
            ensure!(accepted, "{} refused a good key", referee.name);
            Ok(all)
        };
        let publics = each(Row::Public, public_bytes, &secrets, &[0])?;
        Ok(Self {
            peers: each(Row::Public, public_bytes, &their_secrets, &[0])?,
            pairwise: each(Row::Agree, shared_bytes, &their_secrets, &publics)?,
            with_one_peer: each(Row::Agree, shared_bytes, &their_secrets[..secret_bytes], &publics)?,
            with_one_secret: each(Row::Agree, shared_bytes, &their_secrets, &publics[..public_bytes])?,
            function,
            secrets,
            publics,
        })
    }
}

impl Workload for Exchanges {
    fn cases(&self, row: Row) -> Vec<Case<'_>> {
        let (one_secret, one_peer) = (self.function.secret_bytes, self.function.public_bytes);
        let answers = match row {
            Row::Public | Row::PublicBatch => &self.publics[..],
            Row::Agree | Row::AgreeBatch | Row::Djb | Row::Ladder => &self.pairwise,
            Row::AgreePrepared => &self.with_one_peer,
            Row::AgreeMany => &self.with_one_secret,
            // Its table is opaque, and is tested by `AgreePrepared`.
            Row::Prepare => &[],
            // The other rows are not those of a key agreement.
            _ => return Vec::new(),
        };
        let calls = BATCH / row.items();
        let case = |call: usize| {
            let part = |len: usize| call * len / calls..(call + 1) * len / calls;
            let secrets = &self.secrets[if row == Row::AgreeMany { 0..one_secret } else { part(self.secrets.len()) }];
            let peers = &self.peers[if row == Row::AgreePrepared { 0..one_peer } else { part(self.peers.len()) }];
            Case { inputs: [secrets, peers], answer: &answers[part(answers.len())] }
        };
        (0..calls).map(case).collect()
    }
}
