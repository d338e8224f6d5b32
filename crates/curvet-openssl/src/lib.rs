//! A provider of X25519, X448 and X25519MLKEM768 for OpenSSL 3.0 to 4.0. It has no Rust API: `docs/integrations.md` says how OpenSSL
//! loads it.
//!
//! # Safety
//! Every `extern` function is called only by OpenSSL, under the contract of its manual page: provider-base(7),
//! provider-keymgmt(7), provider-keyexch(7) or provider-kem(7). So each pointer to a provider, key or context is one that this crate
//! made with `Box` and that has not been freed, and each list of parameters is null or well formed.
#![allow(unsafe_code, reason = "OpenSSL's interface is C")]

mod abi;
mod curve;
mod exchange;
mod generation;
mod hybrid;
mod kem;
mod key_type;
mod keys;
mod numbers;
mod params;
mod provider;
mod secret;

pub use provider::OSSL_provider_init;
