//! Ed25519, from a 32-byte secret as curvet's C interface signs. So each signer computes its public key on every call.

use graviola::signing::eddsa::{Ed25519SigningKey, Ed25519VerifyingKey};

use super::linked::locked_version;
use crate::contestant::{Contestant, Row, array, put};
use crate::systems::ED25519;

pub fn aws_lc() -> Contestant {
    let key_pair = |secret: &[u8]| {
        let (mut public, mut pair) = ([0; 32], [0; 64]);
        // SAFETY: the buffers have the 32, 64 and 32 bytes that it needs.
        unsafe { aws_lc_sys::ED25519_keypair_from_seed(public.as_mut_ptr(), pair.as_mut_ptr(), secret.as_ptr()) };
        (public, pair)
    };
    Contestant::new("aws-lc", format!("(aws-lc-sys {})", locked_version("aws-lc-sys")), ED25519)
        .with(Row::Public, move |out, secret, _| put(out, &key_pair(secret).0))
        .with(Row::Sign, move |out, secret, message| {
            let (_, pair) = key_pair(secret);
            // SAFETY: the output and the pair have 64 bytes, and the message goes with its length.
            unsafe { aws_lc_sys::ED25519_sign(out.as_mut_ptr(), message.as_ptr(), message.len(), pair.as_ptr()) == 1 }
        })
        .with(Row::Verify, |_, claim, message| {
            let (public, signature) = claim.split_at(32);
            // SAFETY: the signature has 64 bytes and the key 32, and the message goes with its length.
            unsafe {
                aws_lc_sys::ED25519_verify(message.as_ptr(), message.len(), signature.as_ptr(), public.as_ptr()) == 1
            }
        })
}

pub fn graviola() -> Contestant {
    let key = Ed25519SigningKey::from_bytes;
    Contestant::new("graviola", locked_version("graviola"), ED25519)
        .with(Row::Public, move |out, secret, _| key(secret).is_ok_and(|key| put(out, &key.public_key().as_bytes())))
        .with(Row::Sign, move |out, secret, message| key(secret).is_ok_and(|key| put(out, &key.sign(message))))
        .with(Row::Verify, |_, claim, message| {
            let (public, signature) = claim.split_at(32);
            Ed25519VerifyingKey::from_bytes(public).and_then(|key| key.verify(signature, message)).is_ok()
        })
}

pub fn dalek() -> Contestant {
    use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey};
    let key = |secret: &[u8]| SigningKey::from_bytes(array(secret));
    Contestant::new("dalek", locked_version("ed25519-dalek"), ED25519)
        .with(Row::Public, move |out, secret, _| put(out, key(secret).verifying_key().as_bytes()))
        .with(Row::Sign, move |out, secret, message| put(out, &key(secret).sign(message).to_bytes()))
        .with(Row::Verify, |_, claim, message| {
            let (public, signature) = claim.split_at(32);
            let signature = Signature::from_bytes(array(signature));
            VerifyingKey::from_bytes(array(public)).and_then(|key| key.verify(message, &signature)).is_ok()
        })
}
