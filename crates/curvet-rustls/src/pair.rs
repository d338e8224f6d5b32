//! An ephemeral key pair.

use std::mem;

use curvet::{Algorithm, Error};
use rustls::crypto::SharedSecret;
use zeroize::Zeroizing;

/// Its secret stays at one place on the heap, since moving a key by value would leave copies on the stack.
pub struct Pair {
    pub secret: Zeroizing<Vec<u8>>,
    pub public: Vec<u8>,
}

impl Pair {
    pub fn generate(algorithm: Algorithm) -> Result<Self, Error> {
        let mut secret = Zeroizing::new(vec![0; algorithm.secret_bytes()]);
        let mut public = vec![0; algorithm.public_bytes()];
        algorithm.generate_secrets(&mut secret)?;
        algorithm.public_key(&mut public, &secret)?;
        Ok(Self { secret, public })
    }

    pub fn agree(&self, algorithm: Algorithm, peer: &[u8]) -> Result<SharedSecret, Error> {
        let mut shared = Zeroizing::new(vec![0; algorithm.shared_bytes().unwrap_or_default()]);
        algorithm.agree(&mut shared, &self.secret, peer)?;
        // rustls takes the allocation over, and wipes it.
        Ok(mem::take(&mut *shared).into())
    }
}
