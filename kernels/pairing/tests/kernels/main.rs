//! Both curves, on the back end in use and on the bounds model.

mod any_pairing;
mod bls12_381;
mod bn254;
