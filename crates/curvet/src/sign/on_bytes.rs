//! The calls on bytes, for curvet's own front ends, which keep no key between calls. They are faster than making one, no
//! key passes through the caller's frame, and a call that is refused writes nothing. This module may change in any release.

use super::{Message, Scheme, Signature, SigningKey, VerifyingKey};
use crate::bytes::sealed::Zeros;
use crate::bytes::write;
use crate::random::DRAWING;
use crate::sign::system::Kernels;
use crate::{Error, Random};
use arith::cpu::{Cpu, try_guarded};

/// Fills `out` with a whole number of secrets, or with zeros if `rng` fails.
pub fn generate<S: Scheme>(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    Error::count_items(out, S::SECRET_BYTES)?;
    try_guarded(DRAWING, |_| {
        let outcome = out.chunks_exact_mut(S::SECRET_BYTES).try_for_each(|secret| S::Kernels::generate(secret, rng));
        outcome.inspect_err(|_| out.fill(0))
    })
}

pub fn public_key<S: Scheme>(out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
    Error::check_length(S::SECRET_BYTES, secret.len())?;
    try_guarded(S::Kernels::STACK.base, |cpu| {
        S::Kernels::check_secret(secret)?;
        Error::check_length(S::PUBLIC_BYTES, out.len())?;
        S::Kernels::public_key(cpu, out, secret);
        Ok(())
    })
}

pub fn public_keys<S: Scheme>(out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
    Error::check_length(Error::count_items(secrets, S::SECRET_BYTES)?.saturating_mul(S::PUBLIC_BYTES), out.len())?;
    try_guarded(S::Kernels::STACK.batch, |cpu| {
        secrets.chunks_exact(S::SECRET_BYTES).try_for_each(S::Kernels::check_secret)?;
        S::Kernels::public_keys(cpu, out, secrets);
        Ok(())
    })
}

pub fn sign<S: Scheme>(out: &mut [u8], secret: &[u8], message: &mut dyn Message) -> Result<(), Error> {
    Error::check_length(S::SECRET_BYTES, secret.len())?;
    try_guarded(S::Kernels::STACK.single, |cpu| {
        S::Kernels::check_secret(secret)?;
        let mut signature = S::SignatureBytes::ZEROS;
        S::Kernels::sign(cpu, signature.as_mut(), secret, None, message)?;
        write(out, signature.as_ref())
    })
}

/// The key with these bytes, on the heap.
#[cfg(feature = "alloc")]
pub fn prepare_secret<S: Scheme>(secret: &[u8]) -> Result<alloc::boxed::Box<SigningKey<S>>, Error> {
    try_guarded(arith::cpu::Depth::for_values_of(size_of::<SigningKey<S>>()), |_| {
        SigningKey::try_from(secret).map(Into::into)
    })
}

pub fn sign_prepared<S: Scheme>(out: &mut [u8], key: &SigningKey<S>, message: &mut dyn Message) -> Result<(), Error> {
    try_guarded(S::Kernels::STACK.single, |cpu| write(out, key.sign_on(cpu, message)?.as_ref()))
}

pub fn verify<S: Scheme>(public: &[u8], message: &mut dyn Message, signature: &[u8]) -> Result<(), Error> {
    if public.len() == S::PUBLIC_BYTES && signature.len() == S::SIGNATURE_BYTES {
        return S::Kernels::verify_once_vartime(Cpu::current(), signature, public, message);
    }
    VerifyingKey::<S>::try_from(public)?.verify_stream(message, &Signature::try_from(signature)?)
}
