//! The key schedule, and the two ends of a stream of messages.

use alloc::{vec, vec::Vec};
use core::fmt;

use arith::cpu::secret::{declassify, mask};
use arith::cpu::{Cpu, Depth, guarded, try_guarded};

use super::aead::{Aead, Nonce, TAG_BYTES, Tag};
use super::kdf::{Digest, Labeled};
use super::kem::sealed::Facts;
use super::{PublicKey, SecretKey, Suite};
use crate::bytes::Secret;
use crate::{Error, Random};

/// Of a cipher, or of HKDF. The deepest is AES-GCM in AVX-512, which its crate chooses whatever the back end.
pub(super) const SYMMETRIC: Depth = Depth::kib(12, 12);

/// What both ends hold. Only its makers' callers hold the guard.
pub(super) struct Context {
    suite: Suite,
    suite_id: [u8; 10],
    key: Secret<[u8; 32]>,
    base_nonce: Secret<Nonce>,
    exporter_secret: Secret<Digest>,
    /// The number of the next message. No program lives to see it wrap.
    sequence: u64,
}

impl Context {
    pub fn of_sender(
        cpu: Cpu,
        enc: &mut [u8],
        recipient: &(impl PublicKey + ?Sized),
        suite: Suite,
        info: &[u8],
        rng: &mut dyn Random,
    ) -> Result<Self, Error> {
        let facts = recipient.facts();
        let shared = &mut [0; size_of::<Digest>()][..facts.shared_bytes];
        recipient.encapsulate_to(cpu, enc, shared, rng).map(|()| Self::new(facts, shared, suite, info))
    }

    pub fn of_receiver(
        cpu: Cpu,
        secret: &(impl SecretKey + ?Sized),
        enc: &[u8],
        suite: Suite,
        info: &[u8],
    ) -> Result<Self, Error> {
        let facts = secret.facts();
        Error::check_length(facts.enc_bytes, enc.len())?;
        let shared = &mut [0; size_of::<Digest>()][..facts.shared_bytes];
        secret.decapsulate_to(cpu, shared, enc).map(|()| Self::new(facts, shared, suite, info))
    }

    /// Section 5.1 of RFC 9180, with no pre-shared key.
    #[inline(never)]
    fn new(kem: Facts, shared: &[u8], suite: Suite, info: &[u8]) -> Self {
        const BASE_MODE: &[u8] = &[0];
        let mut suite_id = *b"HPKE\0\0\0\0\0\0";
        suite_id[4..].copy_from_slice([kem.id, suite.kdf.id(), suite.aead.id()].map(u16::to_be_bytes).as_flattened());
        let kdf = Labeled { kdf: suite.kdf, id: &suite_id };
        let digest_bytes = suite.kdf.digest_bytes();

        let psk_id_hash = kdf.extract(&[], b"psk_id_hash", &[]);
        let info_hash = kdf.extract(&[], b"info_hash", info);
        let schedule = [BASE_MODE, &psk_id_hash[..digest_bytes], &info_hash[..digest_bytes]];
        let secret = kdf.extract(shared, b"secret", &[]);

        let (key, base_nonce, exporter_secret) = (Secret::ZEROS, Secret::ZEROS, Secret::ZEROS);
        let mut context = Self { suite, suite_id, key, base_nonce, exporter_secret, sequence: 0 };
        kdf.expand(&mut context.key.0[..suite.aead.key_bytes()], &secret, b"key", schedule);
        kdf.expand(&mut context.base_nonce.0, &secret, b"base_nonce", schedule);
        kdf.expand(&mut context.exporter_secret.0[..digest_bytes], &secret, b"exp", schedule);
        context
    }

    fn nonce(&self) -> Nonce {
        let mut nonce = self.base_nonce.0;
        nonce[4..].iter_mut().zip(self.sequence.to_be_bytes()).for_each(|(byte, count)| *byte ^= count);
        nonce
    }

    /// Encrypts all of `sealed` but its last bytes, which take the tag.
    pub fn seal_in_place(&mut self, sealed: &mut [u8], aad: &[u8]) -> Result<(), Error> {
        let (body, tag) = sealed.split_last_chunk_mut().expect("there is room for the tag");
        Aead::check_lengths(body, aad)?;
        guarded(SYMMETRIC, |_| *tag = self.suite.aead.encrypt(&self.key.0, &self.nonce(), aad, body));
        self.sequence += 1;
        Ok(())
    }

    /// A message that is refused is zeroed, and does not count.
    pub fn open_in_place(&mut self, body: &mut [u8], tag: &Tag, aad: &[u8]) -> Result<(), Error> {
        Aead::check_lengths(body, aad)?;
        // Whether a message opens is public.
        let is_whole = guarded(SYMMETRIC, |_| {
            declassify(mask(self.suite.aead.verify_and_decrypt(&self.key.0, &self.nonce(), aad, body, tag)))
        });
        if !is_whole {
            body.fill(0);
            return Err(Error::NotAuthentic);
        }
        self.sequence += 1;
        Ok(())
    }

