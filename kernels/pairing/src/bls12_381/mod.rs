//! BLS12-381.

pub mod curves;
mod isogenies;
pub mod signature;

crate::family::compile_family!(curves::Parameters);
