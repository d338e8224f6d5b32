//! FourQ (Costello and Longa, "FourQ: four-dimensional decompositions on a Q-curve over the Mersenne prime"):
//! 32-byte keys, and about 122 bits of security. Keys and results are those of FourQlib's compressed functions.
//!
//! It is a research system: use it only where you control both ends. The calls are those of any
//! [key agreement](crate::agreement).
//!
//! # What is refused
//! - Bytes that are not the one encoding of a point, with [`NonCanonical`](crate::Error::NonCanonical) or
//!   [`NotOnCurve`](crate::Error::NotOnCurve).
//! - A peer of small order, with [`SmallOrder`](crate::Error::SmallOrder). A component of small order is cleared.
//! - A secret that is a multiple of the group's order, with [`WeakSecret`](crate::Error::WeakSecret). Its public key is
//!   the neutral point.
//!
//! # Prepared peers
//! A table takes 20 KiB, and pays after about fifteen agreements.

pub mod hazmat;

crate::agreement::system::declare_system!(FourQ, mersenne127::fourq::FourQ, "fourq", secret: 32, public: 32, shared: 32);
