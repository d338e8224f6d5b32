//! Tests of any scheme that refuses some secrets.

use std::vec;

use arith::testing::files::{bytes, vectors};

use super::{Scheme, SigningKey};
use crate::Error;

pub fn secrets_out_of_range_are_refused<S: Scheme>() {
    let algorithm: crate::Algorithm = S::NAME.parse().unwrap();
    for secret in vectors(S::NAME)["refused_secrets"].as_array().unwrap().iter().map(bytes) {
        let mut publics = vec![7; 2 * S::PUBLIC_BYTES];
        let verdicts = [
            SigningKey::<S>::try_from(&secret[..]).err(),
            algorithm.sign(&mut vec![0; S::SIGNATURE_BYTES], &secret, b"").err(),
            algorithm.public_keys_into(&mut publics, &[&[1; 32], &secret[..]].concat()).err(),
        ];
        assert_eq!((verdicts, publics), ([Some(Error::SecretOutOfRange); 3], vec![7; 2 * S::PUBLIC_BYTES]));
    }
    let mut rng = arith::testing::Seeded::new(1);
    assert!((0..20).all(|_| SigningKey::<S>::generate_with(&mut rng).is_ok()));
}
