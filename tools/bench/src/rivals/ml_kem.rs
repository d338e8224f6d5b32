//! ML-KEM with a seed as its secret key, and X-Wing from each library's own parts.

use graviola::key_agreement::mlkem768::{DecapKey, EncapKey};
use sha3::digest::ExtendableOutput;
use sha3::{Digest, Sha3_256, Shake256};

use super::linked::{self, locked_version};
use crate::contestant::{Contestant, KEY_BYTES, Row, array, put};
use crate::systems::{ML_KEM_768, ML_KEM_1024, X_WING};

type In = *const u8;
type Out = *mut u8;

/// A library's ML-KEM, which has the rows `Public`, `Encapsulate` and `Decapsulate`, and its source of randomness.
pub struct Seeded {
    kem: Contestant,
    draw: fn(&mut [u8]) -> bool,
}

fn draw_from_aws_lc(out: &mut [u8]) -> bool {
    // SAFETY: the buffer has that length.
    unsafe { aws_lc_sys::RAND_bytes(out.as_mut_ptr(), out.len()) == 1 }
}

/// These are the functions beneath AWS-LC's EVP layer, which would add allocations.
macro_rules! aws_lc {
    ($name:ident, $set:literal, $function:ident) => {
        pub fn $name() -> Seeded {
            unsafe extern "C" {
                #[link_name = concat!("aws_lc_0_48_0_ml_kem_", $set, "_keypair_deterministic")]
                fn expand(public: Out, length: &mut usize, long: Out, long_length: &mut usize, seed: In) -> i32;
                #[link_name = concat!("aws_lc_0_48_0_ml_kem_", $set, "_encapsulate")]
                fn encapsulate(sealed: Out, length: &mut usize, key: Out, key_length: &mut usize, public: In) -> i32;
                #[link_name = concat!("aws_lc_0_48_0_ml_kem_", $set, "_decapsulate")]
                fn decapsulate(key: Out, length: &mut usize, sealed: In, long: In) -> i32;
            }
            const PUBLIC_BYTES: usize = $function.public_bytes;
            const LONG_BYTES: usize = 2 * PUBLIC_BYTES + 32;
            let version = format!("(aws-lc-sys {})", locked_version("aws-lc-sys"));
            // SAFETY: the signatures are those of AWS-LC's ml_kem.h, and each row's buffers have the function's lengths.
            let kem = unsafe {
                let expand = |public: &mut [u8], long: &mut [u8], seed: &[u8]| {
                    expand(public.as_mut_ptr(), &mut public.len(), long.as_mut_ptr(), &mut long.len(), seed.as_ptr())
                        == 0
                };
                Contestant::new("aws-lc", version, $function)
                    .with(Row::Public, move |out, seed, _| expand(out, &mut [0; LONG_BYTES], seed))
                    .with(Row::Encapsulate, |out, public, _| {
                        let (sealed, key) = out.split_at_mut($function.result_bytes);
                        encapsulate(
                            sealed.as_mut_ptr(),
                            &mut sealed.len(),
                            key.as_mut_ptr(),
                            &mut key.len(),
                            public.as_ptr(),
                        ) == 0
                    })
                    .with(Row::Decapsulate, move |out, seed, sealed| {
                        let long = &mut [0; LONG_BYTES];
                        expand(&mut [0; PUBLIC_BYTES], long, seed)
                            && decapsulate(out.as_mut_ptr(), &mut out.len(), sealed.as_ptr(), long.as_ptr()) == 0
                    })
            };
            Seeded { kem, draw: draw_from_aws_lc }
        }
    };
}
aws_lc!(aws_lc_768, "768", ML_KEM_768);
aws_lc!(aws_lc_1024, "1024", ML_KEM_1024);

