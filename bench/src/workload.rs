//! Random inputs, and the answers that a contestant must give before it is timed.

use anyhow::{Context, Result, ensure};

use crate::contestant::{BATCH, Call, Contestant, Function, Row};

/// The inputs of one call, and its right output.
pub struct Case<'a> {
    pub secrets: &'a [u8],
    pub peers: &'a [u8],
    pub answer: &'a [u8],
}

/// A batch's worth of each.
pub struct Workload {
    pub function: Function,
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

impl Workload {
    /// `referee` computes the answers from the peers' side, so they test even the referee's own calls.
    pub fn new(referee: &Contestant) -> Result<Self> {
        let function @ Function { secret_bytes, public_bytes, shared_bytes, .. } = referee.function;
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

    pub fn cases(&self, row: Row) -> Vec<Case<'_>> {
        let (one_secret, one_peer) = (self.function.secret_bytes, self.function.public_bytes);
        let answers = match row {
            Row::Public | Row::PublicBatch => &self.publics[..],
            Row::Agree | Row::AgreeBatch => &self.pairwise,
            Row::AgreePrepared => &self.with_one_peer,
            Row::AgreeMany => &self.with_one_secret,
            // Its table is opaque, and is tested by `AgreePrepared`.
            Row::Prepare => &[],
        };
        let calls = BATCH / row.items();
        let case = |call: usize| {
            let part = |len: usize| call * len / calls..(call + 1) * len / calls;
            Case {
                secrets: &self.secrets[if row == Row::AgreeMany { 0..one_secret } else { part(self.secrets.len()) }],
                peers: &self.peers[if row == Row::AgreePrepared { 0..one_peer } else { part(self.peers.len()) }],
                answer: &answers[part(answers.len())],
            }
        };
        (0..calls).map(case).collect()
    }
}

pub fn answers_rightly(call: &Call, cases: &[Case]) -> bool {
    cases.iter().all(|case| {
        let mut out = vec![0; case.answer.len()];
        call(&mut out, case.secrets, case.peers) && out == case.answer
    })
}

#[test]
fn a_wrong_answer_is_noticed() {
    let (right, rival) = (crate::rivals::linked::crrl_x25519(), crate::rivals::linked::dalek());
    let workload = Workload::new(&right).unwrap();
    let agree = rival.call(Row::Agree).unwrap();
    assert!(answers_rightly(agree, &workload.cases(Row::Agree)));
    assert!(answers_rightly(agree, &workload.cases(Row::AgreePrepared)));
    assert!(!answers_rightly(agree, &workload.cases(Row::Public)));
}
