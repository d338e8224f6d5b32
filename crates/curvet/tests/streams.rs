//! Messages that are read in pieces, that fail, and that change between readings.
#![cfg(feature = "full")]

use curvet::bls12381::{self, pop};
use curvet::sign::Message;
use curvet::{Algorithm, Error, Kind};

const SECRET: [u8; 32] = [7; 32];

/// Gives each of its versions in turn, and then the last again, in pieces of one size. `None` is a failure.
struct Versions<'a> {
    versions: &'a [Option<&'a [u8]>],
    piece: usize,
    readings: usize,
}

fn versions<'a>(versions: &'a [Option<&'a [u8]>], piece: usize) -> Versions<'a> {
    Versions { versions, piece, readings: 0 }
}

impl Message for Versions<'_> {
    fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
        let version = self.versions[self.readings.min(self.versions.len() - 1)];
        self.readings += 1;
        absorb(&[]);
        version.ok_or(Error::MessageUnreadable)?.chunks(self.piece).for_each(absorb);
        Ok(())
    }
}

fn schemes() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().iter().copied().filter(|algorithm| algorithm.kind() == Kind::Signature)
}

fn message(length: usize) -> Vec<u8> {
    (0..length).map(|i| (i % 251) as u8).collect()
}

/// The buffer starts as ones, so that a failure can be seen to leave it alone.
fn sign(scheme: Algorithm, message: &mut dyn Message) -> Result<Vec<u8>, Error> {
    let mut signature = vec![1; scheme.signature_bytes().unwrap()];
    let outcome = scheme.sign_stream(&mut signature, &SECRET, message);
    assert_eq!(outcome.is_err(), signature.iter().all(|&byte| byte == 1));
    outcome.map(|()| signature)
}

fn public_key(scheme: Algorithm) -> Vec<u8> {
    let mut public = vec![0; scheme.public_bytes()];
    scheme.public_key(&mut public, &SECRET).unwrap();
    public
}

#[test]
fn pieces_of_any_size_give_the_signature_of_the_whole() {
    for scheme in schemes() {
        for (length, piece) in [(0, 1), (512, 100), (513, 512), (2048, 1000), (2049, 7), (5000, 2049)] {
            let (message, public) = (message(length), public_key(scheme));
            let only = [Some(&message[..])];
            let signature = sign(scheme, &mut versions(&only, piece)).unwrap();
            assert_eq!(Ok(&signature), sign(scheme, &mut &message[..]).as_ref(), "{scheme}, {length} bytes");

            let mut stream = versions(&only, piece);
            assert_eq!((scheme.verify_stream(&public, &mut stream, &signature), stream.readings), (Ok(()), 1));
        }
    }
}

/// The nonce of a long message is the one that RFC 8032 defines, which verifying alone would not show.
#[test]
fn a_long_message_has_the_signature_that_another_library_gives() {
    let message = message(5000);
    let expected = crrl::ed25519::PrivateKey::from_seed(&SECRET).sign_raw(&message);
    assert_eq!(sign("ed25519".parse().unwrap(), &mut &message[..]).unwrap(), expected);
}

#[test]
fn a_message_that_changes_gives_the_signature_of_its_first_reading_or_none() {
    for scheme in schemes() {
        for length in [1, 512, 2049, 5000] {
            let first = message(length);
            let flipped = |place: usize| [&first[..place], &[!first[place]], &first[place + 1..]].concat();
            let is_read_twice = length > 2048 && !scheme.name().starts_with("bls");
            let expected = if is_read_twice { Err(Error::MessageChanged) } else { sign(scheme, &mut &first[..]) };
            for second in [flipped(0), flipped(length - 1), first[1..].to_vec(), message(length + 1), Vec::new()] {
                let both = [Some(&first[..]), Some(&second[..])];
                assert_eq!(sign(scheme, &mut versions(&both, 300)), expected, "{scheme}, {length} bytes");
            }
        }
    }
}

#[test]
fn a_reading_that_fails_is_passed_on() {
    let long = message(5000);
    for scheme in schemes() {
        assert_eq!(sign(scheme, &mut versions(&[None], 1)), Err(Error::MessageUnreadable));
        let signature = sign(scheme, &mut &long[..]).unwrap();
        let verdict = scheme.verify_stream(&public_key(scheme), &mut versions(&[None], 1), &signature);
        assert_eq!(verdict, Err(Error::MessageUnreadable));
    }
    let second_fails = [Some(&long[..]), None];
    assert_eq!(sign("schnorrq".parse().unwrap(), &mut versions(&second_fails, 99)), Err(Error::MessageUnreadable));
}

#[test]
fn the_suite_with_proofs_of_possession_streams_too() {
    let (key, message) = (bls12381::SigningKey::from_bytes(&SECRET).unwrap(), message(300));
    let only = [Some(&message[..])];
    let signature = pop::sign_stream(&key, &mut versions(&only, 7)).unwrap();
    assert_eq!(signature, pop::sign(&key, &message));
    assert_eq!(pop::verify_stream(&key.verifying_key(), &mut versions(&only, 9), &signature), Ok(()));
}
