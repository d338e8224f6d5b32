//! `curvet batch derive`

use std::path::PathBuf;

use curvet::Kind;
use curvet::keyfile::front_end::Role;

use super::answer::Job;
use super::stream::{LINE_HELP, Stream};
use crate::failure::Outcome;
use crate::input;
use crate::keys::{Choice, KeyFile};

/// Print the secret shared with each peer
#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  curvet batch derive --key server.pem peers.txt
  curvet batch derive --alg x448 < secrets-and-peers.csv

Each line holds SECRET PEER, parted by spaces, tabs, a comma or a semicolon; with --key, just PEER.
{LINE_HELP}

Each result is a raw coordinate, not yet a key. Hash it with both public keys before use."))]
pub struct Derive {
    /// One secret key, in any form, for all the peers
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    stream: Stream,
}

impl Derive {
    pub fn run(self) -> Outcome {
        let flag = self.stream.algorithm.named;
        let Some(path) = &self.key else {
            return self
                .stream
                .run(Job::Agree, flag.map(|named| Choice::from_flag(named).of_kind(Kind::Agreement)).transpose()?);
        };
        input::check_distinct(&[path, &self.stream.file])?;
        let key = KeyFile::read(path, Some(Role::Secret))?;
        let choice = Choice::settle(flag, &key, None)?.of_kind(Kind::Agreement)?;
        let secret = choice.bytes_of(&key)?.to_vec().into();
        self.stream.run(Job::AgreeMany { secret }, Some(choice))
    }
}
