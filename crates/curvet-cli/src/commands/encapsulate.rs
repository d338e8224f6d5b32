//! `curvet encapsulate`

use std::io::{self, Write};
use std::path::PathBuf;

use curvet::keyfile::front_end::{Format, Role};
use curvet::{Error, Kind};
use zeroize::Zeroizing;

use crate::arguments::BareFormat;
use crate::atomic_file::AtomicFile;
use crate::failure::{Failure, Outcome};
use crate::keys::KeyFlags;
use crate::message::identity;
use crate::output::{self, Output};
use crate::{input, shown};

/// Print a fresh key, and write the ciphertext that gives it to a peer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet keygen xwing -o alice.pem && curvet pubkey alice.pem > alice.pub
  curvet encapsulate --peer alice.pub --ciphertext for-alice.bin > session.key

The key is ready for use. Send the ciphertext, which is raw bytes, and keep the key.
You get both or neither: if the key cannot be written, the ciphertext is taken back.")]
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
    keys: KeyFlags,
    /// The form of the key
    #[arg(long, default_value = "hex")]
    format: BareFormat,
}

impl Encapsulate {
    pub fn run(self) -> Outcome {
        if input::is_standard(&self.ciphertext) || identity::is_standard_output(&self.ciphertext) {
            return Err(Failure::usage(
                "standard output takes the key, which is secret; give --ciphertext a file of its own",
            ));
        }
        let format = Format::from(self.format);
        let output = Output::standard()?.for_secret().accepting(format)?;
        let (peer, choice) = self.keys.load(&self.peer, Role::Public, Kind::Kem)?;
        let (algorithm, public) = (choice.algorithm, choice.bytes_of(&peer)?);
        let about_file = |cause| Failure::about(shown::name(self.ciphertext.as_os_str()), cause);
        let file = AtomicFile::create(&self.ciphertext, false, self.force).map_err(about_file)?;

        let mut ciphertext = vec![0; algorithm.ciphertext_bytes().unwrap_or_default()];
        let mut key = Zeroizing::new(vec![0; algorithm.shared_bytes().unwrap_or_default()]);
        algorithm.encapsulate(&mut ciphertext, &mut key, public).map_err(|error| match error {
            Error::Random(_) => error.into(),
            _ => Failure::about(&peer.name, error),
        })?;
        let key = format.encode_bare(&key).expect("the flag allows only bare forms");

        // A file can be taken back and a printed key cannot, so the key comes last.
        file.file().write_all(&ciphertext).map_err(about_file)?;
        let placed = file.commit_provisionally().map_err(about_file)?;
        let Err(failure) = output.write(&key) else { return Ok(()) };
        placed.undo().map_err(|error| {
            about_file(io::Error::other(format!("its key was lost, and it could not be taken back: {error}")))
        })?;
        Err(match failure {
            Failure::ClosedPipe => Failure::about(output::STANDARD, "the pipe is closed, so no ciphertext was written"),
            failure => failure,
        })
    }
}
