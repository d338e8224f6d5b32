//! The Barreto–Naehrig curve of PandA.

pub mod curves;
#[cfg(feature = "blsbn254")]
pub mod signature;

crate::family::compile_family!(curves::Parameters);
