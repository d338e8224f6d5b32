//! The paper's other algorithms. Their results are not wiped.

use crate::Error;
use arith::cpu::{Cpu, try_guarded};
use arith::field::Words;
use arith::system::agreement::System;
use mersenne127::fourq::FourQ;
use mersenne127::fourq::exchange::{agree_by, check_peer_vartime};
use mersenne127::fourq::multiply::Method;

/// What `SecretKey::agree` gives and refuses, by signed windows instead of the endomorphisms. It is constant-time.
pub fn agree_without_endomorphisms(secret: &[u8; 32], peer: &[u8; 32]) -> Result<[u8; 32], Error> {
    try_guarded(FourQ::STACK.single, |cpu| {
        let mut shared = [0; 32];
        agree_by(cpu, Method::Windows, &mut shared, secret, peer).map(|()| shared)
    })
}

/// The encoding of `s` times the generator plus `h` times `point`, for public little-endian scalars.
///
/// If `point` is not a multiple of the generator, the result is right only up to a point of small order.
///
/// # Errors
/// If `point` does not decode, or has small order.
pub fn double_scalar_mul_vartime(s: &[u8; 32], h: &[u8; 32], point: &[u8; 32]) -> Result<[u8; 32], Error> {
    let cpu = Cpu::current();
    let mut out = [0; 32];
    let point = check_peer_vartime(cpu, point)?;
    mersenne127::fourq::double_scalar::double_scalar_mul_vartime(cpu, &Words::read(s), &Words::read(h), &point)
        .encode(&mut out);
    Ok(out)
}

#[cfg(test)]
mod tests {
    use arith::testing::agreement::{known_cases, random_cases};
    use arith::testing::written;
    use mersenne127::fourq::curve::ORDER;

    use super::*;

    #[test]
    fn the_variant_without_endomorphisms_gives_the_same() {
        for case in known_cases::<FourQ>().into_iter().chain(random_cases::<FourQ>(20)) {
            let shared =
                agree_without_endomorphisms(case.secret[..].try_into().unwrap(), case.peer[..].try_into().unwrap());
            assert_eq!(shared.unwrap_or([0; 32])[..], case.shared, "{}", case.name);
        }
    }

    #[test]
    fn a_double_scalar_multiple_is_the_key_of_the_combined_scalar() {
        let encode = |scalar: [u64; 4]| -> [u8; 32] { written(32, |out| scalar.write(out)).try_into().unwrap() };
        let public = |scalar| *crate::fourq::SecretKey::from_bytes(&encode(scalar)).public_key().as_bytes();
        let mut rng = arith::testing::Seeded::new(392);
        for _ in 0..50 {
            let (s, h, a) = (rng.edge_words(), rng.edge_words(), rng.words());
            let combined = ORDER.add(&ORDER.reduce(&s), &ORDER.mul(&h, &a));
            assert_eq!(double_scalar_mul_vartime(&encode(s), &encode(h), &public(a)), Ok(public(combined)));
        }
        assert_eq!(double_scalar_mul_vartime(&[1; 32], &[1; 32], &public([0; 4])), Err(Error::SmallOrder));
    }
}
