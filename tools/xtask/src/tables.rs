//! Regenerates the precomputed tables, by the tests that check them.

use anyhow::Result;

use crate::cargo::{cargo, kernels, selecting};
use crate::process::Run;

pub fn run() -> Result<()> {
    cargo(&format!("test {} tables", selecting(&kernels()?))).env("CURVET_WRITE_TABLES", "1").run()
}
