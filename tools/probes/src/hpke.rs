//! HPKE, with each of its hashes and ciphers. The secret is the sender's coins, and the message.

use arith::Coins;
use curvet::hpke::front_end::{Keys, open_in_place, seal_into};
use curvet::hpke::{Aead, Kdf, Options, TAG_BYTES};

use crate::operations::{Operation, seeded_bytes};

const COINS_BYTES: usize = 64;
/// Enough for each cipher's widest path, and a tail.
const MESSAGE_BYTES: usize = 600;

fn round_trip(kem: &str, kdf: Kdf, aead: Aead) -> Operation {
    let algorithm = kem.parse().expect("the probes have this system");
    let keys = Keys::of(algorithm).expect("HPKE has this KEM");
    let (secret, mut public) = (seeded_bytes(7, algorithm.secret_bytes()), vec![0; algorithm.public_bytes()]);
    algorithm.public_key(&mut public, &secret).expect("the key is good");
    let (secret, public) = ((keys.secret)(&secret).expect("it is good"), (keys.public)(&public).expect("it is good"));
    let (options, mut sealed) =
        (Options::new().kdf(kdf).aead(aead), vec![0; public.enc_bytes() + MESSAGE_BYTES + TAG_BYTES]);
    let name = format!("{kem}.hpke_{aead}");
    let mut operation = Operation::new(name, MESSAGE_BYTES, COINS_BYTES + MESSAGE_BYTES, move |out, input| {
        let (coins, message) = input.split_at(COINS_BYTES);
        seal_into(&mut sealed, &*public, message, options, &mut Coins(coins))?;
        open_in_place(&mut sealed, &*secret, options).map(|message| out.copy_from_slice(message))
    });
    // The first call of each crate asks what the processor has.
    operation.run();
    operation
}

pub fn operations() -> [Operation; 3] {
    [
        round_trip("xwing", Kdf::HkdfSha256, Aead::ChaCha20Poly1305),
        round_trip("x25519", Kdf::HkdfSha384, Aead::Aes128Gcm),
        round_trip("x448", Kdf::HkdfSha512, Aead::Aes256Gcm),
    ]
}
