//! What is timed, and against whom.

use std::convert::identity;

use crate::chains;
use crate::contestant::{Contestant, Function};
use crate::rivals::{bls, ed25519, linked, loaded, ml_kem, sntrup761};

pub struct System {
    pub function: Function,
    /// `None` for a library that is not installed. A rival may compute another function that a user might pick instead.
    pub rivals: fn() -> Vec<Option<Contestant>>,
    /// Gives curvet the rows that only this system has.
    pub own_rows: fn(Contestant) -> Contestant,
}

pub const X25519: Function = function("x25519", [32, 32, 32]);
pub const X448: Function = function("x448", [56, 56, 56]);
pub const ML_KEM_768: Function = function("mlkem768", [64, 1184, 1088]);
pub const ML_KEM_1024: Function = function("mlkem1024", [64, 1568, 1568]);
pub const X_WING: Function = function("xwing", [32, 1216, 1120]);
pub const SNTRUP761: Function = function("sntrup761", [1763, 1158, 1039]);
pub const ED25519: Function = function("ed25519", [32, 32, 64]);
pub const BLS12381: Function = function("bls12381", [32, 48, 96]);
pub const BLS12381_SHORT_SIGNATURES: Function = function("bls12381 in G1", [32, 96, 48]);

pub const SYSTEMS: &[System] = &[
    System { function: X25519, rivals: x25519_rivals, own_rows: identity },
    System { function: X448, rivals: x448_rivals, own_rows: identity },
    System { function: function("fourq", [32, 32, 32]), rivals: x25519_rivals, own_rows: identity },
    System { function: function("kummer", [32, 48, 48]), rivals: x25519_rivals, own_rows: identity },
    System { function: function("xline", [32, 32, 32]), rivals: x25519_rivals, own_rows: chains::add_to },
    System { function: function("curve41417", [52, 52, 52]), rivals: x448_rivals, own_rows: identity },
    System { function: ML_KEM_768, rivals: || seeded([ml_kem::aws_lc_768(), ml_kem::graviola()]), own_rows: identity },
    System { function: ML_KEM_1024, rivals: || seeded([ml_kem::aws_lc_1024()]), own_rows: identity },
    System { function: X_WING, rivals: || seeded(ml_kem::x_wing()), own_rows: identity },
    System { function: SNTRUP761, rivals: sntrup761_rivals, own_rows: identity },
    System { function: function("sntrup739", [1602, 1232, 1141]), rivals: sntrup761_rivals, own_rows: identity },
    System { function: ED25519, rivals: ed25519_rivals, own_rows: identity },
    System { function: function("schnorrq", [32, 32, 64]), rivals: ed25519_rivals, own_rows: identity },
    System { function: BLS12381, rivals: || vec![Some(bls::short_keys())], own_rows: identity },
    System {
        function: function("blsbn254", [32, 64, 32]),
        rivals: || vec![Some(bls::short_signatures())],
        own_rows: identity,
    },
];

const fn function(name: &'static str, [secret_bytes, public_bytes, result_bytes]: [usize; 3]) -> Function {
    Function { name, secret_bytes, public_bytes, result_bytes }
}

fn x25519_rivals() -> Vec<Option<Contestant>> {
    let linked = [linked::aws_lc(), linked::graviola(), linked::dalek(), linked::crrl_x25519()].map(Some);
    linked.into_iter().chain([loaded::lib25519(), loaded::libsodium(), loaded::openssl(X25519)]).collect()
}

fn x448_rivals() -> Vec<Option<Contestant>> {
    vec![Some(linked::crrl_x448()), loaded::openssl(X448)]
}

fn seeded<const N: usize>(rivals: [ml_kem::Seeded; N]) -> Vec<Option<Contestant>> {
    rivals.map(|rival| Some(rival.contestant())).into()
}

fn sntrup761_rivals() -> Vec<Option<Contestant>> {
    vec![sntrup761::pqclean(), Some(sntrup761::sntrup()), sntrup761::libntruprime()]
}

fn ed25519_rivals() -> Vec<Option<Contestant>> {
    [ed25519::aws_lc(), ed25519::graviola(), ed25519::dalek()].map(Some).into()
}
