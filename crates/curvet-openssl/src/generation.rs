//! Key generation: at random, or from a seed as HPKE asks.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use curvet::{Random, RandomError};
use hkdf::HkdfExtract;

use crate::abi::keep;
use crate::curve::Curve;
use crate::keys::{Key, PAIR};
use crate::params::{List, OCTETS, Param, STRING};
use crate::provider::{Fault, Provider};
use crate::secret::Secret;

/// More than HKDF's frames take, even in a build that is not optimised.
const HKDF_STACK_BYTES: usize = 32 << 10;

pub struct Generation<C> {
    provider: &'static Provider,
    /// Otherwise the key is left empty.
    wants_pair: bool,
    seed: Option<Secret>,
    curve: PhantomData<C>,
}

impl<C: Curve> Generation<C> {
    pub extern "C" fn new(provider: &'static Provider, selection: c_int, params: List) -> *mut Self {
        let mut generation = Self { provider, wants_pair: selection & PAIR != 0, seed: None, curve: PhantomData };
        if generation.set_params(params) == 1 { keep(generation) } else { ptr::null_mut() }
    }

    pub extern "C" fn set_params(&mut self, params: List) -> c_int {
        let is_ours = |name: &[u8]| {
            name.split(|&byte| byte == 0).take(1).all(|name| name.eq_ignore_ascii_case(C::NAME.as_bytes()))
        };
        if params.find(c"group").is_some_and(|group| !group.bytes(STRING).is_some_and(is_ours)) {
            return self.provider.verdict(Err(Fault::Parameter));
        }
        // The default provider, too, takes an empty seed for none.
        let Some(seed) = params.find(c"dhkem-ikm").filter(|seed| !seed.is_empty()) else { return 1 };
        self.seed = seed.bytes(OCTETS).map(Secret::copy_of);
        self.provider.verdict(self.seed.as_ref().map(drop).ok_or(Fault::Parameter))
    }

    pub extern "C" fn generate(&self, _progress: *const c_void, _argument: *mut c_void) -> *mut Key<C> {
        let mut key = Key::empty(self.provider);
        let mut fill = || {
            if self.wants_pair {
                let secret = self.secret()?;
                key.public = Some(C::public_key(&secret)?);
                key.secret = Some(secret);
            }
            Ok(())
        };
        if self.provider.verdict(fill()) == 1 { keep(key) } else { ptr::null_mut() }
    }

    fn secret(&self) -> Result<Secret, Fault> {
        Secret::filled(C::SECRET_BYTES, |out| match &self.seed {
            None => C::algorithm().generate_secrets(out).or(Err(Fault::Random)),
            Some(seed) if seed.bytes().len() < C::SECRET_BYTES => Err(Fault::ShortSeed),
            Some(seed) => {
                let mut source = DeriveKeyPair::<C> { seed, curve: PhantomData };
                let outcome = C::algorithm().generate_secrets_with(out, &mut source);
                zeroize::zeroize_stack::<HKDF_STACK_BYTES>();
                outcome.or(Err(Fault::Random))
            }
        })
    }
}

/// Section 7.1.3 of RFC 9180. It stands in for the generator, so that its key is clamped as OpenSSL's is.
struct DeriveKeyPair<'a, C> {
    seed: &'a Secret,
    curve: PhantomData<C>,
}

impl<C: Curve> Random for DeriveKeyPair<'_, C> {
    #[inline(never)]
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        let suite = [&b"HPKE-v1KEM"[..], &C::HPKE_ID.to_be_bytes()].concat();
        let mut extract = HkdfExtract::<C::HpkeHash>::new(None);
        for part in [&suite[..], b"dkp_prk", self.seed.bytes()] {
            extract.input_ikm(part);
        }
        let (_, expander) = extract.finalize();
        let length = (out.len() as u16).to_be_bytes();
        expander.expand_multi_info(&[&length, &suite, b"sk"], out).expect("one key is far below HKDF's limit");
        Ok(())
    }
}

pub extern "C" fn settable_params(_generation: *mut c_void, _provider: *mut c_void) -> *const Param {
    const { &[Param::named(c"group", STRING), Param::named(c"dhkem-ikm", OCTETS), Param::END] }.as_ptr()
}
