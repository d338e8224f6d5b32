//! `curvet verify`

use std::path::PathBuf;

use curvet::keyfile::front_end::{Role, read_signature};
use curvet::{Error, Kind};

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::keys::KeyFlags;
use crate::message::{self, Readings, identity};
use crate::suite::Suite;

/// Check a signature; the exit status is the verdict
#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  curvet verify --peer signer.pub --signature report.sig report.pdf && echo genuine
  curvet verify --peer signer.pub --signature disk.sig < disk.img

A valid signature gives status 0 and no output. Anything else gives another status, and its cause.

{}", message::HELP))]
pub struct Verify {
    /// The message; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The signer's public key, in any form
    #[arg(long, value_name = "FILE")]
    peer: PathBuf,
    /// The signature, in hex, base64 or raw bytes
    #[arg(long, value_name = "FILE")]
    signature: PathBuf,
    #[command(flatten)]
    keys: KeyFlags,
    #[command(flatten)]
    suite: Suite,
}

impl Verify {
    pub fn run(self) -> Outcome {
        identity::check_distinct_streams(&Vec::from_iter(
            self.suite.message_path(&self.file).into_iter().chain([&*self.peer, &self.signature]),
        ))?;
        let (peer, choice) = self.keys.load(&self.peer, Role::Public, Kind::Signature)?;
        let (algorithm, public) = (choice.algorithm, choice.bytes_of(&peer)?);
        let mut input = Input::open(&self.signature)?;
        let signature =
            read_signature(&input.read_small()?, algorithm).map_err(|error| Failure::about(&input.name, error))?;
        let mut message = self.suite.open_message(algorithm, &peer.name, &self.file, Readings::One)?;

        self.suite.verify(algorithm, public, &mut message, &signature).map_err(|error| match error {
            Error::WrongSignature => {
                let hint = self.suite.hint(algorithm);
                Failure::about(input.name, format_args!("not a signature of {} by {}{hint}", message.name, peer.name))
            }
            Error::MalformedSignature => Failure::about(input.name, error),
            _ => message.blame(&error).unwrap_or_else(|| Failure::about(&peer.name, error)),
        })
    }
}
