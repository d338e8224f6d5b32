//! The traits of `signature` 3. Its error names no cause, so call the inherent `verify` to learn one.

use ::signature_3::{Error, Keypair, SignatureEncoding, Signer, Verifier};

use crate::sign::{Scheme, Signature, SigningKey, VerifyingKey};

impl<S: Scheme> Signer<Signature<S>> for SigningKey<S> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>, Error> {
        Ok(self.sign(message))
    }
}

impl<S: Scheme> Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    fn verifying_key(&self) -> VerifyingKey<S> {
        self.verifying_key()
    }
}

impl<S: Scheme> Verifier<Signature<S>> for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        self.verify(message, signature).or(Err(Error::new()))
    }
}

impl<S: Scheme<SignatureBytes = [u8; N]>, const N: usize> From<Signature<S>> for [u8; N] {
    fn from(signature: Signature<S>) -> Self {
        *signature.as_bytes()
    }
}

impl<S: Scheme> SignatureEncoding for Signature<S>
where
    Self: Into<S::SignatureBytes>,
{
    type Repr = S::SignatureBytes;
}
