//! Generic code that knows only other crates' traits.
#![cfg(all(feature = "full", feature = "serde", feature = "signature_3", feature = "kem_0_3", feature = "group_0_14"))]

use std::convert::Infallible;
use std::fmt::Debug;

use curvet::conventions::{kem_0_3::Sntrup761, rand_core_0_10::Source};
use curvet::{Error, RandomError, bls12_381, bls12381, bn254, ed25519, ristretto255, sntrup739, x25519};
use group_0_14::ff::{Field, PrimeField};
use group_0_14::prime::PrimeGroup;
use kem_0_3::{Encapsulate, Generate, Kem, KeyExport, TryDecapsulate, TryKeyInit};
use rand_core_0_10::{TryCryptoRng, TryRng};
use serde::{Serialize, de::DeserializeOwned};
use serde_test::{Configure, Token};
use sha2::{Digest, Sha256};
use signature_3::{Keypair, SignatureEncoding, Signer, Verifier};

/// Gives hashes of a counter, or else this error.
struct Counter<E>(u64, Option<E>);

fn rng() -> Counter<Infallible> {
    Counter(0, None)
}

impl<E: std::error::Error + Copy> TryRng for Counter<E> {
    type Error = E;

    fn try_next_u32(&mut self) -> Result<u32, E> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, E> {
        self.0 += 1;
        self.1.map_or(Ok(u64::from_le_bytes(Sha256::digest(self.0.to_le_bytes()).as_chunks().0[0])), Err)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), E> {
        out.iter_mut().try_for_each(|byte| self.try_next_u32().map(|word| *byte = word as u8))
    }
}

impl<E: std::error::Error + Copy> TryCryptoRng for Counter<E> {}

#[test]
fn a_generator_gives_its_bytes_or_its_failure() {
    let (key, mut shared) = (|mut rng: &mut Counter<_>| x25519::SecretKey::generate_with(&mut Source(&mut rng)), rng());
    assert_eq!(key(&mut shared), key(&mut rng()));
    assert_ne!(key(&mut shared), key(&mut rng()));
    let mut failing = Counter(0, Some(std::fmt::Error));
    assert_eq!(x25519::SecretKey::generate_with(&mut Source(&mut failing)), Err(Error::Random(RandomError::new())));
    assert_eq!(<bn254::Scalar as Field>::try_random(&mut failing), Err(std::fmt::Error));
    assert!(<Sntrup761 as Kem>::DecapsulationKey::try_generate_from_rng(&mut failing).is_err());
}

fn goes_round<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, bytes: &[u8]) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(text, format!("{:?}", hex::encode(bytes)));
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
    serde_test::assert_tokens(&value.compact(), &[Token::Bytes(bytes.to_vec().leak())]);
    for wrong in [&text[3..], &format!("00{}", &text[1..]), &format!("zz{}", &text[3..])] {
        let message = serde_json::from_str::<T>(&format!("\"{wrong}")).unwrap_err().to_string();
        assert!(!message.contains(&text[9..21]), "{message}");
    }
}

#[test]
fn serde_writes_the_bytes_and_checks_what_it_reads() {
    use curvet::group::{Group, Scalar};
    let (secret, signer) = (x25519::SecretKey::generate().unwrap(), ed25519::SigningKey::generate().unwrap());
    let kem_secret = sntrup739::SecretKey::generate().unwrap();
    let (ciphertext, _) = kem_secret.public_key().encapsulate().unwrap();
    goes_round(secret.public_key(), secret.public_key().as_ref());
    goes_round(secret.clone(), secret.as_bytes());
    goes_round(signer.verifying_key(), signer.verifying_key().as_ref());
    goes_round(signer.sign(b""), signer.sign(b"").as_ref());
    goes_round(signer.clone(), signer.as_bytes());
    goes_round(kem_secret.public_key(), kem_secret.public_key().as_ref());
    goes_round(kem_secret.clone(), kem_secret.as_bytes());
    goes_round(ciphertext, ciphertext.as_ref());
    goes_round(bls12_381::G2::GENERATOR, &bls12_381::G2::GENERATOR.to_bytes());
    goes_round(-bn254::Scalar::from(1), &(-bn254::Scalar::from(1)).to_bytes());
    let error = serde_json::from_value::<ristretto255::Point>("fe".repeat(32).into()).unwrap_err();
    assert_eq!(error.to_string(), Error::NonCanonical.to_string());
}

