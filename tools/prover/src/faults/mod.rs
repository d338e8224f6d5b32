//! Shows that the proofs can fail.
//!
//! All faults are planted in one copy of the source, which is built once. Each is then tried alone: the real build takes from that
//! copy only the functions that hold it.

mod list;

pub use list::FAULTS;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::ir::{Program, matches};
use crate::proofs::{Build, Plan};

pub struct Fault {
    pub name: &'static str,
    /// Whether it shows on so few inputs that the ordinary tests pass.
    pub is_rare: bool,
    pub target: &'static str,
    /// A path within `kernels`.
    pub file: &'static str,
    /// Text that the file has just once, and what takes its place.
    pub change: [&'static str; 2],
    /// A pattern for the functions that hold it.
    pub function: &'static str,
    /// A pattern for the proof that must reject it.
    pub proof: &'static str,
}

pub fn plant(copy: &Path, only_rare: bool) -> Result<()> {
    for Fault { name, file, change: [old, new], .. } in FAULTS.iter().filter(|fault| fault.is_rare || !only_rare) {
        let file = copy.join("kernels").join(file);
        let text = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
        ensure!(
            text.matches(old).count() == 1,
            "the place of the fault \"{name}\" is not just once in {}",
            file.display()
        );
        fs::write(file, text.replace(old, new))?;
    }
    Ok(())
}

impl Fault {
    pub fn title(&self) -> String {
        format!("{}fault: {}", if self.is_rare { "rare " } else { "" }, self.name)
    }

    /// The same proof runs on the real build among all the others, so a failure here is the fault's doing.
    pub fn is_rejected(&self, real: &Build, plan: &Plan, planted: &Program, folder: &Path) -> Result<()> {
        let proof = plan
            .proofs
            .iter()
            .find(|proof| matches(self.proof, &proof.name).is_some())
            .context("no proof has that name")?;
        let build = real.with_functions_of(planted, self.function, folder)?;
        let Err(objection) = (proof.run)(&build) else { bail!("{} passes", proof.name) };
        println!("      {}: {}", self.title(), objection.root_cause());
        Ok(())
    }
}
