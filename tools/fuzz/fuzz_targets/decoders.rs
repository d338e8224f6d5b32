//! No point, scalar, key, signature or ciphertext makes its decoder panic, and what is accepted is what it should be.
//!
//! An input is a decoder's name, a newline and the bytes to decode. The program writes one honest input for each
//! decoder into the folder that `CURVET_SEEDS` names, before the fuzzer reads it:
//!
//! ```sh
//! CURVET_SEEDS=tools/fuzz/corpus/decoders cargo fuzz run --fuzz-dir tools/fuzz -s none decoders -- -max_total_time=60
//! ```
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use curvet::agreement::{self, Agreement};
use curvet::group::{self, Group, Pairing, Scalar};
use curvet::hpke;
use curvet::kem::{self, Ciphertext, Kem};
use curvet::sign::{Scheme, Signature, SigningKey, VerifyingKey};
use curvet::{Algorithm, Error, Random, RandomError, bls12381, blsbn254, ed25519, ristretto255, xline};

const MESSAGE: &[u8] = b"fuzz";

static DECODERS: LazyLock<Vec<Decoder>> = LazyLock::new(decoders);

libfuzzer_sys::fuzz_target!(init: check_and_write_seeds(), |input: &[u8]| {
    for decoder in DECODERS.iter() {
        let Some(bytes) = input.strip_prefix(decoder.heading.as_bytes()) else { continue };
        // Most changes of length would otherwise end at the first check.
        let mut fitted = bytes.to_vec();
        fitted.resize(decoder.honest.len(), 0);
        (decoder.check)(&fitted).ok();
        assert!(bytes == fitted || (decoder.check)(bytes).is_err(), "a wrong length is accepted");
    }
});

/// Panics if the library mishandles the bytes, and otherwise returns its verdict on them.
type Check = Box<dyn Fn(&[u8]) -> Result<(), Error> + Send + Sync>;

struct Decoder {
    /// Its name and a newline.
    heading: String,
    honest: Vec<u8>,
    check: Check,
}

fn decoder(
    [system, what]: [&str; 2],
    honest: impl AsRef<[u8]>,
    check: impl Fn(&[u8]) -> Result<(), Error> + Send + Sync + 'static,
) -> Decoder {
    Decoder { heading: format!("{system}.{what}\n"), honest: honest.as_ref().into(), check: Box::new(check) }
}

fn check_and_write_seeds() {
    for Decoder { heading, honest, check } in DECODERS.iter() {
        assert_eq!(check(honest), Ok(()), "{heading}");
        if let Some(folder) = env::var_os("CURVET_SEEDS") {
            fs::create_dir_all(&folder).unwrap();
            fs::write(Path::new(&folder).join(heading.trim_end()), [heading.as_bytes(), honest].concat()).unwrap();
        }
    }
}

/// A fixed stream, so that a failing input fails again.
struct Counter(u8);

impl Random for Counter {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out.fill_with(|| {
            self.0 = self.0.wrapping_mul(5).wrapping_add(1);
            self.0
        });
        Ok(())
    }
}

fn decoders() -> Vec<Decoder> {
    macro_rules! by_kind {
        ($($kind:ident $module:ident $feature:literal $system:ident $facts:tt)*) => {
            [$($kind::<curvet::$module::$system>()),*]
        };
    }
    let groups = [
        element_and_scalar::<group::ed25519::Point>("ed25519"),
        element_and_scalar::<group::fourq::Point>("fourq"),
        element_and_scalar::<ristretto255::Point>("ristretto255"),
        pairing::<curvet::bls12_381::Bls12_381>("bls12_381"),
        pairing::<curvet::bn254::Bn254>("bn254"),
    ];
    curvet::with_systems!(by_kind).into_iter().chain(groups).flatten().chain(of_one_system()).collect()
}

/// A key is decoded when it is used, and a prepared peer has a decoder of its own.
fn agreement<A: Agreement>() -> Vec<Decoder> {
    let secret = agreement::SecretKey::<A>::generate_with(&mut Counter(1)).unwrap();
    vec![decoder([A::NAME, "public"], secret.public_key(), move |bytes| {
        let peer = agreement::PublicKey::<A>::try_from(bytes)?;
        let (direct, prepared) = (secret.agree(&peer), peer.prepare().and_then(|peer| secret.agree_prepared(&peer)));
        assert!(direct.as_ref().ok() == prepared.as_ref().ok(), "a prepared peer gives another answer");
        direct.map(drop)
    })]
}

fn kem<K: Kem>() -> Vec<Decoder> {
    let secret = kem::SecretKey::<K>::generate_with(&mut Counter(1)).unwrap();
    let public = secret.public_key();
    let (honest, key) = public.encapsulate_with(&mut Counter(2)).unwrap();
    vec![
        decoder([K::NAME, "public"], public, |bytes| {
            kem::PublicKey::<K>::try_from(bytes)?.encapsulate_with(&mut Counter(2)).map(drop)
        }),
        decoder([K::NAME, "secret"], secret.as_bytes(), move |bytes| {
            kem::SecretKey::<K>::try_from(bytes)?.decapsulate(&honest).map(drop)
        }),
        decoder([K::NAME, "ciphertext"], honest, move |bytes| {
            let found = secret.decapsulate(&Ciphertext::try_from(bytes)?)?;
            // X25519 ignores one bit of its part, so the hybrid has two ciphertexts for each key.
            let changed_bits: u32 = bytes.iter().zip(honest.as_ref()).map(|(a, b)| (a ^ b).count_ones()).sum();
            let is_twin = K::NAME.ends_with("x25519") && changed_bits == 1 && bytes[bytes.len() - 1] >> 7 == 1;
            assert_eq!(found == key, changed_bits == 0 || is_twin);
            Ok(())
        }),
    ]
}

