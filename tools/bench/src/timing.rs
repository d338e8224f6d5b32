//! Interleaved timing, for a machine that other programs use too.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::contestant::Call;
use crate::workload::Case;

/// Some Intel cores stay slow for 2 ms after AVX-512 code, so a shorter slice would charge that to the next runner.
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
const FEWEST_ROUNDS: usize = 5;
/// Disturbances only add time, so a low quantile is the steadiest figure.
pub const QUANTILE: f64 = 0.1;

pub struct Runner<'a> {
    pub call: &'a Call,
    pub cases: Vec<Case<'a>>,
    pub items_per_call: usize,
}

impl Runner<'_> {
    /// The time of so many calls, on the cases from `start` on.
    fn time(&self, start: usize, calls: usize) -> Duration {
        let mut out = vec![0; self.cases[0].answer.len()];
        let clock = Instant::now();
        for index in start..start + calls {
            let [first, second] = self.cases[index % self.cases.len()].inputs;
            assert!((self.call)(black_box(&mut out), first, second), "a checked input was refused");
        }
        clock.elapsed()
    }

    fn rough_call_time(&self) -> Duration {
        let calls = if self.items_per_call == 1 { 16 } else { 1 };
        (0..5).map(|_| self.time(0, calls) / calls as u32).min().unwrap_or_default()
    }
}

/// Gives the runners slices in rotation, and returns each one's microseconds per item.
///
/// All slices are about as long as the slowest call. Shorter ones would slip between disturbances more often, and
/// flatter single calls against batches.
pub fn race(runners: &[Runner], duration: Duration) -> Vec<f64> {
    let call_times: Vec<_> = runners.iter().map(Runner::rough_call_time).collect();
    let slice = call_times.iter().copied().fold(SHORTEST_SLICE, Duration::max);
    let (mut samples, start, mut round) = (vec![Vec::new(); runners.len()], Instant::now(), 0);
    while round < FEWEST_ROUNDS || start.elapsed() < duration {
        for ((runner, call_time), samples) in runners.iter().zip(&call_times).zip(&mut samples) {
            let calls = slice.div_duration_f64(*call_time).round() as usize;
            let micros = runner.time(round * calls, calls).as_secs_f64() * 1e6;
            samples.push(micros / (calls * runner.items_per_call) as f64);
        }
        round += 1;
    }
    let quantile = |mut samples: Vec<f64>| {
        samples.sort_by(f64::total_cmp);
        samples[(samples.len() as f64 * QUANTILE) as usize]
    };
    samples.into_iter().map(quantile).collect()
}
