//! Diffie-Hellman on the Gaudry-Schost Kummer surface (Bernstein, Chuengsatiansup, Lange and Schwabe, "Kummer strikes
//! back: new DH speed records"): 48-byte public keys, and about 125 bits of security.
//!
//! Public keys, and results with honest peers, are those of SUPERCOP's `crypto_scalarmult/kummer`. It is a research
//! system: use it only where you control both ends. The calls are those of any [key agreement](crate::agreement).
//!
//! # What is refused
//! - A field that is not reduced, with [`NonCanonical`](crate::Error::NonCanonical).
//! - A field of zero, or a point off the surface, with [`NotOnCurve`](crate::Error::NotOnCurve).
//! - A peer of order 1 or 2, with [`SmallOrder`](crate::Error::SmallOrder). Points of the twist are accepted, and a
//!   component of order 2 is cleared.
//! - A secret that is a multiple of the peer's order, with [`WeakSecret`](crate::Error::WeakSecret).
//! - A result with a zero coordinate, with [`Unencodable`](crate::Error::Unencodable).
//!
//! # Prepared peers
//! Preparing checks the key and keeps it. A faster ladder for it would let a chosen key reveal bits of the secret.

pub mod hazmat;

crate::agreement::system::declare_system!(Kummer, mersenne127::kummer::Kummer, "kummer", secret: 32, public: 48, shared: 48);
