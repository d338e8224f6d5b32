//! On an older processor, the library must choose the best back end that exists, and use no newer instruction.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::{cargo::Tables, process::Run};

/// qemu's name for a processor, and the back end that it should get.
const PROCESSORS: [(&str, &str); 3] = [
    ("Nehalem", "portable"),
    ("Haswell", "avx2"),
    // As under an operating system that does not save the vector registers.
    ("Broadwell,-xsave", "adx"),
];

/// The most that an optimised call may take.
const STACK_KIB: &str = "128";

pub fn run() -> Result<()> {
    let exercise = Tables::Default.probe("exercise")?;
    for (processor, backend) in PROCESSORS {
        let mut qemu = Command::new("qemu-x86_64");
        // Without `check=off`, qemu warns of each system feature that it does not emulate.
        qemu.args(["-cpu", &format!("{processor},check=off")])
            .arg(&exercise)
            .arg(STACK_KIB)
            .env_remove("CURVET_BACKEND");
        let report = qemu.read()?;
        print!("{processor}\n{report}");
        ensure!(report.ends_with(&format!("chosen: {backend}\n")), "{processor} should get the back end {backend}");
    }
    Ok(())
}
