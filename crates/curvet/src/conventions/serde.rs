//! Everything is its bytes. No branch here depends on them, though a format may have its own.

use ::serde::de::Error as _;
use ::serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::agreement::{self, Agreement};
use crate::bytes::ByteArray;
use crate::group::{Group, Scalar as _};
use crate::kem::{self, Kem};
use crate::sign::{self, Scheme};
use arith::cpu::{Depth, guarded};

/// Beside the copies of the bytes, this leaves room for the frames of a format such as JSON.
const fn depth<B>() -> Depth {
    Depth::for_values_of(size_of::<B>() + 512)
}

fn read<'de, B: ByteArray, T, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>
where
    T: for<'a> TryFrom<&'a [u8], Error = crate::Error>,
{
    guarded(const { depth::<B>().beneath(4 * size_of::<T>()) }, |_| {
        let mut buffer = B::ZEROS;
        T::try_from(serdect::array::deserialize_hex_or_bin(buffer.as_mut(), deserializer)?).map_err(D::Error::custom)
    })
}

/// `serdect` needs a heap for hex, and a formatter does not.
fn write<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    struct Hex<'a>(&'a [u8]);

    impl core::fmt::Display for Hex<'_> {
        fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
            let mut digits = [0; 64];
            let mut encode =
                |chunk| f.write_str(base16ct::lower::encode_str(chunk, &mut digits).or(Err(core::fmt::Error))?);
            self.0.chunks(32).try_for_each(&mut encode)
        }
    }

    if serializer.is_human_readable() { serializer.collect_str(&Hex(bytes)) } else { serializer.serialize_bytes(bytes) }
}

macro_rules! as_bytes {
    ($([$($parameter:tt)*] $type:ty: $bytes:ty, |$value:ident| $encoding:expr;)*) => {$(
        impl<$($parameter)*> Serialize for $type {
            fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
                let $value = self;
                guarded(depth::<$bytes>(), |_| write($encoding.as_ref(), serializer))
            }
        }

        impl<'de, $($parameter)*> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read::<$bytes, Self, D>(deserializer)
            }
        }
    )*};
}

as_bytes! {
    [A: Agreement] agreement::SecretKey<A>: A::SecretBytes, |key| key.as_bytes();
    [A: Agreement] agreement::PublicKey<A>: A::PublicBytes, |key| key.as_bytes();
    [K: Kem] kem::SecretKey<K>: K::SecretBytes, |key| key.as_bytes();
    [K: Kem] kem::PublicKey<K>: K::PublicBytes, |key| key.as_bytes();
    [K: Kem] kem::Ciphertext<K>: K::CiphertextBytes, |ciphertext| ciphertext.as_bytes();
    [S: Scheme] sign::SigningKey<S>: S::SecretBytes, |key| key.as_bytes();
    [S: Scheme] sign::VerifyingKey<S>: S::PublicBytes, |key| key.as_bytes();
    [S: Scheme] sign::Signature<S>: S::SignatureBytes, |signature| signature.as_bytes();
}

macro_rules! scalar {
    ($scalar:ty, $($constant:literal),*) => {
        as_bytes! { [] $scalar: [u8; 32], |scalar| scalar.to_bytes(); }
    };
}

macro_rules! element {
    ($element:ty, $scalar:ty, $bytes:literal) => {
        as_bytes! { [] $element: [u8; $bytes], |it| it.to_bytes(); }
    };
}

super::for_each_group!(scalar, element);
