//! ML-KEM-768 and X25519 side by side, which is TLS's X25519MLKEM768. In every string ML-KEM's part comes first.

use arith::cpu::{Cpu, Depth, Depths, secret};
use arith::system::agreement::{Secrets, System as _};
use arith::system::{Status, kem::System};
use curve25519::x25519::X25519;
use mlkem::{Decapsulation, Derivation, Encapsulation, MlKem768};

use crate::{Error, Random};

/// Items of a batch that share their draw of randomness and X25519's inversions.
pub const CHUNK: usize = 64;

/// Names the kernels of both parts. The shared key is both parts' results, not hashed.
#[derive(Clone, Copy)]
pub enum Parts {}

type Lattice = <MlKem768 as System>::Expanded;

/// The secret keys of both parts.
#[derive(Clone, Default)]
pub struct Keys {
    lattice: Lattice,
    pub scalar: [u8; 32],
    pub point: [u8; 32],
}

impl Keys {
    pub const LONG_BYTES: usize = Lattice::STANDARD_BYTES + 32;

    pub fn write_long(&self, cpu: Cpu, out: &mut [u8]) {
        let (lattice, scalar) = out.split_at_mut(Lattice::STANDARD_BYTES);
        self.lattice.write_standard(cpu, lattice);
        scalar.copy_from_slice(&self.scalar);
    }

    #[cfg(feature = "alloc")]
    pub fn read_long(&mut self, cpu: Cpu, long: &[u8]) -> Result<(), Error> {
        let (lattice, scalar) = long.split_at(Lattice::STANDARD_BYTES);
        self.lattice.read_standard(cpu, lattice)?;
        self.set_scalar(cpu, scalar);
        MlKem768::check_public(self.lattice.public_key())
    }

    fn set_scalar(&mut self, cpu: Cpu, scalar: &[u8]) {
        self.scalar.copy_from_slice(scalar);
        X25519::public_key(cpu, &mut self.point, scalar);
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        secret::wipe(&mut self.scalar, 0);
    }
}

/// X25519's part of a key, a ciphertext or a result.
pub fn curve_part(bytes: &[u8]) -> &[u8; 32] {
    bytes.last_chunk().expect("every string ends with 32 bytes of X25519")
}

/// Packs X25519's part of each of at most [`CHUNK`] strings, as its batches take them.
fn gather<'a, const N: usize>(packed: &'a mut [[u8; 32]; CHUNK], strings: &[[u8; N]]) -> &'a [u8] {
    packed.iter_mut().zip(strings).for_each(|(part, string)| *part = *curve_part(string));
    packed[..strings.len()].as_flattened()
}

/// Has `compute` make X25519's part of each of at most [`CHUNK`] strings, packed, and puts them in their places.
fn scatter<const N: usize>(strings: &mut [[u8; N]], compute: impl FnOnce(&mut [u8])) {
    let packed = &mut [[0; 32]; CHUNK][..strings.len()];
    compute(packed.as_flattened_mut());
    strings.iter_mut().zip(packed).for_each(|(string, part)| string[N - 32..].copy_from_slice(part));
}

/// Writes X25519's part of each result, and refuses the items that it refuses. An earlier refusal stands.
fn agree_each(cpu: Cpu, results: &mut [[u8; 64]], status: &mut Status, secrets: Secrets, peers: &[u8]) {
    let verdicts = &mut [Ok(()); CHUNK][..status.len()];
    scatter(results, |shared| X25519::agree_batch(cpu, shared, verdicts, secrets, peers));
    status.iter_mut().zip(verdicts).for_each(|(status, verdict)| *status = status.and(*verdict));
}

fn lattice_part<'a>(
    ciphertext: &'a mut [u8],
    key: &'a mut [u8],
    public: &'a [u8],
    coins: &'a [u8],
) -> Encapsulation<'a> {
    Encapsulation {
        ciphertext: &mut ciphertext[..MlKem768::CIPHERTEXT_BYTES],
        key: &mut key[..32],
        public: &public[..MlKem768::PUBLIC_BYTES],
        message: &coins[..32],
    }
}

impl System for Parts {
    const NAME: &'static str = "x25519mlkem768";
    const SECRET_BYTES: usize = MlKem768::SECRET_BYTES + 32;
    const PUBLIC_BYTES: usize = MlKem768::PUBLIC_BYTES + 32;
    const CIPHERTEXT_BYTES: usize = MlKem768::CIPHERTEXT_BYTES + 32;
    const SHARED_BYTES: usize = 64;
    const STACK: Depths = Depths { batch: MlKem768::STACK.batch.beneath(12 << 10), ..MlKem768::STACK };
    const EXPANDING: Depth = Self::STACK.base;

    type Expanded = Keys;

