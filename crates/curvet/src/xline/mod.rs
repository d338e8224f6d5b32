//! Diffie-Hellman on the x-line of a curve with an endomorphism (Costello, Hisil and Smith, "Faster compact
//! Diffie-Hellman: endomorphisms on the x-line"): 32-byte keys, and about 125 bits of security.
//!
//! The paper fixes no byte formats, so no other library speaks it. It is a research system: use it only where you
//! control both ends. The calls are those of any [key agreement](crate::agreement).
//!
//! # What is refused
//! - A part that is not reduced, with [`NonCanonical`](crate::Error::NonCanonical).
//! - The five peers of small order, with [`SmallOrder`](crate::Error::SmallOrder). Points of the twist are accepted, and
//!   a component of small order is cleared.
//! - The one secret that is a multiple of the peer's order, with [`WeakSecret`](crate::Error::WeakSecret).
//!
//! # Prepared peers
//! Preparing checks the key and keeps it.

pub mod elligator;
pub mod hazmat;

crate::agreement::system::declare_system!(XLine, mersenne127::xline::XLine, "xline", secret: 32, public: 32, shared: 32);
