//! What a system supplies to curvet's key types, for each kind. It takes bytes and gives bytes.

pub mod agreement;
pub mod kem;
pub mod sign;
