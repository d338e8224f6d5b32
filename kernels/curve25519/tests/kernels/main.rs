//! Curve25519's systems and groups, on every back end and on the bounds model.

mod ed25519;
mod edwards;
mod worked_examples;
mod x25519;
