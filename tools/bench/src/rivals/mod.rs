//! Other libraries, each by the quickest calls that go from bytes to bytes.

pub mod bls;
pub mod ed25519;
pub mod linked;
pub mod loaded;
pub mod ml_kem;
pub mod sntrup761;
