//! X448 (RFC 7748): 56-byte keys, and about 224 bits of security.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use curvet::x448::SecretKey;
//! use sha2::{Digest, Sha512};
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let (hello, reply) = (alice.public_key(), bob.public_key());
//!
//! let shared = alice.agree(&reply)?;
//! assert_eq!(shared, bob.agree(&hello)?);
//! let key = Sha512::new().chain_update(shared.raw_bytes()).chain_update(hello).chain_update(reply).finalize();
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! A peer of small order (0, 1 or -1), with [`SmallOrder`](crate::Error::SmallOrder). Also the one clamped secret that is a multiple of
//! the group's order, with [`WeakSecret`](crate::Error::WeakSecret); its public key is zeros. Points on the twist and values past the
//! prime are accepted, as the RFC asks.
//!
//! # Prepared peers
//! A table takes 61 KiB, and pays after about ten agreements. A key on the twist, which no honest peer sends,
//! gets no table and runs at the speed of `agree`.

crate::agreement::rfc7748::rfc7748_system!(X448, curve448::X448, "x448", 56);
