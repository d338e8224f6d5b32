//! Times the contestants of one row.

use std::hint::black_box;
use std::time::Duration;

use timing::Race;

use crate::contestant::Call;
use crate::workload::Case;

/// Some Intel cores stay slow for 2 ms after AVX-512 code, so a shorter slice would charge that to the next runner.
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
pub const QUANTILE: f64 = 0.1;

pub struct Runner<'a> {
    pub call: &'a Call,
    pub cases: Vec<Case<'a>>,
    pub items_per_call: usize,
}

impl Runner<'_> {
    /// Each call takes the next case.
    fn calls(&self) -> timing::Runner<'_> {
        let mut out = vec![0; self.cases[0].answer.len()];
        let mut cases = self.cases.iter().cycle();
        Box::new(move |calls| {
            for Case { inputs: [first, second], .. } in cases.by_ref().take(calls) {
                assert!((self.call)(black_box(&mut out), first, second), "a checked input was refused");
            }
        })
    }
}

/// Each runner's microseconds for an item.
pub fn race(runners: &[Runner], duration: Duration) -> Vec<f64> {
    let race = Race { shortest_turn: SHORTEST_SLICE, rounds: 5, duration, quantile: QUANTILE };
    let seconds = race.run(&mut Vec::from_iter(runners.iter().map(Runner::calls)));
    seconds.iter().zip(runners).map(|(seconds, runner)| 1e6 * seconds / runner.items_per_call as f64).collect()
}
