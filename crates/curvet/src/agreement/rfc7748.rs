//! What the modules of X25519 and X448 offer.

/// Defines the system's types, and its `hazmat` module.
macro_rules! rfc7748_system {
    ($system:ident, $kernels:ty, $name:literal, $bytes:literal) => {
        $crate::agreement::system::declare_system!($system, $kernels, $name, secret: $bytes, public: $bytes, shared: $bytes);

        /// The raw functions. They are constant-time, but they refuse nothing, and their results are not wiped.
        pub mod hazmat {
            use arith::cpu::guarded;
            use $crate::agreement::system::Kernels;

            /// The function of RFC 7748, section 5. It clamps `scalar`, and gives zeros for a point of small order.
            #[inline(never)]
            pub fn scalarmult(scalar: &[u8; $bytes], point: &[u8; $bytes]) -> [u8; $bytes] {
                guarded(<$kernels>::STACK.single, |cpu| {
                    let mut out = [0; $bytes];
                    <$kernels>::scalarmult(cpu, &mut out, scalar, point);
                    out
                })
            }

            /// [`scalarmult`] of the base point, by the right-to-left ladder of Oliveira, López, Hışıl, Faz-Hernández
            /// and Rodríguez-Henríquez ("How to (pre-)compute a ladder").
            ///
            /// It is slower than `SecretKey::public_key`, and its table is less than half the size.
            #[inline(never)]
            pub fn precomputed_ladder(scalar: &[u8; $bytes]) -> [u8; $bytes] {
                guarded(<$kernels>::STACK.base, |cpu| {
                    let mut out = [0; $bytes];
                    <$kernels>::precomputed_ladder(cpu, &mut out, scalar);
                    out
                })
            }
        }
    };
}
pub(crate) use rfc7748_system;
