//! The flags of `sign` and `verify` for BLS12-381's second suite.

use std::path::Path;

use curvet::bls12381::pop::{self, ProvenKey};
use curvet::bls12381::{Bls12381, SigningKey};
use curvet::sign::Scheme;
use curvet::{Algorithm, Error};

use crate::failure::{Failure, Outcome};
use crate::message::Message;

#[derive(clap::Args)]
pub struct Suite {
    /// Use the suite with proofs of possession, as Ethereum does (bls12381 only)
    #[arg(long)]
    pop: bool,
    /// Take no message: the signature is that suite's proof of possession of the key
    #[arg(long, conflicts_with = "file")]
    proof: bool,
}

impl Suite {
    /// The path of the message, if there is one.
    pub fn message_path<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        (!self.proof).then_some(file)
    }

    /// Refuses the flags for a key that has no such suite, and then reads the message.
    pub fn read_message(&self, algorithm: Algorithm, key_name: &str, file: &Path) -> Outcome<Message> {
        if (self.pop || self.proof) && algorithm.name() != Bls12381::NAME {
            return Err(Failure::about(
                key_name,
                format_args!("{algorithm} has no proofs of possession; bls12381 has"),
            ));
        }
        if self.proof { Ok(Message { name: "its own key".into(), bytes: Vec::new() }) } else { Message::read(file) }
    }

    pub fn sign(&self, algorithm: Algorithm, out: &mut [u8], secret: &[u8], message: &[u8]) -> Result<(), Error> {
        if !(self.pop || self.proof) {
            return algorithm.sign(out, secret, message);
        }
        let key = SigningKey::try_from(secret)?;
        out.copy_from_slice(if self.proof { pop::prove(&key) } else { pop::sign(&key, message) }.as_ref());
        Ok(())
    }

    pub fn verify(&self, algorithm: Algorithm, public: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
        if self.proof {
            ProvenKey::new(public.try_into()?, &signature.try_into()?).map(drop)
        } else if self.pop {
            pop::verify(&public.try_into()?, message, &signature.try_into()?)
        } else {
            algorithm.verify(public, message, signature)
        }
    }
}
