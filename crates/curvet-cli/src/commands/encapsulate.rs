//! `curvet encapsulate`

use std::path::PathBuf;

use curvet::keyfile::front_end::{Format, Role};
use curvet::{Error, Kind};
use zeroize::Zeroizing;

use crate::arguments::{AlgorithmFlag, BareFormat};
use crate::failure::{Failure, Outcome};
use crate::input;
use crate::keys::{Choice, KeyFile};
use crate::output::Output;

/// Print a fresh key, and write the ciphertext that gives it to a peer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet keygen sntrup761x25519 -o alice.pem && curvet pubkey alice.pem > alice.pub
  curvet encapsulate --peer alice.pub --ciphertext for-alice.bin > session.key

The key is ready for use. Send the ciphertext, which is raw bytes, and keep the key.")]
pub struct Encapsulate {
    /// The peer's public key, in any form; '-' is standard input
    #[arg(long, value_name = "FILE")]
    peer: PathBuf,
    /// Write the ciphertext to FILE, whole or not at all
    #[arg(long, value_name = "FILE")]
    ciphertext: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    algorithm: AlgorithmFlag,
    /// The form of the key
    #[arg(long, default_value = "hex")]
    format: BareFormat,
}

impl Encapsulate {
    pub fn run(self) -> Outcome {
        if input::is_standard(&self.ciphertext) {
            return Err(Failure::usage("standard output takes the key, which is secret; give --ciphertext a file"));
        }
        let format = Format::from(self.format);
        let output = Output::standard()?.accepting(format)?;
        let peer = KeyFile::read(&self.peer, Some(Role::Public))?;
        let choice = Choice::for_kind(Kind::Kem, self.algorithm.named, &peer)?;
        let (algorithm, public) = (choice.algorithm, choice.bytes_of(&peer)?);
        let file = Output::file(&self.ciphertext, Role::Public, self.force)?;

        let mut ciphertext = vec![0; algorithm.ciphertext_bytes().unwrap_or_default()];
        let mut key = Zeroizing::new(vec![0; algorithm.shared_bytes().unwrap_or_default()]);
        algorithm.encapsulate(&mut ciphertext, &mut key, public).map_err(|error| match error {
            Error::Random(_) => error.into(),
            _ => Failure::about(&peer.name, error),
        })?;
        // The file appears last, so that no ciphertext is left, or replaced, for a key that was lost.
        file.write(&ciphertext)?;
        output.write(&format.encode_bare(&key).expect("the flag allows only bare forms"))?;
        file.finish()
    }
}
