//! HPKE, with every KEM and every cipher.

use curvet::hpke::{self, Aead, Kdf, Options, PublicKey, Receiver, SecretKey, Sender, Suite};
use curvet::{mlkem768, mlkem1024, x448, x25519, xwing};
use residue::Inspector;

use crate::{Source, secret};

fn with_kem<S: SecretKey, P: PublicKey>(inspector: &mut Inspector, kem: &str, suite: Suite, public: fn(&S) -> P) {
    let name = |call| format!("{kem}.hpke.{call}");
    let options = Options::new().kdf(suite.kdf).aead(suite.aead);
    let key = |turn| hpke::derive_key::<S>(&secret(turn, 64)).unwrap();
    let sending = |turn| (public(&key(turn)), secret(turn, 600), options, Source::new(turn));
    let sealed = |turn| hpke::seal_with(&public(&key(turn)), &secret(turn, 600), options, &mut Source::new(turn));
    let sender = |turn| Sender::new_with(&public(&key(turn)), suite, b"", &mut Source::new(turn)).unwrap();

    inspector.check(&name("derive_key"), |turn| secret(turn, 64), |seed| hpke::derive_key::<S>(seed));
    inspector
        .check(&name("seal"), sending, |(key, message, options, rng)| hpke::seal_with(key, message, *options, rng));
    let opening = |turn| (key(turn), sealed(turn).unwrap(), options);
    inspector.check(&name("open"), opening, |(key, sealed, options)| hpke::open(key, sealed, *options));

    let starting = |turn| (public(&key(turn)), suite, Source::new(turn));
    inspector.check(&name("sender"), starting, |(key, suite, source)| Sender::new_with(key, *suite, b"", source));
    let starting = |turn| (key(turn), sender(turn).0, suite);
    inspector.check(&name("receiver"), starting, |(key, enc, suite)| Receiver::new(key, enc, *suite, b""));
    let streaming = |turn| (sender(turn).1, secret(turn, 600));
    inspector.check(&name("sender.seal"), streaming, |(sender, message)| sender.seal(message, b""));
    inspector.check(&name("sender.export"), streaming, |(sender, out)| sender.export(out, b""));
    let streaming = |turn| {
        let (enc, mut sender) = sender(turn);
        (Receiver::new(&key(turn), &enc, suite, b"").unwrap(), sender.seal(&secret(turn, 600), b"").unwrap())
    };
    inspector.check(&name("receiver.open"), streaming, |(receiver, sealed)| receiver.open(sealed, b""));
}

pub fn examine(inspector: &mut Inspector) {
    let [chacha, aes128, aes256] = [
        Suite::default(),
        Suite { kdf: Kdf::HkdfSha384, aead: Aead::Aes128Gcm },
        Suite { kdf: Kdf::HkdfSha512, aead: Aead::Aes256Gcm },
    ];
    with_kem(inspector, "x25519", aes256, x25519::SecretKey::public_key);
    with_kem(inspector, "x448", chacha, x448::SecretKey::public_key);
    with_kem(inspector, "mlkem768", aes128, mlkem768::SecretKey::public_key);
    with_kem(inspector, "mlkem1024", aes256, mlkem1024::SecretKey::public_key);
    with_kem(inspector, "xwing", chacha, xwing::SecretKey::public_key);
}
