//! The public API of every key agreement system. The mathematics is tested beside its code.
#![cfg(feature = "alloc")]

#[macro_use]
mod common;

use curvet::agreement::{Agreement, PreparedPeer, PublicKey, SecretKey, SharedSecret};
use curvet::{Algorithm, Error, Random, RandomError, batch};
use sha2::{Digest, Sha256};

/// Repeatable bytes.
struct Counter(u64);

impl Random for Counter {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        for chunk in out.chunks_mut(32) {
            self.0 += 1;
            chunk.copy_from_slice(&Sha256::digest(self.0.to_le_bytes())[..chunk.len()]);
        }
        Ok(())
    }
}

struct Broken;

impl Random for Broken {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out[0] = 1;
        Err(RandomError::with_code(5))
    }
}

fn secrets<A: Agreement>(count: usize) -> Vec<SecretKey<A>> {
    let mut rng = Counter(0);
    (0..count).map(|_| SecretKey::generate_with(&mut rng).unwrap()).collect()
}

/// Every system refuses a key of zeros.
fn refused<A: Agreement>() -> PublicKey<A> {
    PublicKey::try_from(&vec![0; A::PUBLIC_BYTES][..]).unwrap()
}

/// Secrets, and peers of which the third is refused.
fn pairs<A: Agreement>(count: usize) -> (Vec<SecretKey<A>>, Vec<PublicKey<A>>) {
    let secrets = secrets(count);
    let mut peers = batch::public_keys(secrets.iter().rev());
    peers[2] = refused();
    (secrets, peers)
}

fn pack<T>(keys: &[T], bytes: impl Fn(&T) -> &[u8]) -> Vec<u8> {
    keys.iter().flat_map(bytes).copied().collect()
}

fn owned<A: Agreement>(results: &batch::Agreements<A>) -> Vec<Result<SharedSecret<A>, Error>> {
    results.iter().map(|result| result.cloned()).collect()
}

fn two_parties_agree<A: Agreement>() {
    let [alice, bob] = secrets::<A>(2).try_into().unwrap();
    let shared = alice.agree(&bob.public_key()).unwrap();
    assert_eq!(shared, bob.agree(&alice.public_key()).unwrap());
    assert_ne!(shared, alice.agree(&alice.public_key()).unwrap());

    let prepared: PreparedPeer<A> = bob.public_key().prepare().unwrap();
    assert_eq!(prepared.public_key(), &bob.public_key());
    assert_eq!(
        std::thread::scope(|threads| threads.spawn(|| alice.agree_prepared(&prepared)).join().unwrap()),
        Ok(shared)
    );
    assert_eq!(refused::<A>().prepare().err(), alice.agree(&refused()).err());
}

fn a_wrong_length_is_named<A: Agreement>() {
    let expected = |size: usize| format!("expected {size} bytes, found 3");
    assert_eq!(SecretKey::<A>::try_from(&[1, 2, 3][..]).unwrap_err().to_string(), expected(A::SECRET_BYTES));
    assert_eq!(PublicKey::<A>::try_from(&[1, 2, 3][..]).unwrap_err().to_string(), expected(A::PUBLIC_BYTES));
}

fn secrets_are_kept_as_given_and_never_printed<A: Agreement>() {
    let bytes = vec![0x4d; A::SECRET_BYTES];
    let secret = SecretKey::<A>::try_from(&bytes[..]).unwrap();
    assert_eq!(secret.as_bytes().as_ref(), bytes);
    assert_eq!(format!("{secret:?}"), format!("SecretKey({}, redacted)", A::NAME));
    let results = batch::agree_many(&secret, [&secret.public_key()]);
    assert_eq!(format!("{results:?}"), format!("[Ok(SharedSecret({}, redacted))]", A::NAME));
}

fn a_failing_source_gives_no_key<A: Agreement>() {
    let failure = Error::Random(RandomError::with_code(5));
    assert_eq!(SecretKey::<A>::generate_with(&mut Broken), Err(failure));
    let mut out = vec![7; A::SECRET_BYTES];
    assert_eq!(A::NAME.parse::<Algorithm>().unwrap().generate_secrets_with(&mut out, &mut Broken), Err(failure));
    assert!(out.iter().all(|&byte| byte == 0));
}

fn batches_equal_single_calls<A: Agreement>() {
    let (secrets, peers) = pairs::<A>(11);
    assert!(batch::public_keys(&secrets).into_iter().eq(secrets.iter().map(SecretKey::public_key)));
    let results = batch::agree(secrets.iter().zip(&peers));
    assert!(owned(&results).into_iter().eq(secrets.iter().zip(&peers).map(|(secret, peer)| secret.agree(peer))));
    assert_eq!((results.len(), results.get(2).map(|result| result.is_err()), results.get(11)), (11, Some(true), None));
    let results = batch::agree_many(&secrets[0], &peers);
    assert!(owned(&results).into_iter().eq(peers.iter().map(|peer| secrets[0].agree(peer))));
    assert!(batch::agree_many(&secrets[0], []).is_empty() && batch::agree::<A>([]).is_empty());
}

