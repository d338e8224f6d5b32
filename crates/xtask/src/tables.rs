//! Regenerates the precomputed tables, by the tests that check them.

use anyhow::Result;

use crate::{cargo::cargo, process::Run};

pub fn run() -> Result<()> {
    cargo("test --package curvet --features full --lib tables").env("CURVET_WRITE_TABLES", "1").run()
}