    fn export(&self, out: &mut [u8], purpose: &[u8]) -> Result<(), Error> {
        Error::check_at_most(255 * self.suite.kdf.digest_bytes(), out.len())?;
        let kdf = Labeled { kdf: self.suite.kdf, id: &self.suite_id };
        guarded(SYMMETRIC, |_| kdf.expand(out, &self.exporter_secret.0, b"sec", [purpose, &[], &[]]));
        Ok(())
    }
}

/// Seals a stream of messages under one encapsulation. It is wiped on drop. It cannot be cloned, since two copies would use
/// the same nonces.
///
/// ```
/// # #[cfg(all(feature = "getrandom", feature = "x25519"))] {
/// use curvet::hpke::{Receiver, Sender, Suite};
///
/// let secret = curvet::x25519::SecretKey::generate()?;
/// let (enc, mut sender) = Sender::new(&secret.public_key(), Suite::default(), b"example.com logs")?;
/// let mut receiver = Receiver::new(&secret, &enc, Suite::default(), b"example.com logs")?;
/// for line in [&b"first"[..], b"second"] {
///     assert_eq!(receiver.open(&sender.seal(line, b"")?, b"")?, line);
/// }
/// # }
/// # Ok::<(), curvet::Error>(())
/// ```
pub struct Sender(Context);

impl Sender {
    /// Gives the `enc` to send, and the sender. Its randomness is the operating system's.
    ///
    /// # Errors
    /// If the generator fails, or the KEM refuses the key.
    #[cfg(feature = "getrandom")]
    pub fn new(recipient: &(impl PublicKey + ?Sized), suite: Suite, info: &[u8]) -> Result<(Vec<u8>, Self), Error> {
        Self::new_with(recipient, suite, info, &mut crate::random::SystemRandom)
    }

    /// The same, from `rng`.
    pub fn new_with(
        recipient: &(impl PublicKey + ?Sized),
        suite: Suite,
        info: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(Vec<u8>, Self), Error> {
        try_guarded(recipient.facts().depth, |cpu| {
            let mut enc = vec![0; recipient.enc_bytes()];
            let context = Context::of_sender(cpu, &mut enc, recipient, suite, info, rng)?;
            Ok((enc, Self(context)))
        })
    }

    /// The next message's ciphertext and tag. The receiver must open the messages in this order.
    ///
    /// # Errors
    /// If the plaintext or `aad` has 64 GiB or more.
    pub fn seal(&mut self, plaintext: &[u8], aad: &[u8]) -> Result<Vec<u8>, Error> {
        try_guarded(COPYING, |_| {
            let mut sealed = [plaintext, &[0; TAG_BYTES]].concat();
            self.0.seal_in_place(&mut sealed, aad).map(|()| sealed)
        })
    }

    /// Fills `out` with a secret that the receiver can export too. Each `purpose`, and each length, gives an unrelated one.
    ///
    /// # Errors
    /// If `out` is longer than 255 of the KDF's digests.
    pub fn export(&self, out: &mut [u8], purpose: &[u8]) -> Result<(), Error> {
        self.0.export(out, purpose)
    }
}

/// Of a call that copies a plaintext, which passes through registers.
pub(super) const COPYING: Depth = Depth::for_values_of(0);

/// Opens the messages of a [`Sender`]. It is wiped on drop.
pub struct Receiver(Context);

impl Receiver {
    /// Success does not show that `enc` was made for this key; only a message that opens does.
    ///
    /// # Errors
    /// If `enc` has the wrong length, or the KEM refuses it.
    pub fn new(secret: &(impl SecretKey + ?Sized), enc: &[u8], suite: Suite, info: &[u8]) -> Result<Self, Error> {
        try_guarded(secret.facts().depth, |cpu| Context::of_receiver(cpu, secret, enc, suite, info).map(Self))
    }

    /// The plaintext of the next message.
    ///
    /// # Errors
    /// [`Error::NotAuthentic`] if it was changed, or is not the next; or [`Error::TooShort`]. The next message is then still
    /// the same one.
    pub fn open(&mut self, ciphertext: &[u8], aad: &[u8]) -> Result<Vec<u8>, Error> {
        Error::check_at_least(TAG_BYTES, ciphertext.len())?;
        let (body, tag) = ciphertext.split_last_chunk().expect("the length was checked");
        let mut plaintext = body.to_vec();
        self.0.open_in_place(&mut plaintext, tag, aad).map(|()| plaintext)
    }

    /// See [`Sender::export`].
    pub fn export(&self, out: &mut [u8], purpose: &[u8]) -> Result<(), Error> {
        self.0.export(out, purpose)
    }
}

impl fmt::Debug for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sender({:?}, redacted)", self.0.suite)
    }
}

impl fmt::Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Receiver({:?}, redacted)", self.0.suite)
    }
}
