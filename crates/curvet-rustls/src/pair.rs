//! An ephemeral key pair.

use curvet::agreement::{Agreement, on_bytes};
use curvet::{Error, SystemRandom};
use zeroize::Zeroizing;

/// Its secret stays at one place on the heap, since moving a key by value would leave copies on the stack.
pub struct Pair {
    pub secret: Zeroizing<Vec<u8>>,
    pub public: Vec<u8>,
}

impl Pair {
    pub fn generate<A: Agreement>() -> Result<Self, Error> {
        let mut secret = Zeroizing::new(vec![0; A::SECRET_BYTES]);
        let mut public = vec![0; A::PUBLIC_BYTES];
        on_bytes::generate::<A>(&mut secret, &mut SystemRandom)?;
        on_bytes::public_key::<A>(&mut public, &secret)?;
        Ok(Self { secret, public })
    }
}
