//! The ciphers.

use core::{fmt, str::FromStr};

use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{Aes128Gcm, Aes256Gcm};
use chacha20poly1305::ChaCha20Poly1305;

use crate::Error;

/// The length of every cipher's tag.
pub const TAG_BYTES: usize = 16;
/// AES-GCM's limit, which is the lower.
const MAX_MESSAGE_BYTES: u64 = (1 << 36) - 32;

pub(super) type Nonce = [u8; 12];
pub(super) type Tag = [u8; TAG_BYTES];

/// An authenticated cipher of HPKE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aead {
    /// `aes-128-gcm`
    Aes128Gcm = 1,
    /// `aes-256-gcm`
    Aes256Gcm = 2,
    /// `chacha20-poly1305`
    #[default]
    ChaCha20Poly1305 = 3,
}

/// Evaluates `$body` with `$cipher` as an [`Aead`] under a key, which a shorter one takes the start of.
macro_rules! with_cipher {
    ($aead:expr, $key:expr, |$cipher:ident| $body:expr) => {
        match $aead {
            Aead::Aes128Gcm => with_cipher!(@as Aes128Gcm, &$key[..16], $cipher, $body),
            Aead::Aes256Gcm => with_cipher!(@as Aes256Gcm, $key, $cipher, $body),
            Aead::ChaCha20Poly1305 => with_cipher!(@as ChaCha20Poly1305, $key, $cipher, $body),
        }
    };
    (@as $type:ty, $key:expr, $cipher:ident, $body:expr) => {{
        let $cipher = &<$type>::new_from_slice($key).expect("the key has the cipher's length");
        $body
    }};
}

impl Aead {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Aes128Gcm, Self::Aes256Gcm, Self::ChaCha20Poly1305];

    /// Its number in RFC 9180.
    pub fn id(self) -> u16 {
        self as u16
    }

    /// Its name, in lower case. Parsing ignores case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aes128Gcm => "aes-128-gcm",
            Self::Aes256Gcm => "aes-256-gcm",
            Self::ChaCha20Poly1305 => "chacha20-poly1305",
        }
    }

    pub(super) fn key_bytes(self) -> usize {
        if self == Self::Aes128Gcm { 16 } else { 32 }
    }

    /// Refuses what is too long for a cipher. Its callers have called this.
    pub(super) fn check_lengths(body: &[u8], aad: &[u8]) -> Result<(), Error> {
        Error::check_at_most(MAX_MESSAGE_BYTES.try_into().unwrap_or(usize::MAX), body.len().max(aad.len()))
    }

    #[inline(never)]
    pub(super) fn encrypt(self, key: &[u8; 32], nonce: &Nonce, aad: &[u8], body: &mut [u8]) -> Tag {
        let tag = with_cipher!(self, key, |cipher| cipher.encrypt_inout_detached(nonce.into(), aad, body.into()));
        tag.expect("the lengths were checked").into()
    }

    /// Each cipher compares the tag before it decrypts, and branches on that verdict, which is public.
    #[inline(never)]
    pub(super) fn verify_and_decrypt(
        self,
        key: &[u8; 32],
        nonce: &Nonce,
        aad: &[u8],
        body: &mut [u8],
        tag: &Tag,
    ) -> bool {
        with_cipher!(self, key, |cipher| cipher
            .decrypt_inout_detached(nonce.into(), aad, body.into(), tag.into())
            .is_ok())
    }
}

impl FromStr for Aead {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or(Error::UnknownAlgorithm)
    }
}

impl fmt::Display for Aead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
