//! One X25519 exchange and nothing else, to be measured against `empty`.

use std::hint::black_box;

use curvet::x25519::SecretKey;

fn main() -> Result<(), curvet::Error> {
    let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
    black_box(alice.agree(&bob.public_key())?);
    Ok(())
}
