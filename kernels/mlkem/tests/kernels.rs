//! Both parameter sets against their known answers, on every back end.

use arith::Error;
use arith::cpu::Cpu;
use arith::system::kem::System;
use arith::testing::files::{bytes, vectors};
use arith::testing::kem::expanded;
use arith::testing::seeded_kem::{decapsulated, encapsulated};
use arith::testing::written;
use curvet_mlkem::{Expanded, MlKem768, MlKem1024};
use sha3::digest::ExtendableOutput;
use sha3::{Digest, Sha3_256, Shake128};

/// Enough exchanges, and junk ciphertexts, for every residue to meet each rounding.
fn many_exchanges_give_the_known_digest<K: System>() {
    let wanted = &vectors(K::NAME)["accumulated"];
    let (cpu, mut digest) = (Cpu::current(), Sha3_256::new());
    for index in 0..wanted["count"].as_u64().unwrap() {
        let label = format!("{} {index}", wanted["label"].as_str().unwrap());
        let stream = written(96 + K::CIPHERTEXT_BYTES, |out| Shake128::digest_xof(label, out));
        let secret = &expanded::<K>(cpu, &stream[..64]);
        let public = written(K::PUBLIC_BYTES, |out| K::public_key(cpu, out, &[], secret));
        let [ciphertext, key] = encapsulated::<K>(cpu, &public, &stream[64..96]).unwrap();
        assert_eq!(decapsulated::<K>(cpu, secret, &ciphertext).unwrap(), key);
        digest.update([public, ciphertext, key, decapsulated::<K>(cpu, secret, &stream[96..]).unwrap()].concat());
    }
    assert_eq!(digest.finalize()[..], bytes(&wanted["digest"]));
}

fn a_number_from_q_up_is_refused_in_any_place<K: System>() {
    for place in 0..(K::PUBLIC_BYTES - 32) * 8 / 12 {
        for (number, verdict) in [(3328u16, Ok(())), (3329 + place as u16 % 767, Err(Error::NonCanonical))] {
            let mut public = vec![0; K::PUBLIC_BYTES];
            public[K::PUBLIC_BYTES - 32..].fill(0xff);
            let [low, high] = (number << (place % 2 * 4)).to_le_bytes();
            public[place * 3 / 2..][..2].copy_from_slice(&[low, high]);
            assert_eq!(K::check_public(&public), verdict, "{number} at {place}");
        }
    }
}

macro_rules! tests_of {
    ($($module:ident: $kem:ty),*) => {$(
        mod $module {
            use super::*;
            use crate as here;

            arith::seeded_kem_tests!($kem);
            arith::instantiate!(here, $kem: many_exchanges_give_the_known_digest(), a_number_from_q_up_is_refused_in_any_place());
        }
    )*};
}
tests_of!(mlkem768: MlKem768, mlkem1024: MlKem1024);

#[test]
fn the_standard_form_is_the_same_key_unless_its_hash_is_wrong() {
    let cpu = Cpu::current();
    let original = expanded::<MlKem768>(cpu, &[7; 64]);
    let mut standard = written(Expanded::<3>::STANDARD_BYTES, |out| original.write_standard(cpu, out));
    let mut copy = Expanded::default();
    copy.read_standard(cpu, &standard).unwrap();
    let [ciphertext, key] = encapsulated::<MlKem768>(cpu, copy.public_key(), &[9; 32]).unwrap();
    assert_eq!(decapsulated::<MlKem768>(cpu, &copy, &ciphertext), Ok(key));
    assert_eq!(decapsulated::<MlKem768>(cpu, &copy, &[0; 1088]), decapsulated::<MlKem768>(cpu, &original, &[0; 1088]));
    standard[2340] ^= 1;
    assert_eq!(copy.read_standard(cpu, &standard), Err(Error::NonCanonical));
}
