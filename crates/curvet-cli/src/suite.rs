//! The flags of `sign` and `verify` for BLS12-381's second suite.

use std::path::Path;

use curvet::bls12381::pop::{self, ProvenKey};
use curvet::bls12381::{Bls12381, SigningKey};
use curvet::blsbn254::BlsBn254;
use curvet::sign::Scheme;
use curvet::{Algorithm, Error};

use crate::failure::{Failure, Outcome};
use crate::message::{Message, Readings};

/// How often signing reads a message. Two is safe for any scheme, and costs a pipe its constant memory.
pub fn readings_to_sign(algorithm: Algorithm) -> Readings {
    if [Bls12381::NAME, BlsBn254::NAME].contains(&algorithm.name()) { Readings::One } else { Readings::Two }
}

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

    /// Refuses the flags for a key that has no such suite, and then opens the message.
    pub fn open_message(
        &self,
        algorithm: Algorithm,
        key_name: &str,
        file: &Path,
        readings: Readings,
    ) -> Outcome<Message> {
        if (self.pop || self.proof) && algorithm.name() != Bls12381::NAME {
            return Err(Failure::about(
                key_name,
                format_args!("{algorithm} has no proofs of possession; bls12381 has"),
            ));
        }
        if self.proof { Ok(Message::of_proof()) } else { Message::open(file, readings) }
    }

    pub fn sign(
        &self,
        algorithm: Algorithm,
        out: &mut [u8],
        secret: &[u8],
        message: &mut Message,
    ) -> Result<(), Error> {
        if !(self.pop || self.proof) {
            return algorithm.sign_stream(out, secret, message);
        }
        let key = SigningKey::try_from(secret)?;
        out.copy_from_slice(if self.proof { pop::prove(&key) } else { pop::sign_stream(&key, message)? }.as_ref());
        Ok(())
    }

    pub fn verify(
        &self,
        algorithm: Algorithm,
        public: &[u8],
        message: &mut Message,
        signature: &[u8],
    ) -> Result<(), Error> {
        if self.proof {
            ProvenKey::new(public.try_into()?, &signature.try_into()?).map(drop)
        } else if self.pop {
            pop::verify_stream(&public.try_into()?, message, &signature.try_into()?)
        } else {
            algorithm.verify_stream(public, message, signature)
        }
    }

    /// What to add to the refusal of a signature that may be of the other suite.
    pub fn hint(&self, algorithm: Algorithm) -> &'static str {
        match self.pop {
            _ if self.proof || algorithm.name() != Bls12381::NAME => "",
            true => "; if it was made in the basic suite, leave out --pop",
            false => "; if it was made in the suite with proofs of possession, as Ethereum's are, add --pop",
        }
    }
}
