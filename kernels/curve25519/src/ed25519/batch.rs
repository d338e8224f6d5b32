//! Many signatures in one equation (Bernstein, Duif, Lange, Schwabe and Yang, "High-speed high-security signatures").

use alloc::vec::Vec;

use sha2::{Digest, Sha512};

use super::Ed25519;
use crate::edwards::curve::{Curve, GENERATOR, ORDER};
use crate::edwards::double_scalar::has_small_order_vartime;
use crate::edwards::encoding::decode_all;
use arith::Error;
use arith::cpu::{Cpu, MAX_LANES};
use arith::curve::sums::{Method, Terms};
use arith::field::Words;
use arith::group::edwards::Extended;
use arith::schnorr::{Schnorr, sha512};

/// One signature, whose S is known to be reduced.
pub struct Item<'a> {
    /// The public key, which `point` is decoded from.
    pub public: &'a [u8],
    pub point: &'a Extended<Curve>,
    pub message: &'a [u8],
    pub signature: &'a [u8; 64],
}

/// Whether every item would pass alone. The weights come from a hash of them all.
pub fn verify_all_vartime(cpu: Cpu, items: &[Item]) -> Result<(), Error> {
    // R and A of each item, with scalars that begin as S and h.
    let mut terms = Vec::with_capacity(2 * items.len() + 1);
    let mut transcript = Sha512::new();
    for items in items.chunks(MAX_LANES) {
        let mut commitments = [[0; 32]; MAX_LANES];
        commitments.iter_mut().zip(items).for_each(|(r, item)| r.copy_from_slice(&item.signature[..32]));
        for (r, &Item { public, point, message, signature }) in
            decode_all(cpu, &commitments[..items.len()]).into_iter().zip(items)
        {
            let (commitment, response) = signature.split_at(32);
            let h = Ed25519::reduce(&sha512(&[commitment, public, message]));
            // h stands for R, the key and the message.
            h.iter().for_each(|word| transcript.update(word.to_le_bytes()));
            transcript.update(response);
            terms.extend([(r.or(Err(Error::MalformedSignature))?, Words::read(response)), (*point, h)]);
        }
    }

    let seed = transcript.finalize();
    let mut multiple = [0; 4];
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
