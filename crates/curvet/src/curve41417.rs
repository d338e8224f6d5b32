//! Curve41417 (Bernstein, Chuengsatiansup and Lange, "Curve41417: Karatsuba revisited"): 52-byte keys, and about 205 bits
//! of security.
//!
//! The paper fixes no byte formats, so no other library speaks it. It is a research system: use it only where you
//! control both ends. The calls are those of any [key agreement](crate::agreement).
//!
//! # What is refused
//! - Bytes that are not the one encoding of a point, with [`NonCanonical`](crate::Error::NonCanonical) or
//!   [`NotOnCurve`](crate::Error::NotOnCurve).
//! - A peer of small order, with [`SmallOrder`](crate::Error::SmallOrder). A component of small order is cleared.
//! - The one clamped secret that is a multiple of the group's order, with [`WeakSecret`](crate::Error::WeakSecret). Its
//!   public key is the neutral point.
//!
//! # Prepared peers
//! A table takes 55 KiB, and pays after six to ten agreements.

crate::agreement::system::declare_system!(Curve41417, curve41417::Curve41417, "curve41417", secret: 52, public: 52, shared: 52);
