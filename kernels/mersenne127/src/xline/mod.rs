//! Key agreement on the x-line of a curve with an endomorphism.

mod chains;
mod curve;
mod djb;
pub mod elligator;
mod endomorphism;
mod exchange;
pub mod hazmat;
pub mod multiscalar;
#[cfg(test)]
mod tests;

/// Names the kernels of the key agreement.
#[derive(Clone, Copy)]
pub enum XLine {}
