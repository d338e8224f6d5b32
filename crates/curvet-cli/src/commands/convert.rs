//! `curvet convert`

use std::path::PathBuf;

use curvet::ed25519::{Ed25519, SigningKey, VerifyingKey};
use curvet::keyfile::front_end::Role;
use curvet::{agreement::Agreement, sign::Scheme, x25519::X25519};
use zeroize::Zeroizing;

use crate::arguments::KeyFormat;
use crate::failure::{Failure, Outcome};
use crate::keys::{KeyFile, KeyFlags};
use crate::output::Destination;

/// Write a key again in another form
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet convert alice.pem --format base64
  curvet convert wg.key --secret --alg x25519 --format pem -o alice.pem
  curvet convert bob.crt --format pem
  curvet convert ~/.ssh/id_ed25519.pub --to x25519 --format pem

A certificate gives its subject's public key. Its dates and signature are not checked.")]
pub struct Convert {
    /// The key, in any form; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The form of the output
    #[arg(long)]
    format: KeyFormat,
    /// Take the secret key: for a bare key, or a file with both kinds
    #[arg(long, conflicts_with = "public")]
    secret: bool,
    /// Take the public key: for a bare key, or a file with both kinds
    #[arg(long)]
    public: bool,
    #[command(flatten)]
    keys: KeyFlags,
    /// Map an ed25519 key, as libsodium does. A bare key is then taken for one
    #[arg(long, value_name = "ALG", ignore_case = true, value_parser = [X25519::NAME])]
    to: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

impl Convert {
    pub fn run(self) -> Outcome {
        let wanted = self.secret.then_some(Role::Secret).or(self.public.then_some(Role::Public));
        let file =
            self.keys.read(&self.file, wanted, |algorithm| self.to.is_none() || algorithm.name() == Ed25519::NAME)?;
        if self.to.is_some() {
            let key = to_x25519(&self.keys, &file)?;
            let output = self.destination.open(file.role)?.accepting(self.format.into())?;
            return output.finish_with_key(self.format.into(), X25519::NAME.parse()?, file.role, &key);
        }
        let choice = self.keys.settle(&[&file])?;
        let key = choice.bytes_of(&file)?;
        let output = self.destination.open(file.role)?.accepting(self.format.into())?;
        output.finish_with_key(self.format.into(), choice.algorithm, file.role, key)
    }
}

fn to_x25519(keys: &KeyFlags, file: &KeyFile) -> Outcome<Zeroizing<Vec<u8>>> {
    let choice = keys.settle_or(file, Ed25519::NAME.parse()?)?;
    if choice.algorithm.name() != Ed25519::NAME {
        let cause = format!("only an ed25519 key maps to x25519, and this is for {}", choice.algorithm);
        return Err(Failure::about(&file.name, cause));
    }
    let key = choice.bytes_of(file)?;
    let mapped = match file.role {
        Role::Secret => SigningKey::try_from(key).map(|key| key.to_x25519().as_bytes().to_vec()),
        Role::Public => VerifyingKey::try_from(key).and_then(|key| Ok(key.to_x25519()?.as_bytes().to_vec())),
    };
    mapped.map(Zeroizing::new).map_err(|error| Failure::about(&file.name, error))
}
