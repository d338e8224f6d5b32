//! Groups of prime order, and pairings, behind one API: that of PandA (Chuengsatiansup, Naehrig, Ribarski and Schwabe,
//! "PandA: Pairings and Arithmetic"). Write a protocol once over these traits, and run it in any group.
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "ristretto255"))] {
//! use curvet::group::{Group, HashToGroup, Scalar};
//!
//! /// The client learns `key * H(input)`, and the server nothing about the input.
//! fn oblivious<G: HashToGroup>(input: &[u8], server: impl Fn(G) -> G) -> Result<G, curvet::Error> {
//!     let blind = G::Scalar::random()?;
//!     let answer = server(G::hash(input, b"example v1") * blind);
//!     Ok(answer * blind.invert().unwrap_or(G::Scalar::ZERO))
//! }
//!
//! use curvet::ristretto255::Point;
//! let key = curvet::ristretto255::Scalar::random()?;
//! assert_eq!(oblivious(b"alice", |point: Point| point * key)?, Point::hash(b"alice", b"example v1") * key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! Every group is written additively, a pairing's target too. Each call is constant-time unless its name says
//! `vartime`; lengths, and whether bytes are refused, are public. Scalars and elements are `Copy`, so nothing wipes
//! them but [`Scalar::wipe`].

#[cfg(feature = "bls12381")]
pub mod bls12_381;
#[cfg(feature = "bn254")]
pub mod bn254;
mod choice;
#[cfg(feature = "ed25519")]
pub mod ed25519;
#[cfg(any(feature = "ed25519", feature = "fourq", feature = "bn254", feature = "bls12381"))]
mod element;
#[cfg(feature = "fourq")]
pub mod fourq;
#[cfg(any(feature = "bn254", feature = "bls12381"))]
mod pairing;
#[cfg(feature = "ristretto255")]
pub mod ristretto255;
#[cfg(any(feature = "ed25519", feature = "fourq", feature = "bn254", feature = "bls12381"))]
mod scalar;
#[cfg(test)]
pub(crate) mod tests;
mod traits;

pub use choice::{Choice, CtOption};
pub use traits::{Group, HashToGroup, Pairing, Scalar};

#[doc(hidden)]
pub use arith::curve::sums::Method;
