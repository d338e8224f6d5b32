//! The KEMs: DHKEM on the curves of RFC 7748, and those of the draft "Post-Quantum and Post-Quantum/Traditional Hybrid
//! Algorithms for HPKE", whose ciphertexts and keys are used as they are.

use arith::cpu::{Cpu, Depth, try_guarded};

use super::kdf::{Digest, Kdf, Labeled};
use crate::agreement::system::Kernels as _;
use crate::agreement::{self, Agreement};
use crate::bytes::sealed::Zeros;
use crate::{Error, Random};

/// A public key to which HPKE can seal. This trait is sealed.
pub trait PublicKey: sealed::Encapsulate {
    /// The length of `enc`, with which a sealed message opens.
    fn enc_bytes(&self) -> usize {
        self.facts().enc_bytes
    }
}

/// A secret key with which HPKE can open. This trait is sealed.
pub trait SecretKey: sealed::Decapsulate {
    /// The length of `enc`, with which a sealed message opens.
    fn enc_bytes(&self) -> usize {
        self.facts().enc_bytes
    }
}

/// More than the frames of a context's set-up take above a KEM's call, and than HKDF takes beneath them.
const SCHEDULING_BYTES: usize = 3 << 10;

pub(super) mod sealed {
    use super::*;

    #[derive(Clone, Copy)]
    pub struct Facts {
        /// The KEM's number in IANA's registry.
        pub id: u16,
        pub enc_bytes: usize,
        pub shared_bytes: usize,
        /// Of a context's whole set-up.
        pub depth: Depth,
    }

    /// The caller holds the guard, and has checked the length of `enc`.
    pub trait Encapsulate: Send + Sync {
        fn facts(&self) -> Facts;
        fn encapsulate_to(
            &self,
            cpu: Cpu,
            enc: &mut [u8],
            shared: &mut [u8],
            rng: &mut dyn Random,
        ) -> Result<(), Error>;
    }

    /// Likewise.
    pub trait Decapsulate: Send + Sync {
        fn facts(&self) -> Facts;
        fn decapsulate_to(&self, cpu: Cpu, shared: &mut [u8], enc: &[u8]) -> Result<(), Error>;
        fn derive(seed: &[u8]) -> Result<Self, Error>
        where
            Self: Sized;
    }

    /// A curve that has a DHKEM.
    pub trait Dhkem: Agreement {
        /// The number of its KEM in RFC 9180.
        const ID: u16;
        /// The KEM's own, whatever the suite's.
        const KDF: Kdf;
    }

    #[cfg(any(feature = "mlkem768", feature = "mlkem1024"))]
    pub trait PostQuantum: crate::kem::Kem {
        const ID: u16;
    }
}

use sealed::{Decapsulate, Dhkem, Encapsulate, Facts};

fn kem_label(id: u16) -> [u8; 5] {
    let [high, low] = id.to_be_bytes();
    [b'K', b'E', b'M', high, low]
}

fn dhkem_facts<A: Dhkem>() -> Facts {
    let depth = A::Kernels::EXCHANGING.beneath(SCHEDULING_BYTES);
    Facts { id: A::ID, enc_bytes: A::PUBLIC_BYTES, shared_bytes: A::KDF.digest_bytes(), depth }
}

/// DHKEM's shared secret, from an agreement and both public keys.
fn extract_and_expand<A: Dhkem>(shared: &mut [u8], agreed: &[u8], enc: &[u8], recipient: &[u8]) {
    let kdf = Labeled { kdf: A::KDF, id: &kem_label(A::ID) };
    kdf.expand(shared, &kdf.extract(&[], b"eae_prk", agreed), b"shared_secret", [enc, recipient, &[]]);
}

/// DHKEM's `DeriveKeyPair`, which leaves the secret unclamped. The caller holds the guard.
pub(super) fn derive_scalar<A: Dhkem>(secret: &mut [u8], seed: &[u8]) -> Result<(), Error> {
    Error::check_at_least(A::SECRET_BYTES, seed.len())?;
    let kdf = Labeled { kdf: A::KDF, id: &kem_label(A::ID) };
    let key: Digest = kdf.extract(&[], b"dkp_prk", seed);
    kdf.expand(secret, &key, b"sk", [&[]; 3]);
    Ok(())
}

impl<A: Dhkem> Encapsulate for agreement::PublicKey<A> {
    fn facts(&self) -> Facts {
        dhkem_facts::<A>()
    }

    fn encapsulate_to(&self, cpu: Cpu, enc: &mut [u8], shared: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        let (mut ephemeral, mut agreed) = (A::SecretBytes::ZEROS, A::SharedBytes::ZEROS);
        A::Kernels::generate(ephemeral.as_mut(), rng)?;
        A::Kernels::exchange(cpu, enc, agreed.as_mut(), ephemeral.as_ref(), self.as_ref())?;
        extract_and_expand::<A>(shared, agreed.as_ref(), enc, self.as_ref());
        Ok(())
    }
}