pub fn graviola() -> Seeded {
    let key = |seed: &[u8]| DecapKey::keygen_internal(array(seed));
    let kem = Contestant::new("graviola", locked_version("graviola"), ML_KEM_768)
        .with(Row::Public, move |out, seed, _| put(out, &key(seed).encapsulation_key().as_bytes()))
        .with(Row::Encapsulate, |out, public, _| {
            let (sealed, shared) = out.split_at_mut(ML_KEM_768.result_bytes);
            let made = EncapKey::from_bytes(array(public)).and_then(|public| public.encaps());
            made.is_ok_and(|made| put(shared, made.0.as_ref()) && put(sealed, made.1.as_ref()))
        })
        .with(Row::Decapsulate, move |out, seed, sealed| put(out, key(seed).decaps(&(*array(sealed)).into()).as_ref()));
    Seeded { kem, draw: |out| getrandom::fill(out).is_ok() }
}

impl Seeded {
    /// A key pair is a fresh seed and its public key.
    pub fn contestant(self) -> Contestant {
        let Self { mut kem, draw } = self;
        let (_, public_key) = kem.calls.remove(0);
        let public_bytes = kem.function.public_bytes;
        kem.with(Row::Keypair, move |out, _, _| {
            let (public, seed) = out.split_at_mut(public_bytes);
            draw(seed) && public_key(public, seed, &[])
        })
    }

    fn with_x25519(self, curve: Contestant) -> Self {
        let Self { kem, draw } = self;
        let call = |contestant: &Contestant, row| contestant.call(row).expect("it has that row").clone();
        let [lattice_key, encapsulate, decapsulate] =
            [Row::Public, Row::Encapsulate, Row::Decapsulate].map(|row| call(&kem, row));
        let [point, agree] = [Row::Public, Row::Agree].map(|row| call(&curve, row));
        let stretch = |seed: &[u8]| {
            let mut seeds = [0; 96];
            Shake256::digest_xof(seed, &mut seeds);
            seeds
        };
        // The hash takes ML-KEM's key, the agreement, the sender's point and the recipient's.
        let combine = |out: &mut [u8], parts: &[[u8; 32]; 4]| {
            put(out, &Sha3_256::new().chain_update(parts.as_flattened()).chain_update(br"\.//^\").finalize())
        };
        let (public_split, sealed_split) = (ML_KEM_768.public_bytes, ML_KEM_768.result_bytes);
        let (own_point, senders_point, senders_agree) = (point.clone(), point.clone(), agree.clone());
        let kem = Contestant::new(kem.name, kem.version, X_WING)
            .with(Row::Public, move |out, seed, _| {
                let seeds = stretch(seed);
                lattice_key(&mut out[..public_split], &seeds[..64], &[])
                    && own_point(&mut out[public_split..], &seeds[64..], &[])
            })
            .with(Row::Encapsulate, move |out, public, _| {
                let (scalar, mut parts) = (&mut [0; 32], [*array(&public[public_split..]); 4]);
                let works = encapsulate(&mut out[..sealed_split + KEY_BYTES], &public[..public_split], &[])
                    && put(&mut parts[0], &out[sealed_split..][..KEY_BYTES])
                    && draw(scalar)
                    && senders_agree(&mut parts[1], scalar, &public[public_split..])
                    && senders_point(&mut parts[2], scalar, &[]);
                works
                    && put(&mut out[sealed_split..][..32], &parts[2])
                    && combine(&mut out[X_WING.result_bytes..], &parts)
            })
            .with(Row::Decapsulate, move |out, seed, sealed| {
                let (seeds, mut parts) = (stretch(seed), [*array(&sealed[sealed_split..]); 4]);
                decapsulate(&mut parts[0], &seeds[..64], &sealed[..sealed_split])
                    && agree(&mut parts[1], &seeds[64..], &sealed[sealed_split..])
                    && point(&mut parts[3], &seeds[64..], &[])
                    && combine(out, &parts)
            });
        Self { kem, draw }
    }
}

pub fn x_wing() -> [Seeded; 2] {
    [aws_lc_768().with_x25519(linked::aws_lc()), graviola().with_x25519(linked::graviola())]
}
