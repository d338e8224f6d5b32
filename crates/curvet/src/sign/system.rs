//! Joins the public name of a system to its kernels.

pub use arith::system::sign::System as Kernels;

/// It seals the public trait, since users cannot name it.
pub trait System {
    type Kernels: Kernels;
}

/// Defines the type that names a scheme, and the scheme's aliases of the key types.
macro_rules! declare_scheme {
    ($scheme:ident, $kernels:ty, $name:literal, secret: $secret:literal, public: $public:literal, signature: $signature:literal) => {
        /// Names this scheme in generic code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $scheme {}

        impl $crate::sign::system::System for $scheme {
            type Kernels = $kernels;
        }

        const _: () = {
            use $crate::sign::system::Kernels as _;
            assert!(<$kernels>::SECRET_BYTES == $secret);
            assert!(<$kernels>::PUBLIC_BYTES == $public);
            assert!(<$kernels>::SIGNATURE_BYTES == $signature);
        };

        impl $crate::sign::Scheme for $scheme {
            type SecretBytes = [u8; $secret];
            type PublicBytes = [u8; $public];
            type SignatureBytes = [u8; $signature];
            const NAME: &'static str = $name;
        }

        #[doc = concat!("A secret key of ", $secret, " bytes.")]
        pub type SigningKey = $crate::sign::SigningKey<$scheme>;
        #[doc = concat!("A public key of ", $public, " bytes.")]
        pub type VerifyingKey = $crate::sign::VerifyingKey<$scheme>;
        #[doc = concat!("A signature of ", $signature, " bytes.")]
        pub type Signature = $crate::sign::Signature<$scheme>;
    };
}
pub(crate) use declare_scheme;
