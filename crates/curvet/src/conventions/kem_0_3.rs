//! `sntrup761` under the traits of `kem` 0.3. Its encapsulation key is [`PublicKey`].

use ::kem_0_3::{
    Ciphertext, Decapsulator, Encapsulate, Generate, InvalidKey, Kem, Key, KeyExport, KeySizeUser, SharedKey,
    TryDecapsulate, TryKeyInit,
};
use ::rand_core_0_10::{CryptoRng, TryCryptoRng};
use hybrid_array::sizes::{U32, U1039, U1158};

use super::rand_core_0_10::draw;
use crate::Error;
use crate::sntrup761::{self, PublicKey, SecretKey};
use arith::cpu::{Depth, guarded, try_guarded};

/// Of the moves between that crate's types and ours.
const CONVERTING: Depth = Depth::for_values_of(size_of::<DecapsulationKey>());

/// Names the KEM in code that is generic over that crate's trait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sntrup761;

/// A secret key with its public key at hand, as the traits need it.
#[derive(Debug)]
pub struct DecapsulationKey {
    secret: SecretKey,
    public: PublicKey,
}

impl Clone for DecapsulationKey {
    fn clone(&self) -> Self {
        guarded(CONVERTING, |_| Self { secret: self.secret.clone(), public: self.public })
    }
}

impl Kem for Sntrup761 {
    type DecapsulationKey = DecapsulationKey;
    type EncapsulationKey = PublicKey;
    type SharedKeySize = U32;
    type CiphertextSize = U1039;
}

impl From<SecretKey> for DecapsulationKey {
    fn from(secret: SecretKey) -> Self {
        guarded(CONVERTING, |_| Self { public: secret.public_key(), secret: secret.clone() })
    }
}

impl AsRef<SecretKey> for DecapsulationKey {
    fn as_ref(&self) -> &SecretKey {
        &self.secret
    }
}

impl Generate for DecapsulationKey {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        guarded(CONVERTING, |_| draw(rng, SecretKey::generate_with).map(Self::from))
    }
}

impl Decapsulator for DecapsulationKey {
    type Kem = Sntrup761;

    fn encapsulation_key(&self) -> &PublicKey {
        &self.public
    }
}

impl TryDecapsulate for DecapsulationKey {
    type Error = Error;

    fn try_decapsulate(&self, ciphertext: &Ciphertext<Sntrup761>) -> Result<SharedKey<Sntrup761>, Error> {
        let ciphertext = sntrup761::Ciphertext::from_bytes(&ciphertext.0)?;
        try_guarded(CONVERTING, |_| Ok((*self.secret.decapsulate(&ciphertext)?.as_bytes()).into()))
    }
}

impl KeySizeUser for PublicKey {
    type KeySize = U1158;
}

impl TryKeyInit for PublicKey {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(&key.0).or(Err(InvalidKey))
    }
}

impl KeyExport for PublicKey {
    fn to_bytes(&self) -> Key<Self> {
        (*self.as_bytes()).into()
    }
}

impl Encapsulate for PublicKey {
    type Kem = Sntrup761;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<Sntrup761>, SharedKey<Sntrup761>) {
        guarded(CONVERTING, |_| {
            let Ok((ciphertext, key)) = draw(rng, |rng| self.encapsulate_with(rng));
            ((*ciphertext.as_bytes()).into(), (*key.as_bytes()).into())
        })
    }
}
