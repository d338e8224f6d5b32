//! Many operations in one call: each vector lane carries its own, and they share an inversion.
//!
//! Batches may have any length, and give the same bytes as single calls. One refused item never affects another.
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "x25519", feature = "alloc"))] {
//! use curvet::x25519::SecretKey;
//! use sha2::{Digest, Sha256};
//!
//! let server = SecretKey::generate()?;
//! let ours = server.public_key();
//! let clients = (0..100).map(|_| SecretKey::generate()).collect::<Result<Vec<_>, _>>()?;
//! let peers = curvet::batch::public_keys(&clients);
//!
//! let results = curvet::batch::agree_many(&server, &peers);
//! for (result, peer) in results.iter().zip(&peers) {
//!     let key = Sha256::new().chain_update(result?.raw_bytes()).chain_update(peer).chain_update(ours).finalize();
//! }
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! For a [KEM](crate::kem), there are `key_pairs`, `encapsulate` and `decapsulate_many`.
//!
//! The `_into` forms work on packed bytes and allocate nothing. The `par_` forms (feature `rayon`) spread a batch
//! over rayon's current thread pool; nothing else in the library starts a thread.

mod packed;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "alloc")]
mod results;
#[cfg(feature = "alloc")]
mod typed;

pub(crate) use packed::{ThisThread, checked_agree};
pub use packed::{agree_into, agree_many_into, public_keys_into};
#[cfg(feature = "rayon")]
pub use parallel::{
    par_agree, par_agree_into, par_agree_many, par_agree_many_into, par_public_keys, par_public_keys_into,
};
#[cfg(feature = "alloc")]
pub use results::{Agreements, Iter, Lent, Outcomes};
#[cfg(feature = "alloc")]
pub use typed::{agree, agree_many, public_keys};

#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub use crate::kem::{batch::encapsulate, key_pairs::key_pairs};
#[cfg(feature = "getrandom")]
pub use crate::kem::{batch::encapsulate_into, key_pairs::key_pairs_into};
#[cfg(feature = "alloc")]
pub use crate::kem::{
    batch::{decapsulate_many, encapsulate_with},
    key_pairs::key_pairs_with,
};
pub use crate::kem::{
    batch::{decapsulate_many_into, encapsulate_into_with},
    key_pairs::key_pairs_into_with,
};
