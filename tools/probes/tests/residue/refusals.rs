//! Calls that fail after they have worked on a secret. Each result is left in a dead frame, so that the bytes which its
//! variant does not use are examined too.

use std::hint::black_box;

use arith::cpu::{Depth, try_guarded};
use curvet::hpke::{self, Options};
use curvet::{Error, Random, RandomError, bls12381, ed25519, mlkem768, x25519};
use residue::Inspector;

use crate::{Source, secret, secret_array};

fn leave_refusal<T, E>(result: Result<T, E>) {
    assert!(black_box(&result).is_err());
}

/// Fails after it has written.
struct Failing(Source);

impl Random for Failing {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        self.0.fill(out).and(Err(RandomError::new()))
    }
}

/// The worst case: the result is made on stack that is full of the secret, and then copied whole.
fn over_a_secret(secret: &[u8; 32], is_refused: bool) -> Result<(), Error> {
    #[inline(never)]
    fn spill(secret: &[u8; 32]) {
        black_box(&mut [*secret; 32]);
    }

    #[inline(never)]
    fn judge(is_refused: bool) -> Result<(), Error> {
        let verdicts = [Ok(()), Err(Error::NotAuthentic)];
        verdicts[usize::from(is_refused)]
    }

    try_guarded(Depth::kib(4, 4), |_| {
        spill(secret);
        judge(is_refused)
    })
}

fn examine_the_worst_case(inspector: &mut Inspector) {
    for is_refused in [false, true] {
        inspector.check(
            &format!("try_guarded, refused: {is_refused}"),
            |turn| (secret_array(turn), is_refused),
            |(secret, is_refused)| assert_eq!(black_box(&over_a_secret(secret, *is_refused)).is_err(), *is_refused),
        );
    }
}

pub fn examine(inspector: &mut Inspector) {
    if cfg!(debug_assertions) {
        examine_the_worst_case(inspector);
    }

    let key = |turn| x25519::SecretKey::from_bytes(&secret_array(turn));
    let small = x25519::PublicKey::from_bytes(&[0; 32]);
    inspector.check("refused agree", |turn| (key(turn), small), |(key, peer)| leave_refusal(key.agree(peer)));
    inspector.check("refused open", key, |key| leave_refusal(hpke::open(key, &[9; 100], Options::new())));

    let failing = |turn| Failing(Source::new(turn));
    inspector.check("refused x25519.generate", failing, |rng| leave_refusal(x25519::SecretKey::generate_with(rng)));
    inspector.check("refused mlkem768.generate", failing, |rng| leave_refusal(mlkem768::SecretKey::generate_with(rng)));
    inspector.check("refused ed25519.generate", failing, |rng| leave_refusal(ed25519::SigningKey::generate_with(rng)));

    let too_large = |turn| [&[0xff], &secret(turn, 30)[..], &[0xff]].concat();
    inspector.check("refused try_from", too_large, |bytes| leave_refusal(bls12381::SigningKey::try_from(&bytes[..])));
    inspector.check("refused prepare_secret", too_large, |bytes| {
        leave_refusal(curvet::sign::on_bytes::prepare_secret::<bls12381::Bls12381>(bytes))
    });
    inspector.check("refused range", too_large, |bytes| leave_refusal(bls12381::SigningKey::load(bytes)));
    inspector.check(
        "refused system",
        |turn| key(turn).to_pem(),
        |pem| leave_refusal(ed25519::SigningKey::load(pem.as_ref())),
    );
}
