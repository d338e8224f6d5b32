//! What the modules of X25519 and X448 offer.

/// Implements `System` for a curve, and defines its `hazmat` module.
macro_rules! rfc7748_system {
    ($system:ident, $name:literal, $bytes:literal, stack: $stack:expr) => {
        use $crate::agreement::rfc7748;
        use $crate::agreement::system::{Secrets, Status, System, declare_system};
        use $crate::Error;
        use $crate::cpu::{Cpu, Depth, Depths};

        declare_system!($system, $name, secret: $bytes, public: $bytes, shared: $bytes);

        impl System for $system {
            const STACK: Depths = $stack;

            #[cfg(feature = "alloc")]
            type Table = rfc7748::prepared::Table;

            fn shape_secret(secret: &mut [u8]) {
                $crate::field::Words::write(&rfc7748::clamp::<Curve>(secret), secret);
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
            fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8], table: &Self::Table) -> Result<(), Error> {
                rfc7748::prepared::agree::<Curve>(cpu, out, secret, peer, table)
            }
        }

        /// The raw functions. They are constant-time, but they refuse nothing, and their results are not wiped.
        pub mod hazmat {
            use super::{Curve, Secrets, System, rfc7748, $system};
            use $crate::cpu::guarded;

            /// The function of RFC 7748, section 5. It clamps `scalar`, and gives zeros for a point of small order.
            #[inline(never)]
            pub fn scalarmult(scalar: &[u8; $bytes], point: &[u8; $bytes]) -> [u8; $bytes] {
                guarded($system::STACK.single, |cpu| {
                    let mut out = [0; $bytes];
                    rfc7748::scalarmult::<Curve>(cpu, &mut out, Secrets::One(scalar), point);
                    out
                })
            }

            /// [`scalarmult`] of the base point, by the right-to-left ladder of Oliveira, López, Hışıl, Faz-Hernández
            /// and Rodríguez-Henríquez ("How to (pre-)compute a ladder").
            ///
            /// It is slower than `SecretKey::public_key`, and its table is less than half the size.
            #[inline(never)]
            pub fn precomputed_ladder(scalar: &[u8; $bytes]) -> [u8; $bytes] {
                guarded($system::STACK.base, |cpu| {
                    let mut out = [0; $bytes];
                    rfc7748::precomputed_ladder::<Curve>(cpu, &mut out, scalar);
                    out
                })
            }
        }
    };
}
pub(crate) use rfc7748_system;