fn packed_batches_keep_the_good_items<A: Agreement>() {
    let (secrets, peers) = pairs::<A>(5);
    let (mut out, mut status) = (vec![0xa5; 5 * A::SHARED_BYTES], [Ok(()); 5]);
    let verdict = batch::agree_many_into(&mut out, &mut status, &secrets[0], &pack(&peers, AsRef::as_ref));
    assert_eq!(verdict, Err(Error::SomeRefused));
    for ((shared, status), peer) in out.chunks(A::SHARED_BYTES).zip(status).zip(&peers) {
        let single = secrets[0].agree(peer);
        assert_eq!(status.err(), single.as_ref().err().copied());
        assert_eq!(shared, single.map_or(vec![0; A::SHARED_BYTES], |shared| shared.raw_bytes().as_ref().to_vec()));
    }
}

fn a_packed_batch_of_the_wrong_shape_writes_nothing<A: Agreement>() {
    let (secrets, peers) = pairs::<A>(3);
    let (secrets, peers) = (pack(&secrets, |secret| secret.as_bytes().as_ref()), pack(&peers, AsRef::as_ref));
    let (mut out, mut status) = (vec![0xa5; 3 * A::SHARED_BYTES], [Err(Error::UnknownAlgorithm); 3]);
    for verdict in [
        batch::agree_into::<A>(&mut out[1..], &mut status, &secrets, &peers),
        batch::agree_into::<A>(&mut out, &mut status, &secrets[A::SECRET_BYTES..], &peers),
        batch::agree_into::<A>(&mut out, &mut status, &secrets, &peers[1..]),
        batch::public_keys_into::<A>(&mut out[..1], &secrets),
        batch::public_keys_into::<A>(&mut out, &secrets[1..]),
    ] {
        assert!(matches!(verdict, Err(Error::Length { .. })), "{verdict:?}");
    }
    let verdict = batch::agree_into::<A>(&mut out, &mut status[1..], &secrets, &peers);
    assert!(matches!(verdict, Err(Error::StatusCount { expected: 3, found: 2, .. })));
    assert_eq!((out, status), (vec![0xa5; 3 * A::SHARED_BYTES], [Err(Error::UnknownAlgorithm); 3]));
}

fn the_algorithm_of_that_name_is_the_same_system<A: Agreement>() {
    let algorithm: Algorithm = A::NAME.to_uppercase().parse().unwrap();
    assert_eq!((algorithm.secret_bytes(), algorithm.shared_bytes()), (A::SECRET_BYTES, Some(A::SHARED_BYTES)));
    let (mut secret, mut public, mut shared) =
        (vec![0; A::SECRET_BYTES], vec![0; A::PUBLIC_BYTES], vec![0; A::SHARED_BYTES]);
    algorithm.generate_secrets_with(&mut secret, &mut Counter(0)).unwrap();
    algorithm.public_key(&mut public, &secret).unwrap();
    algorithm.agree(&mut shared, &secret, &public).unwrap();
    let typed = &secrets::<A>(1)[0];
    assert_eq!(shared, typed.agree(&typed.public_key()).unwrap().raw_bytes().as_ref());
    assert!(matches!(algorithm.agree(&mut shared[1..], &secret, &public), Err(Error::Length { .. })));
}

#[cfg(feature = "rayon")]
fn parallel_batches_equal_serial_ones<A: Agreement>() {
    let (secrets, peers) = pairs::<A>(150);
    assert_eq!(batch::par_public_keys(&secrets), batch::public_keys(&secrets));
    assert_eq!(owned(&batch::par_agree(secrets.iter().zip(&peers))), owned(&batch::agree(secrets.iter().zip(&peers))));
    assert_eq!(owned(&batch::par_agree_many(&secrets[0], &peers)), owned(&batch::agree_many(&secrets[0], &peers)));
}

test_each_system!(agreement: [
    two_parties_agree,
    a_wrong_length_is_named,
    secrets_are_kept_as_given_and_never_printed,
    a_failing_source_gives_no_key,
    batches_equal_single_calls,
    packed_batches_keep_the_good_items,
    a_packed_batch_of_the_wrong_shape_writes_nothing,
    the_algorithm_of_that_name_is_the_same_system,
    #[cfg(feature = "rayon")]
    parallel_batches_equal_serial_ones,
]);

#[test]
fn an_unknown_name_is_refused() {
    assert_eq!("x25518".parse::<Algorithm>(), Err(Error::UnknownAlgorithm));
}

#[cfg(feature = "x448")]
#[test]
fn x448_blames_the_secret_that_is_a_multiple_of_the_order() {
    use curvet::x448::{SecretKey, hazmat};

    let digits = "cc1361ad4a0ae38d543d1637ca09b38540da58bb266d3b11a78f28f3fdffffffffffffffffffffffffffffffffffffffffffffffffffffff";
    let four_times_the_order = SecretKey::try_from(&hex::decode(digits).unwrap()[..]).unwrap();
    let peer = secrets(1)[0].public_key();
    assert_eq!(four_times_the_order.agree(&peer), Err(Error::WeakSecret));
    assert_eq!(four_times_the_order.agree_prepared(&peer.prepare().unwrap()), Err(Error::WeakSecret));
    assert_eq!(four_times_the_order.agree(&refused()), Err(Error::SmallOrder));
    assert_eq!(hazmat::scalarmult(four_times_the_order.as_bytes(), peer.as_bytes()), [0; 56]);
    assert_eq!(hazmat::precomputed_ladder(four_times_the_order.as_bytes()), [0; 56]);
}
