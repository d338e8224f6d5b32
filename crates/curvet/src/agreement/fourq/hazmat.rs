//! The paper's other algorithms. Their results are not wiped.

use super::FourQ;
use super::exchange::{agree_batch, check_peer_vartime};
use super::multiply::Method;
use crate::agreement::system::{Secrets, System};
use crate::cpu::{Cpu, guarded};
use crate::{Error, field::Words};

/// What `SecretKey::agree` gives and refuses, by signed windows instead of the endomorphisms. It is constant-time.
pub fn agree_without_endomorphisms(secret: &[u8; 32], peer: &[u8; 32]) -> Result<[u8; 32], Error> {
    guarded(FourQ::STACK.single, |cpu| {
        let (mut shared, mut status) = ([0; 32], [Ok(())]);
        agree_batch(cpu, Method::Windows, &mut shared, &mut status, Secrets::One(secret), peer);
        status[0].map(|()| shared)
    })
}

/// The encoding of `s` times the generator plus `h` times `point`, for public little-endian scalars.
///
/// If `point` is not a multiple of the generator, the result is right only up to a point of small order.
///
/// # Errors
/// If `point` does not decode, or has small order.
pub fn double_scalar_mul_vartime(s: &[u8; 32], h: &[u8; 32], point: &[u8; 32]) -> Result<[u8; 32], Error> {
    let (cpu, mut out) = (Cpu::current(), [0; 32]);
    let point = check_peer_vartime(cpu, point)?;
    super::double_scalar::double_scalar_mul_vartime(cpu, &Words::read(s), &Words::read(h), &point).encode(&mut out);
    Ok(out)
}
