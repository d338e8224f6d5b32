//! `curvet batch`: a line of output for each item, in constant memory.

mod answer;
mod derive;
mod keygen;
mod lines;
mod pubkey;
mod stream;

use zeroize::Zeroizing;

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

/// Bytes that may be secret.
type Wiped = Zeroizing<Vec<u8>>;

/// Makes room for `more` bytes. `Vec` would grow by itself, but leave a copy behind.
#[inline]
fn reserve(buffer: &mut Wiped, more: usize) {
    if buffer.capacity() - buffer.len() < more {
        let mut larger = Vec::with_capacity((buffer.len() + more).next_power_of_two());
        larger.extend_from_slice(buffer);
        *buffer = larger.into();
    }
}

#[inline]
fn append(buffer: &mut Wiped, bytes: &[u8]) {
    reserve(buffer, bytes.len());
    buffer.extend_from_slice(bytes);
}
