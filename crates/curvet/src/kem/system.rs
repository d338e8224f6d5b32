//! Joins the public name of a system to its kernels.

pub use arith::system::kem::System as Kernels;

/// It seals the public trait, since users cannot name it.
pub trait System {
    type Kernels: Kernels;
}

pub type Expanded<K> = <<K as System>::Kernels as Kernels>::Expanded;

/// Defines the type that names a KEM, and the KEM's aliases of the key types. With `coins`, it also has a `hazmat` module.
macro_rules! declare_kem {
    ($kem:ident, $kernels:ty, $name:literal, secret: $secret:literal, public: $public:literal, ciphertext: $ciphertext:literal,
        shared: $shared:literal $(, coins: $coins:literal)?) => {
        /// Names this KEM in generic code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $kem {}

        impl $crate::kem::system::System for $kem {
            type Kernels = $kernels;
        }

        const _: () = {
            use $crate::kem::system::Kernels as _;
            assert!(<$kernels>::SECRET_BYTES == $secret);
            assert!(<$kernels>::PUBLIC_BYTES == $public);
            assert!(<$kernels>::CIPHERTEXT_BYTES == $ciphertext);
            assert!(<$kernels>::SHARED_BYTES == $shared);
        };

        impl $crate::kem::Kem for $kem {
            type SecretBytes = [u8; $secret];
            type PublicBytes = [u8; $public];
            type CiphertextBytes = [u8; $ciphertext];
            type SharedBytes = [u8; $shared];
            const NAME: &'static str = $name;
        }

        #[doc = concat!("A secret key of ", $secret, " bytes.")]
        pub type SecretKey = $crate::kem::SecretKey<$kem>;
        #[doc = concat!("A public key of ", $public, " bytes.")]
        pub type PublicKey = $crate::kem::PublicKey<$kem>;
        #[doc = concat!("A ciphertext of ", $ciphertext, " bytes.")]
        pub type Ciphertext = $crate::kem::Ciphertext<$kem>;
        #[doc = concat!("A shared key of ", $shared, " bytes.")]
        pub type SharedKey = $crate::kem::SharedKey<$kem>;

        $(
            /// What a standard's test vectors and a few protocols need.
            pub mod hazmat {
                use super::{Ciphertext, PublicKey, SharedKey};

                /// Encapsulates with these bytes for its randomness, as the standard uses them. Whoever learns them learns the
                /// key, and they must never be used twice.
                pub fn encapsulate_deterministic(
                    public: &PublicKey,
                    coins: &[u8; $coins],
                ) -> Result<(Ciphertext, SharedKey), $crate::Error> {
                    public.encapsulate_with(&mut $crate::kem::on_bytes::Coins(coins))
                }
            }
        )?
    };
}
pub(crate) use declare_kem;
