//! Key agreement on the Kummer surface of Gaudry and Schost.

pub mod comb;
pub mod exchange;
pub mod jacobian;
pub mod ladder;
pub mod surface;

/// Names the kernels of the key agreement.
#[derive(Clone, Copy)]
pub enum Kummer {}
