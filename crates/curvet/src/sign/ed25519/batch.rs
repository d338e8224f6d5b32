//! Many signatures in one equation (Bernstein, Duif, Lange, Schwabe and Yang, "High-speed high-security signatures").

use alloc::vec::Vec;

use sha2::{Digest, Sha512};

use super::{Ed25519, Signature, VerifyingKey};
use crate::Error;
use crate::cpu::{Cpu, MAX_LANES};
use crate::curve::sums::{Method, Terms};
use crate::field::Words;
use crate::group::ed25519::curve::{GENERATOR, ORDER};
use crate::group::ed25519::double_scalar::has_small_order_vartime;
use crate::group::ed25519::encoding::decode_all;
use crate::group::edwards::Extended;
use crate::sign::schnorr::{Schnorr, sha512};

/// Fewer are faster one at a time.
const SHORTEST_BATCH: usize = 3;

/// Checks that [`VerifyingKey::verify`] accepts every item, up to three times sooner. The empty batch passes.
///
/// No randomness is drawn: the weights come from a hash of the whole batch, which a bad one passes with probability
/// 2^-128. All inputs are public, and the time taken depends on them.
///
/// # Errors
/// Those of [`VerifyingKey::verify`], if any item has one. To learn which, verify them singly or by halves.
pub fn verify_batch(items: &[(&VerifyingKey, &[u8], &Signature)]) -> Result<(), Error> {
    if items.len() < SHORTEST_BATCH {
        return items.iter().try_for_each(|(key, message, signature)| key.verify(message, signature));
    }
    verify_all_vartime(Cpu::current(), items)
}

pub(super) fn verify_all_vartime(cpu: Cpu, items: &[(&VerifyingKey, &[u8], &Signature)]) -> Result<(), Error> {
    // R and A of each item, with scalars that begin as S and h.
    let (mut terms, mut transcript) = (Vec::with_capacity(2 * items.len() + 1), Sha512::new());
    for items in items.chunks(MAX_LANES) {
        let mut commitments = [[0; 32]; MAX_LANES];
        commitments.iter_mut().zip(items).for_each(|(r, (.., signature))| r.copy_from_slice(&signature.0[..32]));
        for (r, (key, message, signature)) in decode_all(cpu, &commitments[..items.len()]).into_iter().zip(items) {
            let (commitment, response) = signature.0.split_at(32);
            let h = Ed25519::reduce(&sha512(&[commitment, key.as_ref(), message]));
            // h stands for R, the key and the message.
            h.iter().for_each(|word| transcript.update(word.to_le_bytes()));
            transcript.update(response);
            terms.extend([(r.or(Err(Error::MalformedSignature))?, Words::read(response)), (key.point, h)]);
        }
    }

    let (seed, mut multiple) = (transcript.finalize(), [0; 4]);
    for (counter, terms) in (0u64..).zip(terms.as_chunks_mut().0.chunks_mut(4)) {
        let weights = sha512(&[&seed, &counter.to_le_bytes()]);
        for ([(_, s), (_, h)], weight) in terms.iter_mut().zip(weights.as_chunks::<16>().0) {
            let [low, high] = Words::read(weight);
            let weight = [low, high, 0, 0];
            multiple = ORDER.sub(&multiple, &ORDER.mul(s, &weight));
            (*s, *h) = (weight, ORDER.mul(h, &weight));
        }
    }
    terms.push((GENERATOR, multiple));
    let sum = Extended::sum(cpu, Method::Vartime, Terms { count: terms.len(), get: &|i| terms[i] });
    if has_small_order_vartime(&sum) { Ok(()) } else { Err(Error::WrongSignature) }
}
