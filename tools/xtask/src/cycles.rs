//! Times the probes' calls in cycles.

use std::collections::HashMap;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::Tables;
use crate::process::Run;

/// The cycles of each named call, timed in turns on a back end no higher than `backend`.
pub fn measure(backend: &str, names: &[String]) -> Result<HashMap<String, f64>> {
    let mut timed = Command::new(Tables::Default.probe("timed")?);
    let lines = timed.args(names).env("CURVET_BACKEND", backend).read()?;
    let entry = |line: &str| line.split_once(' ').and_then(|(name, cycles)| Some((name.into(), cycles.parse().ok()?)));
    let cycles: HashMap<_, _> = lines.lines().filter_map(entry).collect();
    ensure!(cycles.len() == names.len(), "the probe lacks a call");
    Ok(cycles)
}