/// A signature or a key has one encoding, so nothing but the honest bytes may verify.
fn sign<S: Scheme>() -> Vec<Decoder> {
    let signer = SigningKey::<S>::generate_with(&mut Counter(1)).unwrap();
    let (key, signature) = (signer.verifying_key(), signer.sign(MESSAGE));
    let by_name: Algorithm = S::NAME.parse().unwrap();
    let verify = move |public: &[u8], signed: &[u8]| {
        let typed =
            VerifyingKey::<S>::try_from(public).and_then(|key| key.verify(MESSAGE, &Signature::try_from(signed)?));
        // The front ends take a path of their own.
        assert_eq!(by_name.verify(public, MESSAGE, signed).is_ok(), typed.is_ok());
        assert_eq!(typed.is_ok(), public == key.as_ref() && signed == signature.as_ref());
        typed
    };
    vec![
        decoder([S::NAME, "public"], key, move |bytes| verify(bytes, signature.as_ref())),
        decoder([S::NAME, "signature"], signature, move |bytes| verify(key.as_ref(), bytes)),
    ]
}

fn element<G: Group>(name: [&str; 2]) -> Decoder {
    decoder(name, G::GENERATOR.double().to_bytes(), |bytes| {
        G::try_from(bytes).map(|element| assert_eq!(element.to_bytes().as_ref(), bytes))
    })
}

fn element_and_scalar<G: Group>(name: &str) -> Vec<Decoder> {
    let scalar = decoder([name, "scalar"], (-G::Scalar::ONE).to_bytes(), |bytes| {
        G::Scalar::try_from(bytes).map(|scalar| assert_eq!(scalar.to_bytes().as_ref(), bytes))
    });
    vec![element::<G>([name, "element"]), scalar]
}

fn pairing<E: Pairing>(name: &str) -> Vec<Decoder> {
    let others = [element::<E::G2>([name, "g2"]), element::<E::Gt>([name, "gt"])];
    element_and_scalar::<E::G1>(name).into_iter().chain(others).collect()
}

fn sealed_message<S: hpke::SecretKey + 'static, P: hpke::PublicKey>(kem: &str, public_key: fn(&S) -> P) -> Decoder {
    let secret: S = hpke::derive_key(&[1; 32]).unwrap();
    let honest = hpke::seal_with(&public_key(&secret), MESSAGE, hpke::Options::new(), &mut Counter(2)).unwrap();
    decoder([kem, "sealed"], honest.clone(), move |bytes| {
        let opened = hpke::open(&secret, bytes, hpke::Options::new());
        assert_eq!(opened.as_deref().ok(), (bytes == honest).then_some(MESSAGE));
        opened.map(drop)
    })
}

/// The decoders that no list of systems or trait of groups reaches.
fn of_one_system() -> Vec<Decoder> {
    let signer = ed25519::SigningKey::generate_with(&mut Counter(1)).unwrap();
    let (key, honest) = (signer.verifying_key(), signer.sign(MESSAGE));
    // The aggregate of one signature is that signature, decoded and encoded again.
    macro_rules! aggregate {
        ($scheme:ident) => {{
            let signature = $scheme::SigningKey::generate_with(&mut Counter(1)).unwrap().sign(MESSAGE);
            decoder([stringify!($scheme), "aggregate"], signature, |bytes| {
                $scheme::aggregate(&[bytes.try_into()?]).map(|sum| assert_eq!(sum.as_ref(), bytes))
            })
        }};
    }
    vec![
        aggregate!(bls12381),
        aggregate!(blsbn254),
        decoder(["ed25519", "batch"], honest, move |bytes| {
            let verdict = ed25519::verify_batch(&[(&key, MESSAGE, &honest), (&key, MESSAGE, &bytes.try_into()?)]);
            assert_eq!(verdict.is_ok(), bytes == honest.as_ref());
            verdict
        }),
        decoder(["ed25519", "each"], [key.as_ref(), honest.as_ref()].concat(), |bytes| {
            let (public, signature) = bytes.split_at(bytes.len().min(32));
            let alone = curvet::sign::on_bytes::verify::<ed25519::Ed25519>(public, &mut { MESSAGE }, signature);
            let mut status = [Ok(()); 8];
            let outcome =
                ed25519::verify_each_into(&mut status, &public.repeat(8), &[MESSAGE; 8], &signature.repeat(8));
            assert!(matches!(outcome, Err(Error::Length { .. })) || status == [alone; 8]);
            outcome
        }),
        sealed_message("x25519", curvet::x25519::SecretKey::public_key),
        sealed_message("xwing", curvet::xwing::SecretKey::public_key),
        decoder(["ed25519", "to_x25519"], key, |bytes| ed25519::VerifyingKey::try_from(bytes)?.to_x25519().map(drop)),
        decoder(["ristretto255", "packed"], ristretto255::Point::GENERATOR.to_bytes(), |bytes| {
            let (mut same, mut status) = ([0; 32], [Ok(())]);
            ristretto255::mul_many_into(&mut same, &mut status, &Scalar::ONE, bytes)?;
            status[0].map(|()| assert_eq!(same, bytes))
        }),
        decoder(["xline", "elligator"], [7; 32], |bytes| {
            // Any 32 bytes hide a key, and this type checks only the length.
            let key = xline::elligator::reveal(xline::PublicKey::try_from(bytes)?.as_bytes());
            assert!(xline::elligator::hide(&key, 0).is_some(), "a revealed key cannot be hidden");
            Ok(())
        }),
    ]
}