impl<A: Dhkem> Decapsulate for agreement::SecretKey<A> {
    fn facts(&self) -> Facts {
        dhkem_facts::<A>()
    }

    fn decapsulate_to(&self, cpu: Cpu, shared: &mut [u8], enc: &[u8]) -> Result<(), Error> {
        let (mut public, mut agreed) = (A::PublicBytes::ZEROS, A::SharedBytes::ZEROS);
        A::Kernels::exchange(cpu, public.as_mut(), agreed.as_mut(), self.as_bytes().as_ref(), enc)?;
        extract_and_expand::<A>(shared, agreed.as_ref(), enc, public.as_ref());
        Ok(())
    }

    fn derive(seed: &[u8]) -> Result<Self, Error> {
        try_guarded(dhkem_facts::<A>().depth, |_| {
            let mut secret = A::SecretBytes::ZEROS;
            derive_scalar::<A>(secret.as_mut(), seed).map(|()| Self::from_bytes(&secret))
        })
    }
}

#[cfg(any(feature = "mlkem768", feature = "mlkem1024"))]
mod post_quantum {
    use mlkem::keccak::SHAKE256;

    use super::sealed::PostQuantum;
    use super::*;
    use crate::hpke::kdf::VERSION;
    use crate::kem::{self, system::Kernels as _};

    fn facts<K: PostQuantum>() -> Facts {
        let depth = K::Kernels::STACK.single.beneath(SCHEDULING_BYTES);
        Facts { id: K::ID, enc_bytes: K::CIPHERTEXT_BYTES, shared_bytes: K::SHARED_BYTES, depth }
    }

    impl<K: PostQuantum> Encapsulate for kem::PublicKey<K> {
        fn facts(&self) -> Facts {
            facts::<K>()
        }

        fn encapsulate_to(
            &self,
            cpu: Cpu,
            enc: &mut [u8],
            shared: &mut [u8],
            rng: &mut dyn Random,
        ) -> Result<(), Error> {
            K::Kernels::encapsulate(cpu, enc, shared, self.as_ref(), rng)
        }
    }

    impl<K: PostQuantum> Decapsulate for kem::SecretKey<K> {
        fn facts(&self) -> Facts {
            facts::<K>()
        }

        fn decapsulate_to(&self, cpu: Cpu, shared: &mut [u8], enc: &[u8]) -> Result<(), Error> {
            K::Kernels::decapsulate(cpu, shared, self.as_bytes().as_ref(), &self.expanded, enc)
        }

        fn derive(seed: &[u8]) -> Result<Self, Error> {
            const LABEL: &[u8] = b"DeriveKeyPair";
            Error::check_at_least(32, seed.len())?;
            let [label_bytes, secret_bytes] =
                [LABEL.len(), K::SECRET_BYTES].map(|length| (length as u16).to_be_bytes());
            try_guarded(Self::MOVING, |cpu| {
                let mut secret = K::SecretBytes::ZEROS;
                SHAKE256.digest(
                    cpu,
                    secret.as_mut(),
                    &[seed, VERSION, &kem_label(K::ID), &label_bytes, LABEL, &secret_bytes],
                );
                Self::from_bytes(&secret)
            })
        }
    }
}

/// Gives each system its number, and its keys the public traits.
macro_rules! registered {
    ($($feature:literal $kind:ident::{$system:ty}: $trait:ident { $($constant:item)* })*) => {
        $(
            #[cfg(feature = $feature)]
            impl sealed::$trait for $system {
                $($constant)*
            }

            #[cfg(feature = $feature)]
            impl PublicKey for crate::$kind::PublicKey<$system> {}

            #[cfg(feature = $feature)]
            impl SecretKey for crate::$kind::SecretKey<$system> {}
        )*
    };
}
registered! {
    "x25519" agreement::{crate::x25519::X25519}: Dhkem { const ID: u16 = 0x20; const KDF: Kdf = Kdf::HkdfSha256; }
    "x448" agreement::{crate::x448::X448}: Dhkem { const ID: u16 = 0x21; const KDF: Kdf = Kdf::HkdfSha512; }
    "mlkem768" kem::{crate::mlkem768::MlKem768}: PostQuantum { const ID: u16 = 0x41; }
    "mlkem1024" kem::{crate::mlkem1024::MlKem1024}: PostQuantum { const ID: u16 = 0x42; }
    "xwing" kem::{crate::xwing::XWing}: PostQuantum { const ID: u16 = 0x647a; }
}
