//! Many signatures in one equation (Bernstein, Duif, Lange, Schwabe and Yang, "High-speed high-security signatures").

use alloc::vec::Vec;

use arith::cpu::Cpu;
use curve25519::ed25519::batch::verify_all_vartime;

use super::{Signature, VerifyingKey};
use crate::Error;

/// Fewer are faster one at a time.
const SHORTEST_BATCH: usize = 3;

/// Checks that [`VerifyingKey::verify`] accepts every item, up to three times sooner. The empty batch passes.
///
/// No randomness is drawn: the weights come from a hash of the whole batch, which a bad one passes with probability
/// 2^-128. All inputs are public, and the time taken depends on them.
///
/// # Errors
/// Those of [`VerifyingKey::verify`], if any item has one. To learn which, use [`verify_each`](super::verify_each).
pub fn verify_batch(items: &[(&VerifyingKey, &[u8], &Signature)]) -> Result<(), Error> {
    if items.len() < SHORTEST_BATCH {
        return items.iter().try_for_each(|(key, message, signature)| key.verify(message, signature));
    }
    verify_on(Cpu::current(), items)
}

pub(super) fn verify_on(cpu: Cpu, items: &[(&VerifyingKey, &[u8], &Signature)]) -> Result<(), Error> {
    let items = items.iter().map(|item| (super::each::claim_of(item), &item.0.point));
    verify_all_vartime(cpu, &Vec::from_iter(items))
}
