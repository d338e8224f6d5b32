//! sntrup761. Each draws its randomness as its users would have it do.

use pqcrypto_ntruprime::ffi;
use sntrup::sntrup761::{Ciphertext, DecapsulationKey, EncapsulationKey, generate_key};

use super::linked::locked_version;
use crate::contestant::{Contestant, Function, Row, put};
use crate::library::Library;
use crate::systems::SNTRUP761;

type In = *const u8;
type Out = *mut u8;

/// A KEM with the calls of the NIST process, which return `R`.
///
/// # Safety
/// The functions take buffers of the lengths in `function`.
pub unsafe fn with_nist_calls<R: 'static>(
    (name, version, function): (&'static str, String, Function),
    keypair: unsafe extern "C" fn(Out, Out) -> R,
    encapsulate: unsafe extern "C" fn(Out, Out, In) -> R,
    decapsulate: unsafe extern "C" fn(Out, In, In) -> R,
    is_success: fn(R) -> bool,
) -> Contestant {
    // SAFETY: the caller's promise, and each row's buffers have those lengths.
    unsafe {
        Contestant::new(name, version, function)
            .with(Row::Keypair, move |out, _, _| {
                let (public, secret) = out.split_at_mut(function.public_bytes);
                is_success(keypair(public.as_mut_ptr(), secret.as_mut_ptr()))
            })
            .with(Row::Encapsulate, move |out, public, _| {
                let (ciphertext, key) = out.split_at_mut(function.result_bytes);
                is_success(encapsulate(ciphertext.as_mut_ptr(), key.as_mut_ptr(), public.as_ptr()))
            })
            .with(Row::Decapsulate, move |out, secret, ciphertext| {
                is_success(decapsulate(out.as_mut_ptr(), ciphertext.as_ptr(), secret.as_ptr()))
            })
    }
}

pub fn pqclean() -> Option<Contestant> {
    let version = format!("(pqcrypto-ntruprime {})", locked_version("pqcrypto-ntruprime"));
    // SAFETY: they are sntrup761's, and the processor has AVX2.
    is_x86_feature_detected!("avx2").then(|| unsafe {
        with_nist_calls(
            ("PQClean", version, SNTRUP761),
            ffi::PQCLEAN_SNTRUP761_AVX2_crypto_kem_keypair,
            ffi::PQCLEAN_SNTRUP761_AVX2_crypto_kem_enc,
            ffi::PQCLEAN_SNTRUP761_AVX2_crypto_kem_dec,
            |code| code == 0,
        )
    })
}

pub fn libntruprime() -> Option<Contestant> {
    let library = Library::find(&["libntruprime.so.1"])?;
    // SAFETY: the signatures are those of ntruprime.h, for sntrup761.
    unsafe {
        Some(with_nist_calls(
            ("libntruprime", String::new(), SNTRUP761),
            library.function("ntruprime_kem_sntrup761_keypair")?,
            library.function("ntruprime_kem_sntrup761_enc")?,
            library.function("ntruprime_kem_sntrup761_dec")?,
            |()| true,
        ))
    }
}

pub fn sntrup() -> Contestant {
    let put_both = |out: &mut [u8], first: &[u8], second: &[u8]| {
        put(&mut out[..first.len()], first) && put(&mut out[first.len()..], second)
    };
    Contestant::new("sntrup", locked_version("sntrup"), SNTRUP761)
        .with(Row::Keypair, move |out, _, _| {
            let (public, secret) = generate_key(&mut rand::rng());
            put_both(out, public.as_ref(), secret.as_ref())
        })
        .with(Row::Encapsulate, move |out, public, _| {
            let sealed = EncapsulationKey::try_from(public).map(|public| public.encapsulate(&mut rand::rng()));
            sealed.is_ok_and(|(ciphertext, key)| put_both(out, ciphertext.as_ref(), key.as_ref()))
        })
        .with(Row::Decapsulate, |out, secret, ciphertext| {
            let inputs = DecapsulationKey::try_from(secret).ok().zip(Ciphertext::try_from(ciphertext).ok());
            inputs.is_some_and(|(secret, ciphertext)| put(out, secret.decapsulate(&ciphertext).as_ref()))
        })
}
