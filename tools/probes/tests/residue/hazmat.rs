//! The calls that only one system has.

use curvet::bls12381::{self, pop};
use curvet::xline::{elligator, hazmat::Multiscalar};
use curvet::{ed25519, fourq, kummer, x448, x25519, xline};
use residue::Inspector;

use crate::{Source, secret_array};

pub fn examine(inspector: &mut Inspector, items: usize) {
    inspector.check("x25519.scalarmult", secret_array, |secret| x25519::hazmat::scalarmult(secret, &[9; 32]));
    inspector.check("x25519.precomputed_ladder", secret_array, |secret| x25519::hazmat::precomputed_ladder(secret));
    inspector.check("x448.scalarmult", secret_array, |secret| x448::hazmat::scalarmult(secret, &[9; 56]));
    inspector.check("x448.precomputed_ladder", secret_array, |secret| x448::hazmat::precomputed_ladder(secret));
    inspector.check("kummer.scalarmult", secret_array, |secret| kummer::hazmat::scalarmult(secret, &[9; 48]));
    let peer = *fourq::SecretKey::from_bytes(&[7; 32]).public_key().as_bytes();
    inspector.check(
        "fourq.without_endomorphisms",
        |turn| (secret_array(turn), peer),
        |(secret, peer)| fourq::hazmat::agree_without_endomorphisms(secret, peer),
    );

    inspector.check("x25519.hash_to_curve", secret_array::<32>, |message| x25519::hash_to_curve(message, b"probe"));
    let messages = |turn| (vec![secret_array::<32>(turn); items], vec![0; 32 * items]);
    inspector.check("x25519.hash_to_curve_batch", messages, |(all, _)| x25519::hash_to_curve_batch(all, b"probe"));
    inspector.check("x25519.hash_to_curve_into", messages, |(all, out)| {
        x25519::hash_to_curve_into(out, all, b"probe").unwrap()
    });
    let blinder = |turn| x25519::SecretKey::from_bytes(&secret_array(turn));
    inspector.check("x25519.unblinding_key", blinder, |key| x25519::unblinding_key(key));

    let signer = |turn| ed25519::SigningKey::from_bytes(&secret_array(turn)).unwrap();
    inspector.check("ed25519.to_x25519", signer, |key| key.to_x25519());
    let signer = |turn| bls12381::SigningKey::from_bytes(&secret_array(turn)).unwrap();
    inspector.check("bls12381.pop.prove", signer, |key| pop::prove(key));
    inspector.check("bls12381.pop.sign", signer, |key| pop::sign(key, b"block 7"));
    x_line(inspector);
}

fn x_line(inspector: &mut Inspector) {
    let public = |turn| xline::SecretKey::from_bytes(&secret_array(turn)).public_key();
    let chain = |turn| (Multiscalar::from_secret(&secret_array(turn)), *public(2).as_bytes());
    inspector.check("xline.from_secret", secret_array, |secret| Multiscalar::from_secret(secret));
    inspector.check("xline.decompose", secret_array, |secret| Multiscalar::decompose(secret));
    inspector.check("xline.multiscalar.clone", chain, |(multiscalar, _)| multiscalar.clone());
    inspector.check("xline.ladder", chain, |(multiscalar, point)| xline::hazmat::ladder(multiscalar, point));
    inspector.check("xline.djb", chain, |(multiscalar, point)| xline::hazmat::djb(multiscalar, point));
    inspector.check("xline.ak", chain, |(multiscalar, point)| xline::hazmat::ak_vartime(multiscalar, point));
    inspector.check("xline.prac", chain, |(multiscalar, point)| xline::hazmat::prac_vartime(multiscalar, point));
    inspector.check("xline.reveal", secret_array, |hidden| elligator::reveal(hidden));
    inspector.check("xline.hide", public, |key| elligator::hide(key, 0));
    inspector.check("xline.elligator.generate", Source::new, |source| elligator::generate_with(source));
}
