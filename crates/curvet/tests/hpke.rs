//! HPKE through the public API: the published vectors, and what is refused.
#![cfg(feature = "full")]

use curvet::hpke::{self, Aead, Kdf, Options, PublicKey, Receiver, SecretKey, Sender, Suite, TAG_BYTES};
use curvet::{Error, Random, RandomError, mlkem768, mlkem1024, x448, x25519, xwing};
use serde_json::Value;

/// Gives these bytes, in one draw.
struct Coins(Vec<u8>);

impl Random for Coins {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out.copy_from_slice(&std::mem::take(&mut self.0));
        Ok(())
    }
}

struct Broken;

impl Random for Broken {
    fn fill(&mut self, _: &mut [u8]) -> Result<(), RandomError> {
        Err(RandomError::with_code(5))
    }
}

/// What the key types have in common, outside any trait of the library.
trait Key: SecretKey + Sized {
    type Public: PublicKey + AsRef<[u8]>;
    fn public(&self) -> Self::Public;
    fn bytes(&self) -> &[u8];
}

macro_rules! for_each_kem {
    ($($module:ident)*) => {$(
        impl Key for $module::SecretKey {
            type Public = $module::PublicKey;
            fn public(&self) -> Self::Public {
                self.public_key()
            }
            fn bytes(&self) -> &[u8] {
                self.as_bytes()
            }
        }
    )*

    #[test]
    fn the_published_vectors_are_reproduced() {
        let file: Value = serde_json::from_str(include_str!("vectors/hpke.json")).unwrap();
        let cases = file["cases"].as_array().unwrap();
        let reproduced = 0 $(+ cases
            .iter()
            .filter(|case| case["kem"] == stringify!($module))
            .map(reproduce::<$module::SecretKey>)
            .count())*;
        assert_eq!((reproduced, cases.len()), (15, 15));
    }

    #[test]
    fn every_suite_opens_what_it_sealed_and_nothing_else() {
        $(opens_only_what_was_sealed::<$module::SecretKey>();)*
    }};
}
for_each_kem!(x25519 x448 mlkem768 mlkem1024 xwing);

fn field(case: &Value, name: &str) -> Vec<u8> {
    hex::decode(case[name].as_str().unwrap()).unwrap()
}

fn reproduce<K: Key>(case: &Value) {
    let name = &case["name"];
    let secret: K = hpke::derive_key(&field(case, "ikmR")).unwrap();
    assert_eq!([secret.bytes(), secret.public().as_ref()], [field(case, "skRm"), field(case, "pkRm")], "{name}");
    let suite = Suite {
        kdf: case["kdf"].as_str().unwrap().parse().unwrap(),
        aead: case["aead"].as_str().unwrap().parse().unwrap(),
    };
    assert!(case["kdf_id"] == suite.kdf.id() && case["aead_id"] == suite.aead.id());
    let coins = || Coins(field(case, if case["skEm"].is_string() { "skEm" } else { "ikmE" }));
    let info = field(case, "info");
    let (enc, mut sender) = Sender::new_with(&secret.public(), suite, &info, &mut coins()).unwrap();
    assert_eq!(enc, field(case, "enc"), "{name}");
    let mut receiver = Receiver::new(&secret, &enc, suite, &info).unwrap();

    let mut next = 0;
    for message in case["encryptions"].as_array().unwrap() {
        let [aad, plaintext, ciphertext] = ["aad", "pt", "ct"].map(|name| field(message, name));
        let sequence = message["sequence"].as_u64().unwrap();
        for _ in next..sequence {
            receiver.open(&sender.seal(b"", b"").unwrap(), b"").unwrap();
        }
        next = sequence + 1;
        assert_eq!(sender.seal(&plaintext, &aad).unwrap(), ciphertext, "{name}");
        assert_eq!(receiver.open(&ciphertext, &aad).unwrap(), plaintext, "{name}");
        if sequence == 0 {
            let options = Options::new().kdf(suite.kdf).aead(suite.aead).info(&info).aad(&aad);
            let sealed = hpke::seal_with(&secret.public(), &plaintext, options, &mut coins()).unwrap();
            assert_eq!(sealed, [&enc[..], &ciphertext].concat(), "{name}");
            assert_eq!(hpke::open(&secret, &sealed, options).unwrap(), plaintext, "{name}");
        }
    }
    for export in case["exports"].as_array().unwrap() {
        let (purpose, expected) = (field(export, "exporter_context"), field(export, "exported_value"));
        let [mut sent, mut received] = [0, 1].map(|filler| vec![filler; expected.len()]);
        sender.export(&mut sent, &purpose).and(receiver.export(&mut received, &purpose)).unwrap();
        assert_eq!([&sent, &received], [&expected; 2], "{name}");
    }
}

