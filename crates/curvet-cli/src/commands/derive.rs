//! `curvet derive`

use std::path::PathBuf;

use curvet::keyfile::front_end::{Format, Role};
use curvet::{Algorithm, Error, Kind};
use zeroize::Zeroizing;

use crate::arguments::BareFormat;
use crate::failure::{Failure, Outcome};
use crate::keys::KeyFlags;
use crate::message::identity;
use crate::output::Output;

/// Print the secret shared by your secret key and a peer's public key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet derive --key alice.pem --peer bob.pub
  curvet derive --key alice.pem --peer bob.pub --format raw | cat - alice.pub bob.pub | sha256sum

The result is a raw coordinate, not yet a key. Hash it with both public keys before use,
in an order and a form that both sides share.")]
pub struct Derive {
    /// Your secret key, in any form; '-' is standard input
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The peer's public key or certificate. A certificate's dates and signature are not checked
    #[arg(long, value_name = "FILE")]
    peer: PathBuf,
    #[command(flatten)]
    keys: KeyFlags,
    /// The form of the output
    #[arg(long, default_value = "hex")]
    format: BareFormat,
}

impl Derive {
    pub fn run(self) -> Outcome {
        identity::check_distinct_streams(&[&self.key, &self.peer])?;
        let format = Format::from(self.format);
        let output = Output::standard()?.for_secret().accepting(format)?;
        let is_for_agreement = |algorithm: Algorithm| algorithm.kind() == Kind::Agreement;
        let secret = self.keys.read(&self.key, Some(Role::Secret), is_for_agreement)?;
        let named = secret.key.algorithm().ok().flatten();
        let suits_secret = |algorithm| named.map_or(is_for_agreement(algorithm), |named| named == algorithm);
        let peer = self.keys.read(&self.peer, Some(Role::Public), suits_secret)?;
        let choice = self.keys.settle(&[&secret, &peer])?.of_kind(Kind::Agreement)?;
        let algorithm = choice.algorithm;
        let (secret_bytes, peer_bytes) = (choice.bytes_of(&secret)?, choice.bytes_of(&peer)?);
        if secret.key.is_same_bare_key(&peer.key) {
            let cause = format!("the same key as {}; --peer takes the other side's public key", secret.name);
            return Err(Failure::about(&peer.name, cause));
        }

        let mut shared = Zeroizing::new(vec![0; algorithm.shared_bytes().unwrap_or_default()]);
        algorithm.agree(&mut shared, secret_bytes, peer_bytes).map_err(|error| {
            Failure::about(if error == Error::WeakSecret { &secret.name } else { &peer.name }, error)
        })?;
        output.write(&format.encode_bare(&shared).expect("the flag allows only bare forms"))
    }
}
