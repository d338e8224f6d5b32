//! `curvet batch`: a line of output for each item, in constant memory.

mod answer;
mod derive;
mod keygen;
mod lines;
mod memory;
mod preamble;
mod pubkey;
mod sink;
mod stream;
mod threads;

use crate::failure::Outcome;

/// Work on many keys, one on each line
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  curvet batch keygen 1000 -o pairs.txt
  cut -d' ' -f1 pairs.txt | curvet batch pubkey --alg x25519
  curvet batch derive --key server.pem peers.txt | paste peers.txt -")]
pub enum Batch {
    Pubkey(pubkey::Pubkey),
    Derive(derive::Derive),
    Keygen(keygen::Keygen),
}

impl Batch {
    pub fn run(self) -> Outcome {
        match self {
            Self::Pubkey(command) => command.run(),
            Self::Derive(command) => command.run(),
            Self::Keygen(command) => command.run(),
        }
    }
}

/// The most items in one call to the library: enough to fill its lanes and to spread the cost of a write.
const BLOCK_ITEMS: usize = 1024;
