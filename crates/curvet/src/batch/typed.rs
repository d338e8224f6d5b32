//! Batches on key types: packs them a block at a time.

use alloc::{vec, vec::Vec};

use zeroize::Zeroizing;

use super::Agreements;
use super::packed::{Runner, ThisThread};
use crate::agreement::{Agreement, PublicKey, SecretKey, SharedSecret};
use crate::bytes::sealed::Zeros;
use arith::cpu::{Depth, guarded};
use arith::packed::nth;
use arith::system::agreement::Secrets;

/// Items packed at once: enough to keep every core busy, and a bound on the copies of secrets.
const BLOCK: usize = 1 << 16;

/// Of the loops that copy keys and results between their types and packed bytes.
const PACKING: Depth = Depth::for_values_of(256);

/// The public key of each secret, in order.
pub fn public_keys<'a, A: Agreement>(secrets: impl IntoIterator<Item = &'a SecretKey<A>>) -> Vec<PublicKey<A>> {
    public_keys_on::<A, ThisThread>(secrets.into_iter().collect())
}

/// The secret shared by each pair, in order.
pub fn agree<'a, A: Agreement>(pairs: impl IntoIterator<Item = (&'a SecretKey<A>, &'a PublicKey<A>)>) -> Agreements<A> {
    let (secrets, peers): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    agree_on::<A, ThisThread>(&secrets, &peers)
}

/// The secret shared with each peer, in order.
pub fn agree_many<'a, A: Agreement>(
    secret: &SecretKey<A>,
    peers: impl IntoIterator<Item = &'a PublicKey<A>>,
) -> Agreements<A> {
    agree_on::<A, ThisThread>(&[secret], &Vec::from_iter(peers))
}

pub(super) fn public_keys_on<A: Agreement, R: Runner>(secrets: Vec<&SecretKey<A>>) -> Vec<PublicKey<A>> {
    let mut publics = Vec::with_capacity(secrets.len());
    for block in secrets.chunks(BLOCK) {
        let mut out = vec![0; block.len() * A::PUBLIC_BYTES];
        R::public_keys::<A>(&mut out, &pack_secrets(block));
        let unpack = |bytes| {
            let mut public = A::PublicBytes::ZEROS;
            public.as_mut().copy_from_slice(bytes);
            PublicKey::from_bytes(&public)
        };
        guarded(PACKING, |_| publics.extend(out.chunks_exact(A::PUBLIC_BYTES).map(unpack)));
    }
    publics
}

/// `secrets` has one key for each peer, or one for all.
pub(super) fn agree_on<A: Agreement, R: Runner>(secrets: &[&SecretKey<A>], peers: &[&PublicKey<A>]) -> Agreements<A> {
    let mut results = Agreements::with_capacity(peers.len());
    for (index, block) in peers.chunks(BLOCK).enumerate() {
        let packed;
        let block_secrets = if let [secret] = secrets {
            Secrets::One(secret.as_bytes().as_ref())
        } else {
            packed = pack_secrets(&secrets[index * BLOCK..][..block.len()]);
            Secrets::Each(&packed)
        };
        let mut out = Zeroizing::new(vec![0; block.len() * A::SHARED_BYTES]);
        let mut status = vec![Ok(()); block.len()];
        R::agree::<A>(&mut out, &mut status, block_secrets, &pack(block, |peer| peer.as_ref()));
        let unpack = |item| {
            let mut shared = SharedSecret::zeros();
            shared.bytes_mut().copy_from_slice(nth(&out, A::SHARED_BYTES, item));
            shared
        };
        guarded(PACKING, |_| results.extend(&status, unpack));
    }
    results
}

fn pack_secrets<A: Agreement>(secrets: &[&SecretKey<A>]) -> Zeroizing<Vec<u8>> {
    guarded(PACKING, |_| Zeroizing::new(pack(secrets, |secret| secret.as_bytes().as_ref())))
}

/// Allocates once, so that growth leaves no copy behind.
fn pack<T>(keys: &[&T], bytes: impl Fn(&T) -> &[u8]) -> Vec<u8> {
    let mut packed = Vec::with_capacity(keys.iter().map(|key| bytes(key).len()).sum());
    keys.iter().for_each(|key| packed.extend_from_slice(bytes(key)));
    packed
}
