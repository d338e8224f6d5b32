//! The keys of X25519 and X448.

use std::ffi::CStr;
use std::marker::PhantomData;

use curvet::agreement::{PublicKey, on_bytes};
use curvet::hpke::front_end::{Dhkem, derive_secret};
use curvet::{Error, RandomError, SystemRandom, x448::X448, x25519::X25519};

use crate::key_type::{KeyType, Public};
use crate::provider::Fault;
use crate::secret::Secret;

/// What differs between the two curves, as [`KeyType`] names it.
pub trait Curve: Dhkem {
    const NAMES: &CStr;
    const KEY_TYPE: &CStr;
    const GROUP: &CStr;
    const GROUP_ID: u32;
    const BITS: u16;
    const SECURITY_BITS: u16;
}

impl Curve for X25519 {
    const NAMES: &CStr = c"X25519:1.3.101.110";
    const KEY_TYPE: &CStr = c"X25519";
    const GROUP: &CStr = c"x25519";
    const GROUP_ID: u32 = 29;
    const BITS: u16 = 253;
    const SECURITY_BITS: u16 = 128;
}

impl Curve for X448 {
    const NAMES: &CStr = c"X448:1.3.101.111";
    const KEY_TYPE: &CStr = c"X448";
    const GROUP: &CStr = c"x448";
    const GROUP_ID: u32 = 30;
    const BITS: u16 = 448;
    const SECURITY_BITS: u16 = 224;
}

impl<C: Curve> KeyType for C {
    const NAMES: &CStr = <C as Curve>::NAMES;
    const KEY_TYPE: &CStr = <C as Curve>::KEY_TYPE;
    const GROUP: &CStr = <C as Curve>::GROUP;
    const GROUP_ID: u32 = <C as Curve>::GROUP_ID;
    const IS_KEM: bool = false;
    const BITS: u16 = <C as Curve>::BITS;
    const SECURITY_BITS: u16 = <C as Curve>::SECURITY_BITS;
    const SECURITY_CATEGORY: u16 = 0;
    const OUTPUT_BYTES: usize = C::SHARED_BYTES;

    type Secret = Secret;

    fn generate(seed: Option<&Secret>) -> Result<Secret, Fault> {
        Secret::filled(C::SECRET_BYTES, |out| match seed {
            None => Ok(on_bytes::generate::<C>(out, &mut SystemRandom)?),
            Some(seed) if seed.bytes().len() < C::SECRET_BYTES => Err(Fault::ShortSeed),
            Some(seed) => Ok(on_bytes::generate::<C>(out, &mut Derived::<C>(seed, PhantomData))?),
        })
    }

    fn import_secret(bytes: &[u8]) -> Result<Secret, Fault> {
        Error::check_length(C::SECRET_BYTES, bytes.len())?;
        Ok(Secret::copy_of(bytes))
    }

    fn export_secret(secret: &Secret) -> Secret {
        secret.clone()
    }

    fn import_public(bytes: &[u8]) -> Result<Public, Fault> {
        Ok(PublicKey::<C>::try_from(bytes)?.as_ref().into())
    }

    fn public_key(secret: &Secret) -> Public {
        let mut public = vec![0; C::PUBLIC_BYTES];
        on_bytes::public_key::<C>(&mut public, secret.bytes()).expect("a secret has its curve's length");
        public.into()
    }
}

/// HPKE's key for a seed. It stands in for the generator, so that the key is clamped as OpenSSL's is.
struct Derived<'a, C>(&'a Secret, PhantomData<C>);

impl<C: Curve> curvet::Random for Derived<'_, C> {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        derive_secret::<C>(out, self.0.bytes()).expect("the seed's length was checked");
        Ok(())
    }
}
