//! Three parties agree on a key in one round (Joux, "A one round protocol for tripartite Diffie-Hellman"), on any curve.
//!
//! `cargo run --release --example three_party --features full`
//!
//! Like plain Diffie-Hellman it is not authenticated: sign each announcement, or anyone on the path can take part.

use curvet::group::{Group, Pairing, Scalar};
use curvet::{Error, bls12_381::Bls12_381, bn254::Bn254};
use sha2::{Digest, Sha256};

/// A secret times both generators.
struct Announcement<E: Pairing>(E::G1, E::G2);

impl<E: Pairing> Announcement<E> {
    fn to_bytes(&self) -> Vec<u8> {
        [self.0.to_bytes().as_ref(), self.1.to_bytes().as_ref()].concat()
    }

    /// Decoding checks that each point is in its group. The rest is this protocol's own duty.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (first, second) = bytes.split_at(E::G1::BYTES.min(bytes.len()));
        let (p, q) = (E::G1::try_from(first)?, E::G2::try_from(second)?);
        if p.eq_vartime(&Group::IDENTITY) {
            return Err(Error::IdentityKey);
        }
        // Both halves must hide one secret, or their sender could give the other two different keys.
        let is_consistent = E::product(&[(p, Group::GENERATOR), (-E::G1::GENERATOR, q)]) == Group::IDENTITY;
        if is_consistent { Ok(Self(p, q)) } else { Err(Error::NonCanonical) }
    }
}

struct Party<E: Pairing> {
    secret: E::Scalar,
    announcement: Vec<u8>,
}

impl<E: Pairing> Party<E> {
    fn new() -> Result<Self, Error> {
        let secret = E::Scalar::random()?;
        Ok(Self {
            secret,
            announcement: Announcement::<E>(Group::mul_base(&secret), Group::mul_base(&secret)).to_bytes(),
        })
    }

    /// Each party finds e(G1, G2) times all three secrets, and hashes it with all that was said.
    fn key(&self, left: &[u8], right: &[u8]) -> Result<[u8; 32], Error> {
        let (Announcement(p, _), Announcement(_, q)) =
            (Announcement::<E>::from_bytes(left)?, Announcement::<E>::from_bytes(right)?);
        let shared = E::pair(&(p * self.secret), &q);
        let mut transcript = [&self.announcement[..], left, right];
        transcript.sort();
        let hasher = Sha256::new_with_prefix("three-party example v1").chain_update(transcript.concat());
        Ok(hasher.chain_update(shared.to_bytes()).finalize().into())
    }
}

impl<E: Pairing> Drop for Party<E> {
    fn drop(&mut self) {
        self.secret.wipe();
    }
}

fn agree<E: Pairing>(curve: &str) -> Result<(), Error> {
    let (alice, bob, carol) = (Party::<E>::new()?, Party::<E>::new()?, Party::<E>::new()?);
    let key = alice.key(&bob.announcement, &carol.announcement)?;
    assert_eq!(bob.key(&carol.announcement, &alice.announcement)?, key);
    assert_eq!(carol.key(&alice.announcement, &bob.announcement)?, key);

    let mixed = [&bob.announcement[..E::G1::BYTES], &carol.announcement[E::G1::BYTES..]].concat();
    assert!(alice.key(&mixed, &carol.announcement).is_err());
    println!("{curve}: three parties share a key, after announcing {} bytes each", alice.announcement.len());
    Ok(())
}

fn main() -> Result<(), Error> {
    agree::<Bls12_381>("BLS12-381")?;
    agree::<Bn254>("BN254")
}

#[test]
fn all_three_get_one_key() {
    main().unwrap();
}
