//! Whether a seed gives a curve's coefficients (thesis, sections 5.3 and 5.4).

use num_bigint::BigUint;
use num_modular::ModularSymbols;
use num_traits::{One, Zero};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use sha3::{Keccak256, Keccak384, Keccak512, Sha3_512};

use super::Verdict;
use crate::Result;

const MAX_SEED_BYTES: usize = 1024;
/// How far a Brainpool walk is followed.
const MAX_OFFSET: u32 = 1 << 16;

/// A way from a seed to the coefficients.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Procedure {
    /// That of ANSI X9.62, which fixes a³/b².
    Nist,
    /// The walk of RFC 5639.
    Brainpool,
    /// "Verifiably random": b is a Keccak hash, and a is -3.
    Bada55Vr,
    /// "Verifiably pseudorandom", by SHA3-512.
    Bada55Vpr,
    /// The same, by Keccak-512.
    Bada55Vpr2,
}

/// What a curve is said to come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seed {
    /// How.
    pub procedure: Procedure,
    /// In JSON it is hex.
    #[serde(serialize_with = "hex::serialize", deserialize_with = "from_hex")]
    pub value: Vec<u8>,
}

fn from_hex<'de, D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<u8>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let digits = text.trim().strip_prefix("0x").unwrap_or(text.trim());
    hex::decode(digits).map_err(|_| serde::de::Error::custom("the seed is not whole bytes in hex"))
}

/// A pass does not show that the curve was the first secure one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Provenance {
    /// Whether the seed gives the curve.
    pub verdict: Verdict,
    /// For a Brainpool curve that passes.
    #[serde(flatten)]
    pub walk: Option<Walk>,
}

/// Where the walk of RFC 5639 finds a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Walk {
    /// The seeds before the one that gives a.
    pub a_offset: u32,
    /// Those before the one that gives b.
    pub b_offset: u32,
    /// Whether the walk of the 2005 standard, which takes b from the very next seed, reaches the curve too.
    pub walk_2005: bool,
}

/// The hash of `bada55-vr`.
pub(super) fn keccak(p: &BigUint, seed: &[u8]) -> Vec<u8> {
    if p.bits() > 256 { Keccak384::digest(seed).to_vec() } else { Keccak256::digest(seed).to_vec() }
}

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} (", hex::encode(&self.value))?;
        self.procedure.serialize(&mut *f)?;
        f.write_str(")")
    }
}

impl Seed {
    pub(super) fn check_length(&self) -> Result {
        require!((1..=MAX_SEED_BYTES).contains(&self.value.len()), "a seed has from 1 to {MAX_SEED_BYTES} bytes");
        Ok(())
    }

    /// For reduced coefficients.
    pub(super) fn check(&self, p: &BigUint, [a, b]: [&BigUint; 2]) -> Provenance {
        let (seed, mut walk) = (&self.value, None);
        let gives = |pair: [BigUint; 2]| pair.map(|coefficient| coefficient % p).each_ref() == [a, b];
        let passes = match self.procedure {
            Procedure::Nist => b * b * self.sha1_at(0, p) % p == a.pow(3) % p,
            Procedure::Brainpool => {
                walk = self.brainpool(p, [a, b]);
                walk.is_some()
            }
            Procedure::Bada55Vr => gives([p - 3u8, BigUint::from_bytes_be(&keccak(p, seed))]),
            Procedure::Bada55Vpr => {
                let flipped = Vec::from_iter(seed.iter().map(|byte| !byte));
                gives([seed, &flipped].map(|seed| BigUint::from_bytes_be(&Sha3_512::digest(seed))))
            }
            Procedure::Bada55Vpr2 => {
                let below = seed.iter().cycle().skip(seed.len() - 1);
                let rotated = Vec::from_iter(seed.iter().zip(below).map(|(byte, below)| byte << 1 | below >> 7));
                gives([&rotated, seed].map(|seed| BigUint::from_bytes_le(&Keccak512::digest(seed))))
            }
        };
        Provenance { verdict: Verdict::of(passes), walk }
    }

    /// SHA-1 of the seeds from `offset` on, cut to one bit less than p has. A seed is a big-endian counter.
    fn sha1_at(&self, offset: u32, p: &BigUint) -> BigUint {
        let block = |block| {
            let (mut seed, mut carry) = (self.value.clone(), u64::from(offset) + block);
            for byte in seed.iter_mut().rev() {
                carry += u64::from(*byte);
                (*byte, carry) = (carry as u8, carry >> 8);
            }
            Sha1::digest(seed)
        };
        let stream = Vec::from_iter((0..p.bits().div_ceil(160)).flat_map(block));
        BigUint::from_bytes_be(&stream) & ((BigUint::one() << (p.bits() - 1)) - 1u8)
    }

    fn brainpool(&self, p: &BigUint, [a, b]: [&BigUint; 2]) -> Option<Walk> {
        let hash = |offset| self.sha1_at(offset, p);
        // Hashes are cheap and symbols are not, so the walk goes only as far as a seed that gives b.
        let last = (0..MAX_OFFSET).into_par_iter().find_last(|&offset| hash(offset) == *b)?;
        let minus_three = (p - 3u8).legendre(p);
        let roles = Vec::from_par_iter((0..=last).into_par_iter().map(hash).map(|hash| {
            // -3/H is a fourth power if -3H³ is. Unless p is 1 modulo 4, every square is one.
            let symbol = hash.legendre(p);
            let is_fourth_power = || p.bit(1) || (hash.pow(3) * (p - 3u8)).modpow(&(p / 4u8), p).is_one();
            [!hash.is_zero() && symbol == minus_three && is_fourth_power(), symbol == -1]
        }));
        let walk = |b_must_qualify: bool| {
            let mut seeds = (0..).zip(&roles);
            let pairs = std::iter::from_fn(move || {
                let (first, _) = seeds.find(|(_, [suits_a, _])| *suits_a)?;
                Some([first, seeds.find(|(_, [_, suits_b])| *suits_b || !b_must_qualify)?.0])
            });
            pairs.into_iter().find(|pair| pair.map(hash).each_ref() == [a, b])
        };
        walk(true).map(|[a_offset, b_offset]| Walk { a_offset, b_offset, walk_2005: walk(false).is_some() })
    }
}
