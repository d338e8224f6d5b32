//! What the crates of X25519 and X448 offer.

/// Defines the type that names the kernels of the `Curve` in scope, and compiles them.
#[macro_export]
macro_rules! rfc7748_system {
    ($system:ident, $name:literal, $bytes:literal, stack: $stack:expr) => {
        use $crate::Error;
        use $crate::cpu::{Cpu, Depth, Depths};
        use $crate::curve::rfc7748;
        use $crate::system::agreement::{Secrets, Status, System};

        #[derive(Clone, Copy)]
        pub enum $system {}

        impl System for $system {
            const NAME: &'static str = $name;
            const SECRET_BYTES: usize = $bytes;
            const PUBLIC_BYTES: usize = $bytes;
            const SHARED_BYTES: usize = $bytes;
            const STACK: Depths = $stack;

            #[cfg(feature = "alloc")]
            type Table = rfc7748::prepared::Table;

            fn shape_secret(secret: &mut [u8]) {
                $crate::field::Words::write(&rfc7748::clamp::<Curve>(secret), secret);
            }

            #[inline(never)]
            fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
                rfc7748::public_key::<Curve>(cpu, out, secret);
            }

            #[inline(never)]
            fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
                rfc7748::agree::<Curve>(cpu, out, secret, peer)
            }

            #[inline(never)]
            fn exchange(
                cpu: Cpu,
                public: &mut [u8],
                shared: &mut [u8],
                secret: &[u8],
                peer: &[u8],
            ) -> Result<(), Error> {
                rfc7748::exchange::<Curve>(cpu, public, shared, secret, peer)
            }

            #[inline(never)]
            fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
                rfc7748::public_keys::<Curve>(cpu, out, secrets);
            }

            #[inline(never)]
            fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
                rfc7748::agree_batch::<Curve>(cpu, out, status, secrets, peers);
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn prepare_vartime(cpu: Cpu, peer: &[u8]) -> Result<Self::Table, Error> {
                rfc7748::prepared::prepare_vartime::<Curve>(cpu, peer)
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn agree_prepared(
                cpu: Cpu,
                out: &mut [u8],
                secret: &[u8],
                peer: &[u8],
                table: &Self::Table,
            ) -> Result<(), Error> {
                rfc7748::prepared::agree::<Curve>(cpu, out, secret, peer, table)
            }
        }

        impl $system {
            /// The function of RFC 7748, section 5, which refuses nothing.
            #[inline(never)]
            pub fn scalarmult(cpu: Cpu, out: &mut [u8], scalar: &[u8], point: &[u8]) {
                rfc7748::scalarmult::<Curve>(cpu, out, scalar, point);
            }

            #[inline(never)]
            pub fn precomputed_ladder(cpu: Cpu, out: &mut [u8], scalar: &[u8]) {
                rfc7748::precomputed_ladder::<Curve>(cpu, out, scalar);
            }
        }
    };
}
pub use rfc7748_system;
