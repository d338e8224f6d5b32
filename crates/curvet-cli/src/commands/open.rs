//! `curvet open`

use std::path::PathBuf;

use curvet::Error;
use curvet::hpke::{TAG_BYTES, front_end};
use curvet::keyfile::front_end::Role;

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::keys::KeyFlags;
use crate::message::identity;
use crate::output::Destination;
use crate::sealing::{self, MAX_PLAINTEXT_BYTES, SealFlags};

/// Decrypt a message that was sealed for your key
#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  curvet open --key alice.pem report.sealed -o report.pdf
  curvet open --key alice.pem --info backups notes.sealed | tar x

{}
Nothing is written unless the whole message is genuine.", sealing::HELP))]
pub struct Open {
    /// The sealed message, in raw bytes; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Your secret key, in any form
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    keys: KeyFlags,
    #[command(flatten)]
    flags: SealFlags,
    #[command(flatten)]
    destination: Destination,
}

impl Open {
    pub fn run(self) -> Outcome {
        identity::check_distinct_streams(&[&self.file, &self.key])?;
        let output = self.destination.open(Role::Secret)?;
        let (key, choice, keys) = sealing::load_key(&self.keys, &self.key, Role::Secret)?;
        let secret = (keys.secret)(choice.bytes_of(&key)?).map_err(|error| Failure::about(&key.name, error))?;

        let mut input = Input::open(&self.file)?;
        let mut sealed = sealing::hold(&mut input, secret.enc_bytes() + MAX_PLAINTEXT_BYTES + TAG_BYTES, [0, 0])?;
        let hint = hint(&sealed);
        let plaintext = front_end::open_in_place(&mut sealed, &*secret, self.flags.options()).map_err(|error| {
            // The key of small order is the one inside the message.
            let error = if error == Error::SmallOrder { Error::NotAuthentic } else { error };
            Failure::about(&input.name, format_args!("{error}{hint}"))
        })?;
        output.write(plaintext)?;
        output.finish()
    }
}

/// What to add to the refusal of a file that cannot be what `seal` wrote, which opens with 32 or more random bytes.
fn hint(file: &[u8]) -> &'static str {
    let opening = file.get(..32).unwrap_or_default();
    if file.starts_with(b"age-encryption.org/") || file.starts_with(b"-----BEGIN AGE") {
        "; age encrypted this file, and only age can decrypt it"
    } else if opening.starts_with(b"\xff\xfe") {
        "; it looks like UTF-16, into which PowerShell turns redirected bytes, so seal with -o"
    } else if !opening.is_empty() && opening.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) {
        "; it looks like text, and a sealed message is raw bytes, so decode any hex or base64 first"
    } else {
        ""
    }
}