#[test]
fn signatures_work_through_their_traits() {
    fn check<S: SignatureEncoding>(signer: impl Signer<S> + Keypair<VerifyingKey: Verifier<S>>, length: usize) {
        let bytes = signer.sign(b"yes").to_bytes();
        let (signature, key) = (S::try_from(bytes.as_ref()).ok().unwrap(), signer.verifying_key());
        assert!(key.verify(b"yes", &signature).is_ok() && key.verify(b"no", &signature).is_err());
        assert_eq!(signature.encoded_len(), length);
    }
    check(ed25519::SigningKey::generate().unwrap(), 64);
    check(bls12381::SigningKey::generate().unwrap(), 96);
}

#[test]
fn the_kem_works_through_its_traits() {
    fn check<K: Kem>() {
        let (secret, public) = K::generate_keypair_from_rng(&mut rng());
        let (mut ciphertext, key) =
            K::EncapsulationKey::new(&public.to_bytes()).unwrap().encapsulate_with_rng(&mut rng());
        assert_eq!(secret.try_decapsulate(&ciphertext).unwrap(), key);
        ciphertext[0] ^= 1;
        assert_ne!(secret.try_decapsulate(&ciphertext).unwrap(), key);
    }
    check::<Sntrup761>();
}

fn check_field<F: PrimeField>() {
    let order = num_bigint::BigUint::parse_bytes(&F::MODULUS.as_bytes()[2..], 16).unwrap();
    assert_eq!((F::from_str_vartime(&order.to_string()), order.bits()), (Some(F::ZERO), F::NUM_BITS.into()));
    let (generator, odd_part) = (F::MULTIPLICATIVE_GENERATOR, &order >> F::S);
    assert_eq!([F::TWO_INV.double(), F::ROOT_OF_UNITY * F::ROOT_OF_UNITY_INV], [F::ONE; 2]);
    assert_eq!([generator.pow(odd_part.to_u64_digits()), generator.pow([1 << F::S])], [F::ROOT_OF_UNITY, F::DELTA]);
    assert!(odd_part.bit(0) && F::ROOT_OF_UNITY.pow([1 << (F::S - 1)]) == -F::ONE);

    let a = F::random(&mut rng());
    assert_eq!([a.invert().unwrap() * a, [a, a].iter().product::<F>()], [F::ONE, a.square().sqrt().unwrap().square()]);
    assert!(bool::from(
        generator.sqrt().is_none() & F::ZERO.invert().is_none() & F::ONE.is_odd() & (-F::ONE).is_even()
    ));
    assert!(bool::from(F::sqrt_ratio(&a.cube(), &a).0) && F::from_repr(a.to_repr()).unwrap() == a);
    let mut too_large = F::Repr::default();
    too_large.as_mut().fill(0xff);
    assert!(bool::from(F::from_repr(too_large).is_none()));
}

fn check_group<G: PrimeGroup + subtle::ConditionallySelectable>() {
    check_field::<G::Scalar>();
    let (point, scalar) = (G::random(&mut rng()), G::Scalar::from(3));
    assert_eq!(
        [point * scalar, G::mul_by_generator(&scalar)],
        [[point, point.double()].iter().sum(), G::generator() * scalar]
    );
    assert!(bool::from((point + -point).is_identity() & !point.is_identity()));
    assert_eq!([0, 1].map(|bit| G::conditional_select(&point, &G::identity(), bit.into())), [point, G::identity()]);
    let mut bytes = point.to_bytes();
    assert_eq!(G::from_bytes(&bytes).unwrap(), point);
    bytes.as_mut().fill(0xff);
    assert!(bool::from(G::from_bytes_unchecked(&bytes).is_none()));
}

#[test]
fn groups_and_their_scalars_work_through_their_traits() {
    check_group::<ristretto255::Point>();
    check_group::<curvet::group::ed25519::Point>();
    check_group::<curvet::group::fourq::Point>();
    check_group::<bn254::G1>();
    check_group::<bn254::Gt>();
    check_group::<bls12_381::G2>();
}
