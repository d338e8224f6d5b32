//! `curvet decapsulate`

use std::path::PathBuf;

use curvet::keyfile::front_end::{Format, Role, read_ciphertext};
use curvet::{Error, Kind};
use zeroize::Zeroizing;

use crate::arguments::BareFormat;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::keys::KeyFlags;
use crate::message::identity;
use crate::output::Output;

/// Print the key that a ciphertext carries
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet decapsulate --key alice.pem --ciphertext for-alice.bin > session.key

Success does not show that the ciphertext is genuine. For one that is damaged, or made for
another key, every KEM but sntrup739 prints a key that nobody else has.")]
pub struct Decapsulate {
    /// Your secret key, in any form; '-' is standard input
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The ciphertext, in raw bytes, hex or base64
    #[arg(long, value_name = "FILE")]
    ciphertext: PathBuf,
    #[command(flatten)]
    keys: KeyFlags,
    /// The form of the key
    #[arg(long, default_value = "hex")]
    format: BareFormat,
}

impl Decapsulate {
    pub fn run(self) -> Outcome {
        identity::check_distinct_streams(&[&self.key, &self.ciphertext])?;
        let format = Format::from(self.format);
        let output = Output::standard()?.for_secret().accepting(format)?;
        let (file, choice) = self.keys.load(&self.key, Role::Secret, Kind::Kem)?;
        let (algorithm, secret) = (choice.algorithm, choice.bytes_of(&file)?);
        let mut input = Input::open(&self.ciphertext)?;
        let ciphertext =
            read_ciphertext(&input.read_small()?, algorithm).map_err(|error| Failure::about(&input.name, error))?;

        let mut key = Zeroizing::new(vec![0; algorithm.shared_bytes().unwrap_or_default()]);
        algorithm.decapsulate(&mut key, secret, &ciphertext).map_err(|error| {
            Failure::about(if error == Error::NonCanonical { &file.name } else { &input.name }, error)
        })?;
        output.write(&format.encode_bare(&key).expect("the flag allows only bare forms"))
    }
}
