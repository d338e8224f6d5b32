//! `curvet pubkey`

use std::path::PathBuf;

use curvet::keyfile::front_end::Role;

use crate::arguments::KeyFormat;
use crate::failure::{Failure, Outcome};
use crate::keys::KeyFlags;
use crate::output::Output;

/// Print the public key of a secret key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet pubkey alice.pem > alice.pub
  curvet pubkey wg0.conf --format base64
  wg genkey | curvet pubkey --alg x25519 --format hex")]
pub struct Pubkey {
    /// The secret key, in any form; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    keys: KeyFlags,
    /// The form of the output
    #[arg(long, default_value = "pem")]
    format: KeyFormat,
}

impl Pubkey {
    pub fn run(self) -> Outcome {
        let output = Output::standard()?.accepting(self.format.into())?;
        let secret = self.keys.read(&self.file, Some(Role::Secret), |_| true)?;
        let choice = self.keys.settle(&[&secret])?;
        let algorithm = choice.algorithm;
        let mut public = vec![0; algorithm.public_bytes()];
        algorithm
            .public_key(&mut public, choice.bytes_of(&secret)?)
            .map_err(|error| Failure::about(&secret.name, error))?;
        output.finish_with_key(self.format.into(), algorithm, Role::Public, &public)
    }
}