fn opens_only_what_was_sealed<K: Key>() {
    let [secret, stranger]: [K; 2] = [1, 2].map(|byte| hpke::derive_key(&[byte; 64]).unwrap());
    let enc_bytes = secret.enc_bytes();
    for (index, (&kdf, &aead)) in Kdf::ALL.iter().flat_map(|kdf| [kdf; 3]).zip(Aead::ALL.iter().cycle()).enumerate() {
        let (options, message) = (Options::new().kdf(kdf).aead(aead).info(b"info").aad(b"aad"), vec![7; 33 * index]);
        let sealed = hpke::seal(&secret.public(), &message, options).unwrap();
        assert_eq!(sealed.len(), enc_bytes + message.len() + TAG_BYTES);
        assert_eq!(hpke::open(&secret, &sealed, options), Ok(message));
        assert_eq!(hpke::open(&stranger, &sealed, options), Err(Error::NotAuthentic));

        let others = [
            options.info(b""),
            options.aad(b""),
            options.kdf(Kdf::ALL[(index / 3 + 1) % 3]),
            options.aead(Aead::ALL[(index + 1) % 3]),
        ];
        for other in others {
            assert_eq!(hpke::open(&secret, &sealed, other), Err(Error::NotAuthentic));
        }
        // The last byte of `enc` has the bit that X25519 ignores, and that the key schedule must not.
        for place in [0, enc_bytes - 1, enc_bytes, sealed.len() - 1] {
            let mut damaged = sealed.clone();
            damaged[place] ^= 0x80;
            assert_eq!(hpke::open(&secret, &damaged, options), Err(Error::NotAuthentic));
        }
    }
    for length in [0, enc_bytes, enc_bytes + TAG_BYTES - 1] {
        assert!(matches!(hpke::open(&secret, &vec![9; length], Options::new()), Err(Error::TooShort { .. })));
    }
    assert!(matches!(hpke::derive_key::<K>(&[1; 31]), Err(Error::TooShort { .. })));
    let failure = hpke::seal_with(&secret.public(), b"message", Options::new(), &mut Broken);
    assert_eq!(failure, Err(Error::Random(RandomError::with_code(5))));
}

#[test]
fn a_point_of_small_order_is_refused_at_both_ends() {
    let secret = x25519::SecretKey::generate().unwrap();
    assert_eq!(hpke::seal(&x25519::PublicKey::from_bytes(&[0; 32]), b"", Options::new()), Err(Error::SmallOrder));
    assert_eq!(hpke::open(&secret, &[0; 48], Options::new()), Err(Error::SmallOrder));

    let secret = xwing::SecretKey::generate().unwrap();
    let mut public = *secret.public_key().as_bytes();
    public[1184..].fill(0);
    assert_eq!(
        hpke::seal(&xwing::PublicKey::from_bytes(&public).unwrap(), b"", Options::new()),
        Err(Error::SmallOrder)
    );
    assert_eq!(hpke::open(&secret, &[0; 1136], Options::new()), Err(Error::SmallOrder));
}

#[test]
fn a_refused_message_leaves_the_receiver_where_it_was() {
    let secret = x25519::SecretKey::generate().unwrap();
    let (enc, mut sender) = Sender::new(&secret.public_key(), Suite::default(), b"").unwrap();
    let mut receiver = Receiver::new(&secret, &enc, Suite::default(), b"").unwrap();
    let [first, second] = [b"1", b"2"].map(|message| sender.seal(message, b"").unwrap());
    assert_eq!(receiver.open(&second, b""), Err(Error::NotAuthentic));
    assert!(matches!(receiver.open(&first[..15], b""), Err(Error::TooShort { .. })));
    assert_eq!([first.clone(), second].map(|sealed| receiver.open(&sealed, b"").unwrap()), [b"1", b"2"]);
    assert_eq!(receiver.open(&first, b""), Err(Error::NotAuthentic));

    assert_eq!(sender.export(&mut [0; 255 * 32], b""), Ok(()));
    assert!(matches!(sender.export(&mut [0; 255 * 32 + 1], b""), Err(Error::TooLong { .. })));
    assert!(matches!(Receiver::new(&secret, &enc[1..], Suite::default(), b""), Err(Error::Length { .. })));
}
