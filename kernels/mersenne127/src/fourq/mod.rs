//! FourQ: its key agreement, its group and SchnorrQ.

pub mod curve;
pub mod double_scalar;
pub mod endomorphisms;
pub mod exchange;
pub mod group;
pub mod multiply;
pub mod scalar;
#[cfg(feature = "schnorrq")]
pub mod schnorrq;
pub mod side_by_side;

/// Names the kernels of the key agreement.
#[derive(Clone, Copy)]
pub enum FourQ {}
