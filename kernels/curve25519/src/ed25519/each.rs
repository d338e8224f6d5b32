//! A verdict for each of many signatures, with a signature in each lane.

use super::{Ed25519, check_order_vartime};
use crate::edwards::curve::Curve;
use crate::edwards::double_scalar::is_balanced_vartime;
use crate::edwards::encoding::{decode_all, extend};
use crate::edwards::equations::{Equations, Recoded};
use crate::edwards::shorten::shorten_each_vartime;
use crate::field::P25519;
use arith::Error;
use arith::cpu::{Cpu, MAX_LANES};
use arith::curve::driver::gather;
use arith::curve::sums::Number;
use arith::field::Words;
use arith::field::choice::BatchGain;
use arith::field::dispatch;
use arith::group::edwards::Extended;
use arith::schnorr::{Coordinates, Schnorr};
use arith::sha512::{Start, digest_each};
use arith::system::Status;
use arith::system::sign::System;

/// Items that are decoded together. It is a whole number of pairs of the widest vectors, and of NEON's three lanes.
pub const BLOCK: usize = if cfg!(target_arch = "aarch64") { 12 } else { 2 * MAX_LANES };

/// What one signature claims. Its key and its bytes are copies, so that both readings of them agree.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub public: [u8; 32],
    pub message: &'a [u8],
    pub signature: [u8; 64],
}

impl Claim<'_> {
    const BLANK: Self = Self { public: [0; 32], message: &[], signature: [0; 64] };
}

type Decoded = [Result<Coordinates, Error>; BLOCK];

/// Gives each item the verdict of [`System::verify_once_vartime`]. `point` may give each item's key, already decoded, so that z = 1.
#[inline(never)]
pub fn verify_each_vartime<'a>(
    cpu: Cpu,
    status: &mut Status,
    claim: &dyn Fn(usize) -> Claim<'a>,
    point: Option<&dyn Fn(usize) -> Extended<Curve>>,
) {
    for (block, status) in status.chunks_mut(BLOCK).enumerate() {
        let claims = &mut [Claim::BLANK; BLOCK][..status.len()];
        claims.iter_mut().zip(block * BLOCK..).for_each(|(place, item)| *place = claim(item));
        let keys = match point {
            Some(point) => core::array::from_fn(|i| {
                let [x, y, ..] = point(block * BLOCK + i.min(status.len() - 1)).0;
                Ok([x, y])
            }),
            None => decode_each(cpu, claims, |claim| claim.public),
        };
        let commitments = decode_each(cpu, claims, |claim| claim.signature.as_chunks().0[0]);
        verify_block_vartime(cpu, status, claims, [&commitments, &keys]);
    }
}

pub(super) fn decode_each(cpu: Cpu, claims: &[Claim], encoding: fn(&Claim) -> [u8; 32]) -> Decoded {
    let encodings = &mut [[0; 32]; BLOCK][..claims.len()];
    encodings.iter_mut().zip(claims).for_each(|(place, claim)| *place = encoding(claim));
    decode_all(cpu, encodings)
}

/// The h of each claim.
pub(super) fn challenges(cpu: Cpu, claims: &[Claim]) -> [Number; BLOCK] {
    let mut challenges = [[0; 4]; BLOCK];
    for (claims, challenges) in claims.chunks(MAX_LANES).zip(challenges.chunks_mut(MAX_LANES)) {
        let mut inputs = [[&[][..]; 5]; MAX_LANES];
        let mut digests = [[0; 64]; MAX_LANES];
        for (parts, claim) in inputs.iter_mut().zip(claims) {
            parts[..3].copy_from_slice(&[&claim.signature[..32], &claim.public, claim.message]);
        }
        digest_each(cpu, &mut digests, &Start::EMPTY, &inputs[..claims.len()]);
        challenges.iter_mut().zip(&digests[..claims.len()]).for_each(|(h, digest)| *h = Ed25519::reduce(digest));
    }
    challenges
}

fn verify_block_vartime(cpu: Cpu, status: &mut Status, claims: &[Claim], [commitments, keys]: [&Decoded; 2]) {
    // Only the items that are well formed take a lane.
    let mut well_formed = [(0, [&[[0; 4]; 2]; 2]); BLOCK];
    let mut count = 0;
    for (item, (status, claim)) in status.iter_mut().zip(claims).enumerate() {
        *status = keys[item].and_then(check_order_vartime).and_then(|_| {
            Ed25519::check_signature_vartime(&claim.signature)?;
            let (Ok(r), Ok(key)) = (&commitments[item], &keys[item]) else { return Err(Error::MalformedSignature) };
            well_formed[count] = (item, [r, key]);
            count += 1;
            Ok(())
        });
    }

    let challenges = challenges(cpu, claims);
    let response = |item: usize| Number::read(&claims[item].signature[32..]);
    for (group, _) in dispatch::groups::<P25519>(cpu, count, BatchGain::Large) {
        let group = &well_formed[group];
        let are_balanced = &mut [false; MAX_LANES][..group.len()];
        if cfg!(curvet_small_tables) || group.len() == 1 {
            for (is_balanced, &(item, [r, key])) in are_balanced.iter_mut().zip(group) {
                *is_balanced = is_balanced_vartime(cpu, [&extend(r), &extend(key)], &challenges[item], &response(item));
            }
        } else {
            let scalars = gather(&(0..group.len()), |lane| challenges[group[lane].0]);
            let recoded = &mut Recoded::default();
            for (h, &(item, points)) in shorten_each_vartime(cpu, &scalars).zip(group) {
                recoded.push_vartime(points, &h, &response(item));
            }
            dispatch::across(cpu, Equations { recoded, are_balanced });
        }
        for (&(item, _), _) in group.iter().zip(are_balanced).filter(|(_, is_balanced)| !**is_balanced) {
            status[item] = Err(Error::WrongSignature);
        }
    }
}
