//! What is timed, and against whom.

use crate::contestant::{Contestant, Function};
use crate::rivals::{linked, loaded};

pub struct System {
    pub function: Function,
    /// `None` for a library that is not installed. A rival may compute another function that a user might pick instead.
    pub rivals: fn() -> Vec<Option<Contestant>>,
}

pub const X25519: Function = Function { name: "x25519", secret_bytes: 32, public_bytes: 32, shared_bytes: 32 };
pub const X448: Function = Function { name: "x448", secret_bytes: 56, public_bytes: 56, shared_bytes: 56 };

pub const SYSTEMS: &[System] = &[
    System {
        function: X25519,
        rivals: || {
            let linked = [linked::aws_lc(), linked::graviola(), linked::dalek(), linked::crrl_x25519()].map(Some);
            linked.into_iter().chain([loaded::lib25519(), loaded::libsodium(), loaded::openssl(X25519)]).collect()
        },
    },
    System { function: X448, rivals: || vec![Some(linked::crrl_x448()), loaded::openssl(X448)] },
];
