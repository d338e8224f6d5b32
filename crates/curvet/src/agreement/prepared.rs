//! Tables for long-lived peers.

use core::fmt;

use super::{Agreement, PublicKey, SecretKey, SharedSecret};
use crate::Error;
use crate::agreement::system::Kernels;
use arith::cpu::{Cpu, try_guarded};

/// A checked public key, in most systems with a table of its multiples, which makes [`SecretKey::agree_prepared`] about
/// as fast as [`SecretKey::public_key`].
///
/// The table is on the heap and holds only public data. Each system's module gives its size, and the number of
/// agreements after which it pays.
pub struct PreparedPeer<A: Agreement> {
    key: PublicKey<A>,
    table: <A::Kernels as Kernels>::Table,
}

impl<A: Agreement> PublicKey<A> {
    /// Builds the table for this key.
    ///
    /// # Errors
    /// If [`SecretKey::agree`] would refuse this key whatever the secret.
    pub fn prepare(&self) -> Result<PreparedPeer<A>, Error> {
        Ok(PreparedPeer { key: *self, table: A::Kernels::prepare_vartime(Cpu::current(), self.as_ref())? })
    }
}

impl<A: Agreement> SecretKey<A> {
    /// Gives exactly what [`agree`](Self::agree) gives for the key that was prepared, sooner.
    pub fn agree_prepared(&self, peer: &PreparedPeer<A>) -> Result<SharedSecret<A>, Error> {
        try_guarded(A::Kernels::STACK.base, |cpu| peer.agree(cpu, self.as_bytes().as_ref()))
    }
}

impl<A: Agreement> PreparedPeer<A> {
    /// The key that was prepared.
    pub fn public_key(&self) -> &PublicKey<A> {
        &self.key
    }

    /// The caller has checked the secret's length, and holds the guard.
    pub(super) fn agree(&self, cpu: Cpu, secret: &[u8]) -> Result<SharedSecret<A>, Error> {
        let mut shared = SharedSecret::zeros();
        A::Kernels::agree_prepared(cpu, shared.bytes_mut(), secret, self.key.as_ref(), &self.table)?;
        Ok(shared)
    }
}

impl<A: Agreement> fmt::Debug for PreparedPeer<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedPeer").field(&self.key).finish()
    }
}
