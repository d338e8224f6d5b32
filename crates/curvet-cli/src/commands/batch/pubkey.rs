//! `curvet batch pubkey`

use super::answer::Job;
use super::stream::{LINE_HELP, Stream};
use crate::failure::Outcome;

/// Print the public key of each secret key
#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  curvet batch pubkey secrets.txt --alg x25519
  curvet batch pubkey --alg x25519 --format base64 < secrets.txt > publics.txt

Each line holds a SECRET.
{LINE_HELP}"))]
pub struct Pubkey {
    #[command(flatten)]
    stream: Stream,
}

impl Pubkey {
    pub fn run(self) -> Outcome {
        self.stream.run(Job::PublicKeys, self.stream.algorithm.named)
    }
}
