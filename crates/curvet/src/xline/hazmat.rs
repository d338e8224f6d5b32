//! The paper's four chains, and its decomposition of a given scalar.
//!
//! Each chain gives x(aP + bψ(P)), with zeros for infinity, and refuses the points that `agree` does. A result is a plain
//! array, which nothing wipes.
//!
//! ```
//! use curvet::xline::{SecretKey, hazmat};
//!
//! let (secret, peer) = ([1; 32], SecretKey::from_bytes(&[2; 32]).public_key());
//! let shared = hazmat::prac_vartime(&hazmat::Multiscalar::from_secret(&secret), peer.as_bytes())?;
//! assert_eq!(&shared, SecretKey::from_bytes(&secret).agree(&peer)?.raw_bytes());
//! # Ok::<(), curvet::Error>(())
//! ```

use core::fmt;

use arith::cpu::{Depth, guarded, secret, try_guarded};
use arith::system::agreement::System;
use mersenne127::xline::{XLine, hazmat as chains, multiscalar};

use crate::Error;

/// Two numbers a and b of exactly 128 bits, which multiply a point P to aP + bψ(P).
///
/// It is wiped on drop and prints redacted.
pub struct Multiscalar {
    pair: multiscalar::Multiscalar,
}

impl Multiscalar {
    const DEPTH: Depth = Depth::for_values_of(64);

    /// The pair that `agree` makes of a secret key's bytes. As 4 divides a and 2 divides b, it kills every component of
    /// small order.
    pub fn from_secret(secret: &[u8; 32]) -> Self {
        guarded(Self::DEPTH, |_| Self { pair: multiscalar::Multiscalar::clamp(secret) })
    }

    /// Theorem 1: the pair that acts as this little-endian scalar on points of the base point's order, and only on those.
    pub fn decompose(scalar: &[u8; 32]) -> Self {
        guarded(Self::DEPTH, |_| Self { pair: multiscalar::Multiscalar::decompose(scalar) })
    }

    /// a and b.
    pub fn parts(&self) -> (u128, u128) {
        self.pair.parts()
    }
}

impl Clone for Multiscalar {
    fn clone(&self) -> Self {
        guarded(Self::DEPTH, |_| Self { pair: self.pair })
    }
}

impl Drop for Multiscalar {
    fn drop(&mut self) {
        secret::wipe(core::slice::from_mut(&mut self.pair), Default::default());
    }
}

impl fmt::Debug for Multiscalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Multiscalar(redacted)")
    }
}

/// LADDER: Montgomery's ladder on one scalar of 254 bits, without the endomorphism. It is constant-time.
///
/// It kills any component of small order, which the other chains do only for the pair of a secret key.
pub fn ladder(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    try_guarded(XLine::STACK.single, |cpu| chains::ladder(cpu, &multiscalar.pair, point))
}

/// DJB: Bernstein's uniform two-dimensional chain, which `agree` uses. It is constant-time.
pub fn djb(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    try_guarded(XLine::STACK.single, |cpu| chains::djb(cpu, &multiscalar.pair, point))
}

/// AK: the chain of Azarderakhsh and Karabina. Every step is alike, but **their number depends on the multiscalar**, and so
/// do this function's branches.
pub fn ak_vartime(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    try_guarded(XLine::STACK.single, |cpu| chains::euclidean_vartime(cpu, &multiscalar.pair, point, false))
}

/// PRAC: Montgomery's Euclidean chain, without its ternary steps. **Its steps depend on the multiscalar.**
pub fn prac_vartime(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    try_guarded(XLine::STACK.single, |cpu| chains::euclidean_vartime(cpu, &multiscalar.pair, point, true))
}
