//! `curvet convert`

use std::path::PathBuf;

use curvet::keyfile::front_end::Role;

use crate::arguments::{AlgorithmFlag, KeyFormat};
use crate::failure::Outcome;
use crate::keys::{Choice, KeyFile};
use crate::output::Destination;

/// Write a key again in another form
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet convert alice.pem --format base64
  curvet convert wg.key --secret --alg x25519 --format pem -o alice.pem
  curvet convert bob.crt --format pem

A certificate gives its subject's public key. Its dates and signature are not checked.")]
pub struct Convert {
    /// The key, in any form; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The form of the output
    #[arg(long)]
    format: KeyFormat,
    /// Take the secret key: for a bare key, or a file with both kinds
    #[arg(long, conflicts_with = "public")]
    secret: bool,
    /// Take the public key: for a bare key, or a file with both kinds
    #[arg(long)]
    public: bool,
    #[command(flatten)]
    algorithm: AlgorithmFlag,
    #[command(flatten)]
    destination: Destination,
}

impl Convert {
    pub fn run(self) -> Outcome {
        let wanted = self.secret.then_some(Role::Secret).or(self.public.then_some(Role::Public));
        let file = KeyFile::read(&self.file, wanted)?;
        let choice = Choice::settle(self.algorithm.named, &file, None)?;
        let key = choice.bytes_of(&file)?;
        let output = self.destination.open(file.role)?.accepting(self.format.into())?;
        output.finish_with_key(self.format.into(), choice.algorithm, file.role, key)?;
        choice.tell_if_assumed();
        Ok(())
    }
}
