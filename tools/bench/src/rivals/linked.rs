//! The rivals in key agreement that cargo builds.

use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};

use crate::contestant::{Contestant, Row, array, put};
use crate::systems::{X448, X25519};

pub fn locked_version(package: &str) -> &'static str {
    let entry = include_str!("../../Cargo.lock").split_once(&format!("name = \"{package}\"\nversion = \""));
    entry.and_then(|(_, rest)| rest.split('"').next()).expect("the package is a dependency")
}

pub fn aws_lc() -> Contestant {
    Contestant::new("aws-lc", format!("(aws-lc-sys {})", locked_version("aws-lc-sys")), X25519)
        .with(Row::Public, |out, secret, _| {
            // SAFETY: both buffers have 32 bytes.
            unsafe { aws_lc_sys::X25519_public_from_private(out.as_mut_ptr(), secret.as_ptr()) };
            true
        })
        .with(Row::Agree, |out, secret, peer| {
            // SAFETY: all three buffers have 32 bytes.
            unsafe { aws_lc_sys::X25519(out.as_mut_ptr(), secret.as_ptr(), peer.as_ptr()) == 1 }
        })
}

pub fn graviola() -> Contestant {
    let key = |secret: &[u8]| StaticPrivateKey::from_array(array(secret));
    Contestant::new("graviola", locked_version("graviola"), X25519)
        .with(Row::Public, move |out, secret, _| put(out, &key(secret).public_key().as_bytes()))
        .with(Row::Agree, move |out, secret, peer| {
            key(secret).diffie_hellman(&PublicKey::from_array(array(peer))).is_ok_and(|shared| put(out, &shared.0))
        })
}

pub fn dalek() -> Contestant {
    use x25519_dalek::{PublicKey, StaticSecret, x25519};
    Contestant::new("dalek", locked_version("x25519-dalek"), X25519)
        .with(Row::Public, |out, secret, _| put(out, PublicKey::from(&StaticSecret::from(*array(secret))).as_bytes()))
        .with(Row::Agree, |out, secret, peer| put(out, &x25519(*array(secret), *array(peer))))
}

pub fn crrl_x25519() -> Contestant {
    Contestant::new("crrl", locked_version("crrl"), X25519)
        .with(Row::Public, |out, secret, _| put(out, &crrl::x25519::x25519_base(array(secret))))
        .with(Row::Agree, |out, secret, peer| put(out, &crrl::x25519::x25519(array(peer), array(secret))))
}

pub fn crrl_x448() -> Contestant {
    Contestant::new("crrl", locked_version("crrl"), X448)
        .with(Row::Public, |out, secret, _| put(out, &crrl::x448::x448_base(array(secret))))
        .with(Row::Agree, |out, secret, peer| put(out, &crrl::x448::x448(array(peer), array(secret))))
}
