//! What the probes share. Run them through `cargo xtask`, which builds each in the way that it needs.

pub mod arena;
mod backends;
#[cfg(feature = "full")]
mod groups;
#[cfg(feature = "full")]
mod hazmat;
mod hpke;
pub mod keyfiles;
mod ml_kem;
mod ntru_prime;
mod operations;
pub mod planted;
mod rfc7748;

pub use backends::{Backend, backends};
pub use operations::{Operation, operations, operations_named, secrets, seeded_bytes, vartime_operations};
