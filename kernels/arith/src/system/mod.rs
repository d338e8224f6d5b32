//! What a system supplies to curvet's key types, for each kind. It takes bytes and gives bytes.

pub mod agreement;
pub mod kem;
pub mod sign;

/// The verdict on each item of a batch.
pub type Status = [Result<(), crate::Error>];
