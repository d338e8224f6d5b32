//! HKDF with HPKE's labels.

use core::{fmt, str::FromStr};

use hkdf::{Hkdf, HkdfExtract};
use sha2::{Sha256, Sha384, Sha512};

use crate::Error;

pub(super) const VERSION: &[u8] = b"HPKE-v1";

/// Room for the output of any of the hashes. A shorter one is followed by zeros.
pub(super) type Digest = [u8; 64];

/// A key derivation function of HPKE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kdf {
    /// `hkdf-sha256`
    #[default]
    HkdfSha256 = 1,
    /// `hkdf-sha384`
    HkdfSha384 = 2,
    /// `hkdf-sha512`
    HkdfSha512 = 3,
}

/// Evaluates `$body` with `$hash` as the hash of a [`Kdf`].
macro_rules! with_hash {
    ($kdf:expr, $hash:ident => $body:expr) => {
        match $kdf {
            Kdf::HkdfSha256 => with_hash!(@as $hash = Sha256, $body),
            Kdf::HkdfSha384 => with_hash!(@as $hash = Sha384, $body),
            Kdf::HkdfSha512 => with_hash!(@as $hash = Sha512, $body),
        }
    };
    (@as $hash:ident = $type:ty, $body:expr) => {{
        type $hash = $type;
        $body
    }};
}

impl Kdf {
    /// Every one.
    pub const ALL: &[Self] = &[Self::HkdfSha256, Self::HkdfSha384, Self::HkdfSha512];

    /// Its number in RFC 9180.
    pub fn id(self) -> u16 {
        self as u16
    }

    /// Its name, in lower case. Parsing ignores case.
    pub fn name(self) -> &'static str {
        match self {
            Self::HkdfSha256 => "hkdf-sha256",
            Self::HkdfSha384 => "hkdf-sha384",
            Self::HkdfSha512 => "hkdf-sha512",
        }
    }

    pub(super) fn digest_bytes(self) -> usize {
        with_hash!(self, Hash => <Hash as sha2::Digest>::output_size())
    }
}

/// A function, and the identifier of the KEM or the suite in which it is used.
#[derive(Clone, Copy)]
pub(super) struct Labeled<'a> {
    pub kdf: Kdf,
    pub id: &'a [u8],
}

impl Labeled<'_> {
    #[inline(never)]
    pub fn extract(self, salt: &[u8], label: &[u8], input: &[u8]) -> Digest {
        let mut key = [0; _];
        with_hash!(self.kdf, Hash => {
            let mut extraction = HkdfExtract::<Hash>::new(Some(salt));
            [VERSION, self.id, label, input].into_iter().for_each(|part| extraction.input_ikm(part));
            key[..self.kdf.digest_bytes()].copy_from_slice(&extraction.finalize().0);
        });
        key
    }

    /// The context is in up to three parts. `out` holds at most 255 digests.
    #[inline(never)]
    pub fn expand(self, out: &mut [u8], key: &Digest, label: &[u8], [first, second, third]: [&[u8]; 3]) {
        let length = (out.len() as u16).to_be_bytes();
        let info = [&length, VERSION, self.id, label, first, second, third];
        with_hash!(self.kdf, Hash => {
            let expansion = Hkdf::<Hash>::from_prk(&key[..self.kdf.digest_bytes()]).expect("the key is a whole digest");
            expansion.expand_multi_info(&info, out).expect("the caller has checked the length");
        });
    }
}

impl FromStr for Kdf {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or(Error::UnknownAlgorithm)
    }
}

impl fmt::Display for Kdf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
