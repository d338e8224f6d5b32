//! Random inputs, and the answers that a contestant must give before it is timed.

mod encapsulations;
mod exchanges;
mod signatures;

use anyhow::Result;

use crate::contestant::{Call, Contestant, Row};

/// The inputs of one call, and its right output.
pub struct Case<'a> {
    pub inputs: [&'a [u8]; 2],
    pub answer: &'a [u8],
}

pub trait Workload {
    fn cases(&self, row: Row) -> Vec<Case<'_>>;

    /// Inputs that the row's call must refuse, where its verdict is its only answer.
    fn forgeries(&self, _: Row) -> Vec<[&[u8]; 2]> {
        Vec::new()
    }

    fn is_right(&self, _: Row, case: &Case, out: &[u8]) -> bool {
        out == case.answer
    }

    fn is_answered_by(&self, call: &Call, row: Row) -> bool {
        let is_answered = |case: &Case| {
            let mut out = vec![0; case.answer.len()];
            call(&mut out, case.inputs[0], case.inputs[1]) && self.is_right(row, case, &out)
        };
        self.cases(row).iter().all(is_answered)
            && !self.forgeries(row).iter().any(|[first, second]| call(&mut [], first, second))
    }
}

/// For the function that `referee` computes, with its answers.
pub fn refereed_by(referee: &Contestant) -> Result<Box<dyn Workload>> {
    Ok(if referee.call(Row::Sign).is_some() {
        Box::new(signatures::Signatures::new(referee)?)
    } else if referee.call(Row::Encapsulate).is_some() {
        Box::new(encapsulations::Encapsulations::new(referee)?)
    } else {
        Box::new(exchanges::Exchanges::new(referee)?)
    })
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::rivals::{ed25519, linked, sntrup761};

    #[test]
    fn a_wrong_answer_is_noticed() {
        let (workload, rival) = (refereed_by(&linked::crrl_x25519()).unwrap(), linked::dalek());
        let agree = rival.call(Row::Agree).unwrap();
        assert!(workload.is_answered_by(agree, Row::Agree));
        assert!(workload.is_answered_by(agree, Row::AgreePrepared));
        assert!(!workload.is_answered_by(agree, Row::Public));
    }

    #[test]
    fn a_random_output_that_does_not_work_is_noticed() {
        let (rival, idle) = (sntrup761::sntrup(), Rc::new(|_: &mut [u8], _: &[u8], _: &[u8]| true) as Call);
        let workload = refereed_by(&rival).unwrap();
        for row in [Row::Keypair, Row::Encapsulate, Row::Decapsulate] {
            assert!(workload.is_answered_by(rival.call(row).unwrap(), row) && !workload.is_answered_by(&idle, row));
        }
    }

    #[test]
    fn a_verifier_that_accepts_anything_is_noticed() {
        let (workload, rival) = (refereed_by(&ed25519::aws_lc()).unwrap(), ed25519::graviola());
        assert!(workload.is_answered_by(rival.call(Row::Verify).unwrap(), Row::Verify));
        assert!(!workload.is_answered_by(&(Rc::new(|_: &mut [u8], _: &[u8], _: &[u8]| true) as Call), Row::Verify));
    }
}
