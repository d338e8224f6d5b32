//! HPKE in the caller's buffers and by an algorithm's name, for curvet's own front ends. This module may change in any release.

use alloc::boxed::Box;

use arith::cpu::{guarded, try_guarded};

use super::context::{COPYING, Context, SYMMETRIC};
use super::kem::derive_scalar;
pub use super::kem::sealed::Dhkem;
use super::{Options, PublicKey, SecretKey, TAG_BYTES};
use crate::{Algorithm, Error, Random};

/// The length of the plaintext in a sealed message.
pub fn plaintext_bytes(enc_bytes: usize, sealed_bytes: usize) -> Result<usize, Error> {
    Error::check_at_least(enc_bytes + TAG_BYTES, sealed_bytes).map(|()| sealed_bytes - enc_bytes - TAG_BYTES)
}

/// `sealed` holds the plaintext, between room for `enc` and room for the tag. After a failure it is zeros.
pub fn seal_in_place(
    sealed: &mut [u8],
    recipient: &(impl PublicKey + ?Sized),
    Options { suite, info, aad }: Options,
    rng: &mut dyn Random,
) -> Result<(), Error> {
    let outcome = plaintext_bytes(recipient.enc_bytes(), sealed.len()).and_then(|_| {
        let (enc, rest) = sealed.split_at_mut(recipient.enc_bytes());
        try_guarded(recipient.facts().depth, |cpu| {
            Context::of_sender(cpu, enc, recipient, suite, info, rng)?.seal_in_place(rest, aad)
        })
    });
    outcome.inspect_err(|_| sealed.fill(0))
}

pub fn seal_into(
    sealed: &mut [u8],
    recipient: &(impl PublicKey + ?Sized),
    plaintext: &[u8],
    options: Options,
    rng: &mut dyn Random,
) -> Result<(), Error> {
    Error::check_length(recipient.enc_bytes() + plaintext.len() + TAG_BYTES, sealed.len())?;
    guarded(COPYING, |_| sealed[recipient.enc_bytes()..][..plaintext.len()].copy_from_slice(plaintext));
    seal_in_place(sealed, recipient, options, rng)
}

/// Gives the part of `sealed` that then holds the plaintext.
pub fn open_in_place<'a>(
    sealed: &'a mut [u8],
    secret: &(impl SecretKey + ?Sized),
    options: Options,
) -> Result<&'a [u8], Error> {
    let length = plaintext_bytes(secret.enc_bytes(), sealed.len())?;
    let (enc, rest) = sealed.split_at_mut(secret.enc_bytes());
    let (body, tag) = rest.split_at_mut(length);
    open_body(body, secret, enc, tag, options).map(|()| &*body)
}

/// After a failure `plaintext` holds nothing of the message.
pub fn open_into(
    plaintext: &mut [u8],
    secret: &(impl SecretKey + ?Sized),
    sealed: &[u8],
    options: Options,
) -> Result<(), Error> {
    Error::check_length(plaintext_bytes(secret.enc_bytes(), sealed.len())?, plaintext.len())?;
    // Each byte of the input is read once, since another thread may be changing a buffer from C or Python.
    let (enc, rest) = sealed.split_at(secret.enc_bytes());
    let (body, tag) = rest.split_at(plaintext.len());
    plaintext.copy_from_slice(body);
    open_body(plaintext, secret, &Box::<[u8]>::from(enc), tag, options)
}

fn open_body(
    body: &mut [u8],
    secret: &(impl SecretKey + ?Sized),
    enc: &[u8],
    tag: &[u8],
    Options { suite, info, aad }: Options,
) -> Result<(), Error> {
    try_guarded(secret.facts().depth, |cpu| {
        let tag = tag.as_chunks().0[0];
        Context::of_receiver(cpu, secret, enc, suite, info)?.open_in_place(body, &tag, aad)
    })
}

/// The bytes of the key that [`derive_key`](super::derive_key) gives for a curve.
pub fn derive_secret<A: Dhkem>(out: &mut [u8], seed: &[u8]) -> Result<(), Error> {
    Error::check_length(A::SECRET_BYTES, out.len())?;
    try_guarded(SYMMETRIC, |_| derive_scalar::<A>(out, seed))
}

type FromBytes<Key> = fn(&[u8]) -> Result<Box<Key>, Error>;

/// How a system's keys are made from their bytes.
#[derive(Clone, Copy)]
pub struct Keys {
    pub public: FromBytes<dyn PublicKey>,
    pub secret: FromBytes<dyn SecretKey>,
}

impl Keys {
    /// # Errors
    /// [`Error::NotForHpke`] if HPKE has no KEM for the algorithm.
    pub fn of(algorithm: Algorithm) -> Result<Self, Error> {
        macro_rules! secret {
            (agreement, $system:ty, $bytes:ident) => {
                try_guarded(SYMMETRIC, |_| crate::agreement::SecretKey::<$system>::try_from($bytes).map(Box::new))?
            };
            (kem, $system:ty, $bytes:ident) => {
                crate::kem::on_bytes::prepare_secret::<$system>($bytes)?
            };
        }
        macro_rules! one {
            ($kind:ident $module:ident $feature:literal $system:ident [hpke $($later:tt)*]) => {
                #[cfg(feature = $feature)]
                if algorithm.name() == stringify!($module) {
                    return Ok(Self {
                        public: |bytes| Ok(Box::new(crate::$module::PublicKey::try_from(bytes)?)),
                        secret: |bytes| Ok(secret!($kind, crate::$module::$system, bytes)),
                    });
                }
            };
            ($($other:tt)*) => {};
        }
        macro_rules! each {
            ($($kind:ident $module:ident $feature:literal $system:ident { extras: $extras:tt, $($facts:tt)* })*) => {
                $(one!($kind $module $feature $system $extras);)*
            };
        }
        crate::with_systems!(each);
        let _ = algorithm;
        Err(Error::NotForHpke)
    }
}
