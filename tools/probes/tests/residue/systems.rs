//! The calls that every system of a kind has, on key types and on bytes.

use curvet::agreement::{self, Agreement};
use curvet::kem::{self, Kem};
use curvet::sign::{Scheme, SigningKey};
use curvet::{Algorithm, Error, batch};
use residue::Inspector;

use crate::{Source, secret};

/// Inputs and outputs for a call of `Algorithm`.
struct Buffers {
    algorithm: Algorithm,
    secrets: Vec<u8>,
    /// Public keys, a ciphertext or a message.
    public: Vec<u8>,
    out: Vec<u8>,
    status: Vec<Result<(), Error>>,
    source: Source,
}

impl Buffers {
    fn new(algorithm: Algorithm, turn: u8, items: usize, public: &[u8], item_bytes: usize) -> Self {
        let mut secrets = vec![0; items * algorithm.secret_bytes()];
        algorithm.generate_secrets_with(&mut secrets, &mut Source::new(turn)).unwrap();
        let (out, status) = (vec![0; items * item_bytes], vec![Ok(()); items]);
        Self { algorithm, secrets, public: public.to_vec(), out, status, source: Source::new(turn) }
    }
}

/// Making, copying and comparing a key, whose bytes `bytes` gives.
fn key_type<K>(inspector: &mut Inspector, name: &str, bytes: impl Fn(u8) -> Vec<u8>)
where
    K: Clone + PartialEq + for<'a> TryFrom<&'a [u8], Error = Error>,
{
    let key = |turn| K::try_from(&bytes(turn)).unwrap();
    inspector.check(&format!("{name}.try_from"), &bytes, |bytes| K::try_from(bytes));
    inspector.check(&format!("{name}.clone"), key, |key| key.clone());
    inspector.check(&format!("{name}.eq"), |turn| [key(turn), key(2)], |[a, b]| a == b);
}

fn keys_on_bytes(inspector: &mut Inspector, algorithm: Algorithm, items: usize) {
    for items in [1, items] {
        let buffers = |turn| Buffers::new(algorithm, turn, items, &[], algorithm.public_bytes());
        inspector.check(&format!("{algorithm}.generate_secrets/{items}"), buffers, |it| {
            it.algorithm.generate_secrets_with(&mut it.secrets, &mut it.source).unwrap()
        });
        inspector.check(&format!("{algorithm}.public_keys_into/{items}"), buffers, |it| {
            it.algorithm.public_keys_into(&mut it.out, &it.secrets).unwrap()
        });
    }
    let buffers = |turn| Buffers::new(algorithm, turn, 1, &[], algorithm.public_bytes());
    inspector.check(&format!("{algorithm}.public_key_on_bytes"), buffers, |it| {
        it.algorithm.public_key(&mut it.out, &it.secrets).unwrap()
    });
}

pub fn agreement<A: Agreement>(inspector: &mut Inspector, items: usize) {
    type SecretKey<A> = agreement::SecretKey<A>;
    let algorithm: Algorithm = A::NAME.parse().unwrap();
    let name = |call| format!("{algorithm}.{call}");
    let key = |turn| SecretKey::<A>::try_from(&secret(turn, A::SECRET_BYTES)[..]).unwrap();
    let peer = key(2).public_key();
    let prepared = peer.prepare().unwrap();

    key_type::<SecretKey<A>>(inspector, A::NAME, |turn| secret(turn, A::SECRET_BYTES));
    inspector.check(&name("from_bytes"), key, |key| SecretKey::<A>::from_bytes(key.as_bytes()));
    inspector.check(&name("generate"), Source::new, |source| SecretKey::<A>::generate_with(source));
    inspector.check(&name("public_key"), key, |key| key.public_key());
    inspector.check(&name("agree"), |turn| (key(turn), peer), |(key, peer)| key.agree(peer));
    inspector.check(&name("agree_prepared"), |turn| (key(turn), &prepared), |(key, peer)| key.agree_prepared(peer));
    inspector.check(&name("shared.clone"), |turn| key(turn).agree(&peer).unwrap(), |shared| shared.clone());
    let pairs = |turn| (vec![key(turn); items], vec![peer; items]);
    inspector.check(&name("batch.public_keys"), pairs, |(keys, _)| batch::public_keys(&*keys));
    inspector.check(&name("batch.agree"), pairs, |(keys, peers)| batch::agree(keys.iter().zip(&*peers)));

    keys_on_bytes(inspector, algorithm, items);
    let buffers = |turn, items| Buffers::new(algorithm, turn, items, &peer.as_ref().repeat(items), A::SHARED_BYTES);
    inspector.check(
        &name("agree_on_bytes"),
        |turn| buffers(turn, 1),
        |it| it.algorithm.agree(&mut it.out, &it.secrets, &it.public).unwrap(),
    );
    inspector.check(
        &name("agree_many_into"),
        |turn| buffers(turn, items),
        |it| {
            it.algorithm
                .agree_many_into(&mut it.out, &mut it.status, &it.secrets[..A::SECRET_BYTES], &it.public)
                .unwrap()
        },
    );
    inspector.check(
        &name("exchange"),
        |turn| (buffers(turn, 1), vec![0; A::PUBLIC_BYTES]),
        |(it, ours)| agreement::on_bytes::exchange::<A>(ours, &mut it.out, &it.public, &mut it.source).unwrap(),
    );
    let bound = algorithm.prepare(peer.as_ref()).unwrap();
    inspector.check(
        &name("agree_prepared_on_bytes"),
        |turn| (buffers(turn, 1), &bound),
        |(it, bound)| bound(&mut it.out, &it.secrets).unwrap(),
    );
}