    #[inline(never)]
    fn expand(cpu: Cpu, keys: &mut Keys, secret: &[u8]) {
        MlKem768::expand(cpu, &mut keys.lattice, &secret[..MlKem768::SECRET_BYTES]);
        keys.set_scalar(cpu, curve_part(secret));
    }

    fn public_key(_: Cpu, out: &mut [u8], _: &[u8], keys: &Keys) {
        out[..MlKem768::PUBLIC_BYTES].copy_from_slice(keys.lattice.public_key());
        out[MlKem768::PUBLIC_BYTES..].copy_from_slice(&keys.point);
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let publics = out.as_chunks_mut::<{ Self::PUBLIC_BYTES }>().0;
        let secrets = secrets.as_chunks::<{ Self::SECRET_BYTES }>().0;
        for (publics, secrets) in publics.chunks_mut(CHUNK).zip(secrets.chunks(CHUNK)) {
            scatter(publics, |points| X25519::public_keys(cpu, points, gather(&mut [[0; 32]; CHUNK], secrets)));
            let items = publics.iter_mut().zip(secrets);
            let items =
                &mut items.map(|(public, seed)| Derivation { public: &mut public[..MlKem768::PUBLIC_BYTES], seed });
            MlKem768::derive_each(cpu, items);
        }
    }

    #[inline(never)]
    fn encapsulate(
        cpu: Cpu,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        let coins = &mut [0; 64];
        rng.fill(coins)?;
        let point = &mut ciphertext[MlKem768::CIPHERTEXT_BYTES..];
        X25519::exchange(cpu, point, &mut key[32..], curve_part(coins), curve_part(public))?;
        MlKem768::encapsulate_one(cpu, lattice_part(ciphertext, key, public, coins));
        Ok(())
    }

    #[inline(never)]
    fn encapsulate_batch(
        cpu: Cpu,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut Status,
        publics: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        let ciphertexts = ciphertexts.as_chunks_mut::<{ Self::CIPHERTEXT_BYTES }>().0.chunks_mut(CHUNK);
        let outputs = ciphertexts.zip(keys.as_chunks_mut::<64>().0.chunks_mut(CHUNK)).zip(status.chunks_mut(CHUNK));
        let publics = publics.as_chunks::<{ Self::PUBLIC_BYTES }>().0.chunks(CHUNK);
        for (((ciphertexts, keys), status), publics) in outputs.zip(publics) {
            let coins = &mut [[0; 64]; CHUNK][..publics.len()];
            rng.fill(coins.as_flattened_mut())?;
            let [scalars, peers] = &mut [[[0; 32]; CHUNK]; 2];
            let scalars = gather(scalars, coins);
            scatter(ciphertexts, |points| X25519::public_keys(cpu, points, scalars));
            agree_each(cpu, keys, status, Secrets::Each(scalars), gather(peers, publics));

            let items = ciphertexts.iter_mut().zip(keys).zip(publics).zip(&*coins);
            let items =
                &mut items.map(|(((ciphertext, key), public), coins)| lattice_part(ciphertext, key, public, coins));
            MlKem768::encapsulate_each(cpu, items);
        }
        Ok(())
    }

    #[inline(never)]
    fn decapsulate(cpu: Cpu, key: &mut [u8], _: &[u8], keys: &Keys, ciphertext: &[u8]) -> Result<(), Error> {
        X25519::agree(cpu, &mut key[32..], &keys.scalar, curve_part(ciphertext))?;
        MlKem768::decapsulate(cpu, &mut key[..32], &[], &keys.lattice, &ciphertext[..MlKem768::CIPHERTEXT_BYTES])
    }

    #[inline(never)]
    fn decapsulate_many(cpu: Cpu, out: &mut [u8], status: &mut Status, _: &[u8], keys: &Keys, ciphertexts: &[u8]) {
        let outputs = out.as_chunks_mut::<64>().0.chunks_mut(CHUNK).zip(status.chunks_mut(CHUNK));
        let ciphertexts = ciphertexts.as_chunks::<{ Self::CIPHERTEXT_BYTES }>().0.chunks(CHUNK);
        for ((out, status), ciphertexts) in outputs.zip(ciphertexts) {
            agree_each(cpu, out, status, Secrets::One(&keys.scalar), gather(&mut [[0; 32]; CHUNK], ciphertexts));
            let items = &mut out.iter_mut().zip(ciphertexts).map(|(key, ciphertext)| Decapsulation {
                key: &mut key[..32],
                ciphertext: &ciphertext[..MlKem768::CIPHERTEXT_BYTES],
            });
            MlKem768::decapsulate_each(cpu, items, &keys.lattice);
        }
    }

    fn check_public(public: &[u8]) -> Result<(), Error> {
        MlKem768::check_public(&public[..MlKem768::PUBLIC_BYTES])
    }
}
