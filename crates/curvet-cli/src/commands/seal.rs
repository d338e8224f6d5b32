//! `curvet seal`

use std::path::PathBuf;

use curvet::hpke::{TAG_BYTES, front_end};
use curvet::keyfile::front_end::Role;
use curvet::{Error, SystemRandom};

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::keys::KeyFlags;
use crate::message::{self, identity};
use crate::output::Destination;
use crate::sealing::{self, MAX_PLAINTEXT_BYTES, SealFlags};

/// Encrypt a message for the holder of a public key
#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  curvet keygen xwing -o alice.pem && curvet pubkey alice.pem > alice.pub
  curvet seal --peer alice.pub report.pdf -o report.sealed
  tar c notes | curvet seal --peer alice.pub --info backups > notes.sealed

{}
An empty standard input or pipe is refused; an empty file is a message like any other.", sealing::HELP))]
pub struct Seal {
    /// The message; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The recipient's public key, in any form
    #[arg(long, value_name = "FILE")]
    peer: PathBuf,
    #[command(flatten)]
    keys: KeyFlags,
    #[command(flatten)]
    flags: SealFlags,
    #[command(flatten)]
    destination: Destination,
}

impl Seal {
    pub fn run(self) -> Outcome {
        identity::check_distinct_streams(&[&self.file, &self.peer])?;
        let output = self.destination.open(Role::Public)?;
        if output.is_terminal() {
            return Err(Failure::usage(
                "a sealed message is binary, and standard output is a terminal; redirect it, or use -o",
            ));
        }
        let (peer, choice, keys) = sealing::load_key(&self.keys, &self.peer, Role::Public)?;
        let recipient = (keys.public)(choice.bytes_of(&peer)?).map_err(|error| Failure::about(&peer.name, error))?;

        let mut input = Input::open(&self.file)?;
        let mut sealed = sealing::hold(&mut input, MAX_PLAINTEXT_BYTES, [recipient.enc_bytes(), TAG_BYTES])?;
        // Nothing from another program most likely means that it failed.
        if sealed.len() == recipient.enc_bytes() + TAG_BYTES && identity::is_fed(&self.file) {
            return Err(Failure::about(input.name, message::EMPTY_STREAM));
        }
        front_end::seal_in_place(&mut sealed, &*recipient, self.flags.options(), &mut SystemRandom).map_err(
            |error| match error {
                Error::Random(_) => error.into(),
                _ => Failure::about(&peer.name, error),
            },
        )?;
        output.write(&sealed)?;
        output.finish()
    }
}
