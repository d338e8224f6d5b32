//! The two parameter sets, as functions that are not generic.

use core::array::from_mut;

use arith::cpu::{Cpu, Depth, Depths, MAX_LANES, secret};
use arith::system::Status;
use arith::system::kem::System;
use arith::{Error, Random};

use crate::keccak::State;
use crate::kem::Kem;
use crate::matrix::Entry;
use crate::ring::POLY_BYTES;
use crate::{Decapsulation, Derivation, Encapsulation, Expanded};

/// Items whose messages are drawn at once, which spreads the cost of a system call.
const DRAWN_TOGETHER: usize = 64;

/// Gives `run` the items in groups that fill the widest permutation.
#[inline(always)]
fn in_groups<T: Default>(items: &mut dyn Iterator<Item = T>, mut run: impl FnMut(&mut [T])) {
    let group: &mut [T; MAX_LANES] = &mut Default::default();
    loop {
        let count = group.iter_mut().zip(&mut *items).map(|(place, item)| *place = item).count();
        if count == 0 {
            return;
        }
        run(&mut group[..count]);
    }
}

macro_rules! system {
    ($system:ident, $name:literal, rank: $rank:literal, bits: $du:literal and $dv:literal, stack: $stack:expr) => {
        /// Names the kernels of the KEM.
        #[derive(Clone, Copy)]
        pub enum $system {}

        /// These take each item's buffers apart, so that a hybrid can keep its own parts between them.
        impl $system {
            /// The matrices that a batch samples together: enough for sixteen lanes.
            const TOGETHER: usize = 16usize.div_ceil($rank * $rank);

            #[inline(never)]
            pub fn derive_each(cpu: Cpu, items: &mut dyn Iterator<Item = Derivation>) {
                let matrices = &mut [[[Entry::EMPTY; $rank]; $rank]; Self::TOGETHER];
                let s = &mut [0; $rank * POLY_BYTES];
                in_groups(items, |group| Kem::<$rank, $du, $dv>::derive::<MAX_LANES, _>(cpu, group, matrices, s));
            }

            #[inline(never)]
            pub fn encapsulate_one(cpu: Cpu, item: Encapsulation) {
                Kem::<$rank, $du, $dv>::encapsulate::<1, 1>(cpu, &mut [item]);
            }

            #[inline(never)]
            pub fn encapsulate_each(cpu: Cpu, items: &mut dyn Iterator<Item = Encapsulation>) {
                in_groups(items, |group| {
                    Kem::<$rank, $du, $dv>::encapsulate::<MAX_LANES, { Self::TOGETHER }>(cpu, group)
                });
            }

            #[inline(never)]
            pub fn decapsulate_each(
                cpu: Cpu,
                items: &mut dyn Iterator<Item = Decapsulation>,
                secret: &Expanded<$rank>,
            ) {
                in_groups(items, |group| Kem::<$rank, $du, $dv>::decapsulate::<MAX_LANES>(cpu, group, secret));
            }

            /// For the constant-time check: [`expand`](System::expand), from the two seeds that d gives. A trace depends on
            /// the public ρ, so only here can σ change beneath it.
            #[inline]
            pub fn expand_from(cpu: Cpu, expanded: &mut Expanded<$rank>, rho: &[u8], sigma: &[u8], z: &[u8]) {
                let mut seeds = State::ZERO;
                seeds.0[..32].copy_from_slice(rho);
                seeds.0[32..64].copy_from_slice(sigma);
                let items = &mut [Derivation { public: &mut expanded.public[..Self::PUBLIC_BYTES], seed: &[] }];
                let s = expanded.s.as_flattened_mut();
                Kem::<$rank, $du, $dv>::derive_from::<1, 1>(cpu, items, &[seeds], from_mut(&mut expanded.matrix), s);
                expanded.z.copy_from_slice(z);
            }
        }

        impl System for $system {
            const NAME: &'static str = $name;
            const SECRET_BYTES: usize = 64;
            const PUBLIC_BYTES: usize = Expanded::<$rank>::PUBLIC_BYTES;
            const CIPHERTEXT_BYTES: usize = Kem::<$rank, $du, $dv>::CIPHERTEXT_BYTES;
            const SHARED_BYTES: usize = 32;
            const COINS_BYTES: Option<usize> = Some(32);
            const STACK: Depths = $stack;
            const EXPANDING: Depth = Self::STACK.base;

            type Expanded = Expanded<$rank>;

            #[inline(never)]
            fn expand(cpu: Cpu, expanded: &mut Self::Expanded, seed: &[u8]) {
                let items = &mut [Derivation { public: &mut expanded.public[..Self::PUBLIC_BYTES], seed }];
                let s = expanded.s.as_flattened_mut();
                Kem::<$rank, $du, $dv>::derive::<1, 1>(cpu, items, from_mut(&mut expanded.matrix), s);
                expanded.z.copy_from_slice(&seed[32..]);
            }

            fn public_key(_: Cpu, out: &mut [u8], _: &[u8], expanded: &Self::Expanded) {
                out.copy_from_slice(expanded.public_key());
            }

            #[inline(never)]
            fn public_keys(cpu: Cpu, out: &mut [u8], seeds: &[u8]) {
                let pairs = out.as_chunks_mut::<{ Self::PUBLIC_BYTES }>().0.iter_mut().zip(seeds.as_chunks::<64>().0);
                Self::derive_each(cpu, &mut pairs.map(|(public, seed)| Derivation { public, seed }));
            }

            #[inline(never)]
            fn encapsulate(
                cpu: Cpu,
                ciphertext: &mut [u8],
                key: &mut [u8],
                public: &[u8],
                rng: &mut dyn Random,
            ) -> Result<(), Error> {
                let message = &mut [0; 32];
                rng.fill(message)?;
                Self::encapsulate_one(cpu, Encapsulation { ciphertext, key, public, message });
                Ok(())
            }

            #[inline(never)]
            fn encapsulate_batch(
                cpu: Cpu,
                ciphertexts: &mut [u8],
                keys: &mut [u8],
                _: &mut Status,
                publics: &[u8],
                rng: &mut dyn Random,
            ) -> Result<(), Error> {
                let ciphertexts = ciphertexts.as_chunks_mut::<{ Self::CIPHERTEXT_BYTES }>().0;
                let mut outputs = ciphertexts.iter_mut().zip(keys.as_chunks_mut::<32>().0);
                for publics in publics.as_chunks::<{ Self::PUBLIC_BYTES }>().0.chunks(DRAWN_TOGETHER) {
                    let messages = &mut [[0; 32]; DRAWN_TOGETHER][..publics.len()];
                    rng.fill(messages.as_flattened_mut())?;
                    let items = publics.iter().zip(&*messages).zip(&mut outputs);
                    let items = &mut items.map(|((public, message), (ciphertext, key))| Encapsulation {
                        ciphertext,
                        key,
                        public,
                        message,
                    });
                    Self::encapsulate_each(cpu, items);
                }
                Ok(())
            }

            #[inline(never)]
            fn decapsulate(
                cpu: Cpu,
                key: &mut [u8],
                _: &[u8],
                expanded: &Self::Expanded,
                ciphertext: &[u8],
            ) -> Result<(), Error> {
                Kem::<$rank, $du, $dv>::decapsulate::<1>(cpu, &mut [Decapsulation { key, ciphertext }], expanded);
                Ok(())
            }

            #[inline(never)]
            fn decapsulate_many(
                cpu: Cpu,
                keys: &mut [u8],
                _: &mut Status,
                _: &[u8],
                expanded: &Self::Expanded,
                ciphertexts: &[u8],
            ) {
                let ciphertexts = ciphertexts.as_chunks::<{ Self::CIPHERTEXT_BYTES }>().0;
                let items = keys.as_chunks_mut::<32>().0.iter_mut().zip(ciphertexts);
                Self::decapsulate_each(
                    cpu,
                    &mut items.map(|(key, ciphertext)| Decapsulation { key, ciphertext }),
                    expanded,
                );
            }

            fn check_public(public: &[u8]) -> Result<(), Error> {
                let is_canonical = Kem::<$rank, $du, $dv>::is_canonical_vartime(Cpu::current(), public);
                if is_canonical { Ok(()) } else { Err(Error::NonCanonical) }
            }

            #[inline(never)]
            fn standard_form_mask(cpu: Cpu, expanded: &Self::Expanded, claimed: &[u8]) -> u64 {
                let mut standard = [0; Expanded::<$rank>::STANDARD_BYTES];
                expanded.write_standard(cpu, &mut standard);
                if claimed.len() == standard.len() { secret::equal_mask(&standard, claimed) } else { 0 }
            }
        }
    };
}

#[cfg(feature = "mlkem768")]
system!(MlKem768, "mlkem768", rank: 3, bits: 10 and 4, stack: Depths { base: Depth::kib(12, 12), single: Depth::kib(20, 20), batch: Depth::kib(50, 55) });
#[cfg(feature = "mlkem1024")]
system!(MlKem1024, "mlkem1024", rank: 4, bits: 11 and 5, stack: Depths { base: Depth::kib(14, 18), single: Depth::kib(28, 32), batch: Depth::kib(52, 56) });
