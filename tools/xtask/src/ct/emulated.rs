//! Compares the digests that `trace-plugin` takes of an operation's runs on several secrets.

use anyhow::Result;

use super::{Job, Options};
use crate::cross::Emulated;

pub fn plan(options: &Options, target: Emulated) -> Result<Vec<Job>> {
    let job = |backend: &&str| {
        let mut command = target.traced("probes", "emulated")?;
        command.args(["secrets", backend]).args(&options.operations).env_remove("TRACE_INSTRUCTIONS");
        Ok(Job { title: format!("{}, {backend}, qemu", target.name), command, judge })
    };
    target.backends.iter().filter(|name| options.backend.as_ref().is_none_or(|only| only == *name)).map(job).collect()
}

/// Each line of `output` is a run's name and its digest.
fn judge(output: &str) -> (String, bool) {
    let runs = Vec::from_iter(output.lines().map(|line| line.split_once(' ').unwrap_or((line, ""))));
    let (mut report, mut is_well, mut counts) = (String::new(), true, [0; 2]);
    for runs in runs.chunk_by(|a, b| a.0 == b.0) {
        let (name, differ) = (runs[0].0, runs.iter().any(|run| run.1 != runs[0].1));
        let is_planted = name.starts_with("planted.");
        let verdict = match (is_planted, differ) {
            (true, true) => "caught",
            (true, false) => "FAILED: the planted leak went unnoticed",
            (false, true) => "FAILED: a branch or an address depends on the secret",
            (false, false) if runs.len() < 2 => "FAILED: it ran only once",
            (false, false) => "identical traces",
        };
        is_well &= !verdict.starts_with("FAILED");
        counts[usize::from(is_planted)] += 1;
        report += &format!("{name:36} {verdict}\n");
    }
    (report, is_well && !counts.contains(&0))
}

#[test]
fn only_planted_leaks_may_differ_and_they_must() {
    let passes = |output| judge(output).1;
    assert!(passes("planted.branch 1\nplanted.branch 2\nx.agree 3\nx.agree 3\n"));
    assert!(!passes("planted.branch 1\nplanted.branch 2\nx.agree 3\nx.agree 4\n"));
    assert!(!passes("planted.branch 1\nplanted.branch 1\nx.agree 3\nx.agree 3\n"));
    assert!(!passes("planted.branch 1\nplanted.branch 2\n") && !passes("x.agree 3\nx.agree 3\n"));
}