pub fn kem<K: Kem>(inspector: &mut Inspector, items: usize) {
    let algorithm: Algorithm = K::NAME.parse().unwrap();
    let name = |call| format!("{algorithm}.{call}");
    let keys = [0, 1, 2].map(|turn| kem::SecretKey::<K>::generate_with(&mut Source::new(turn)).unwrap());
    let key = |turn| keys[usize::from(turn)].clone();
    let sealed = |turn| key(turn).public_key().encapsulate_with(&mut Source::new(turn)).unwrap();
    let public = key(2).public_key();

    key_type::<kem::SecretKey<K>>(inspector, K::NAME, |turn| key(turn).as_bytes().as_ref().to_vec());
    inspector.check(&name("generate"), Source::new, |source| kem::SecretKey::<K>::generate_with(source));
    inspector.check(&name("batch.key_pairs"), Source::new, |source| batch::key_pairs_with::<K>(2, source));
    inspector.check(&name("public_key"), key, |key| key.public_key());
    inspector.check(
        &name("encapsulate"),
        |turn| (public, Source::new(turn)),
        |(key, source)| key.encapsulate_with(source),
    );
    inspector.check(&name("decapsulate"), |turn| (key(turn), sealed(turn).0), |(key, sealed)| key.decapsulate(sealed));
    inspector.check(&name("shared.clone"), |turn| sealed(turn).1, |shared| shared.clone());

    keys_on_bytes(inspector, algorithm, 2);
    let sender = |turn| (public, Source::new(turn), vec![0; K::CIPHERTEXT_BYTES], vec![0; K::SHARED_BYTES], algorithm);
    inspector.check(&name("encapsulate_on_bytes"), sender, |(public, source, sealed, shared, algorithm)| {
        algorithm.encapsulate_with(sealed, shared, public.as_ref(), source).unwrap()
    });
    let receiver = |turn| (key(turn), sealed(turn).0, vec![0; K::SHARED_BYTES], algorithm);
    inspector.check(&name("decapsulate_on_bytes"), receiver, |(key, sealed, shared, algorithm)| {
        algorithm.decapsulate(shared, key.as_bytes().as_ref(), sealed.as_ref()).unwrap()
    });
    inspector.check(&name("prepare_secret"), key, |key| kem::on_bytes::prepare_secret::<K>(key.as_bytes().as_ref()));

    let senders = |turn| (vec![public; items], Source::new(turn));
    inspector
        .check(&name("batch.encapsulate"), senders, |(publics, source)| batch::encapsulate_with(&*publics, source));
    let receivers = |turn| (key(turn), vec![sealed(turn).0; items]);
    inspector.check(&name("batch.decapsulate_many"), receivers, |(key, sealed)| batch::decapsulate_many(key, &*sealed));
}

pub fn sign<S: Scheme>(inspector: &mut Inspector, items: usize) {
    let algorithm: Algorithm = S::NAME.parse().unwrap();
    let name = |call| format!("{algorithm}.{call}");
    let key = |turn| SigningKey::<S>::try_from(&secret(turn, S::SECRET_BYTES)[..]).unwrap();

    key_type::<SigningKey<S>>(inspector, S::NAME, |turn| secret(turn, S::SECRET_BYTES));
    inspector.check(&name("generate"), Source::new, |source| SigningKey::<S>::generate_with(source));
    // The message differs too, and the longer is read twice.
    inspector.check(&name("sign"), |turn| (key(turn), secret(turn, 100)), |(key, message)| key.sign(message));
    keys_on_bytes(inspector, algorithm, items);
    let buffers = |turn| Buffers::new(algorithm, turn, 1, &secret(turn, 5000), S::SIGNATURE_BYTES);
    inspector
        .check(&name("sign_on_bytes"), buffers, |it| it.algorithm.sign(&mut it.out, &it.secrets, &it.public).unwrap());
}
