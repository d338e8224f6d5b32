//! Many signatures in one equation (Bernstein, Duif, Lange, Schwabe and Yang, "High-speed high-security signatures").

use alloc::vec::Vec;

use sha2::{Digest, Sha512};

use super::each::{BLOCK, Claim, challenges, decode_each};
use crate::edwards::curve::{Curve, GENERATOR, ORDER};
use crate::edwards::double_scalar::has_small_order_vartime;
use crate::edwards::encoding::extend;
use arith::Error;
use arith::cpu::Cpu;
use arith::curve::sums::{Method, Terms};
use arith::field::Words;
use arith::group::edwards::Extended;
use arith::schnorr::sha512;

/// One signature, whose S is known to be reduced, and its key's point.
pub type Item<'a> = (Claim<'a>, &'a Extended<Curve>);

/// Whether every item would pass alone. The weights come from a hash of them all.
pub fn verify_all_vartime(cpu: Cpu, items: &[Item]) -> Result<(), Error> {
    // R and A of each item, with scalars that begin as S and h.
    let mut terms = Vec::with_capacity(2 * items.len() + 1);
    let mut transcript = Sha512::new();
    for items in items.chunks(BLOCK) {
        let claims = Vec::from_iter(items.iter().map(|item| item.0));
        let commitments = decode_each(cpu, &claims, |claim| claim.signature.as_chunks().0[0]);
        for ((r, h), &(claim, point)) in commitments.into_iter().zip(challenges(cpu, &claims)).zip(items) {
            let response = &claim.signature[32..];
            // h stands for R, the key and the message.
            h.iter().for_each(|word| transcript.update(word.to_le_bytes()));
            transcript.update(response);
            terms.extend([(extend(&r.or(Err(Error::MalformedSignature))?), Words::read(response)), (*point, h)]);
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
