//! Joins the public name of a system to its kernels.

pub use arith::system::agreement::System as Kernels;

/// It seals the public trait, since users cannot name it.
pub trait System {
    type Kernels: Kernels;
}

/// Defines the type that names a system, and the system's aliases of the key types.
macro_rules! declare_system {
    ($system:ident, $kernels:ty, $name:literal, secret: $secret:literal, public: $public:literal, shared: $shared:literal) => {
        /// Names this system in generic code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $system {}

        impl $crate::agreement::system::System for $system {
            type Kernels = $kernels;
        }

        const _: () = {
            use $crate::agreement::system::Kernels as _;
            assert!(<$kernels>::SECRET_BYTES == $secret);
            assert!(<$kernels>::PUBLIC_BYTES == $public);
            assert!(<$kernels>::SHARED_BYTES == $shared);
        };

        impl $crate::agreement::Agreement for $system {
            type SecretBytes = [u8; $secret];
            type PublicBytes = [u8; $public];
            type SharedBytes = [u8; $shared];
            const NAME: &'static str = $name;
        }

        #[doc = concat!("A secret key: any ", $secret, " bytes.")]
        pub type SecretKey = $crate::agreement::SecretKey<$system>;
        #[doc = concat!("A public key of ", $public, " bytes.")]
        pub type PublicKey = $crate::agreement::PublicKey<$system>;
        #[doc = concat!("A raw coordinate of ", $shared, " bytes, to be hashed with both public keys.")]
        pub type SharedSecret = $crate::agreement::SharedSecret<$system>;
        /// A public key, checked and made ready for many agreements.
        #[cfg(feature = "alloc")]
        pub type PreparedPeer = $crate::agreement::PreparedPeer<$system>;
    };
}
pub(crate) use declare_system;
