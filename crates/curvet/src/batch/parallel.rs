//! The same batches, spread over rayon's current thread pool.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::Agreements;
use super::packed::{Runner, ThisThread, checked_agree, checked_public_keys};
use super::typed::{agree_on, public_keys_on};
use crate::Error;
use crate::agreement::{Agreement, PublicKey, SecretKey};
use arith::system::agreement::Secrets;

/// Items in one job: a multiple of every lane count, and enough to make its inversion cheap.
const JOB: usize = 64;

struct Pool;

impl Runner for Pool {
    fn public_keys<A: Agreement>(out: &mut [u8], secrets: &[u8]) {
        let jobs = out.par_chunks_mut(JOB * A::PUBLIC_BYTES).zip(secrets.par_chunks(JOB * A::SECRET_BYTES));
        jobs.for_each(|(out, secrets)| ThisThread::public_keys::<A>(out, secrets));
    }

    fn agree<A: Agreement>(out: &mut [u8], status: &mut [Result<(), Error>], secrets: Secrets, peers: &[u8]) {
        let outputs = out.par_chunks_mut(JOB * A::SHARED_BYTES).zip(status.par_chunks_mut(JOB));
        outputs.zip(peers.par_chunks(JOB * A::PUBLIC_BYTES)).enumerate().for_each(|(job, ((out, status), peers))| {
            let secrets = match secrets {
                Secrets::Each(all) => {
                    Secrets::Each(&all[job * JOB * A::SECRET_BYTES..][..status.len() * A::SECRET_BYTES])
                }
                one => one,
            };
            ThisThread::agree::<A>(out, status, secrets, peers);
        });
    }
}

/// [`public_keys`](super::public_keys) on all threads.
pub fn par_public_keys<'a, A: Agreement>(secrets: impl IntoIterator<Item = &'a SecretKey<A>>) -> Vec<PublicKey<A>> {
    public_keys_on::<A, Pool>(secrets.into_iter().collect())
}

/// [`agree`](super::agree) on all threads.
pub fn par_agree<'a, A: Agreement>(
    pairs: impl IntoIterator<Item = (&'a SecretKey<A>, &'a PublicKey<A>)>,
) -> Agreements<A> {
    let (secrets, peers): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    agree_on::<A, Pool>(&secrets, &peers)
}

/// [`agree_many`](super::agree_many) on all threads.
pub fn par_agree_many<'a, A: Agreement>(
    secret: &SecretKey<A>,
    peers: impl IntoIterator<Item = &'a PublicKey<A>>,
) -> Agreements<A> {
    agree_on::<A, Pool>(&[secret], &Vec::from_iter(peers))
}

/// [`public_keys_into`](super::public_keys_into) on all threads.
pub fn par_public_keys_into<A: Agreement>(out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
    checked_public_keys::<A, Pool>(out, secrets)
}

/// [`agree_into`](super::agree_into) on all threads.
pub fn par_agree_into<A: Agreement>(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secrets: &[u8],
    peers: &[u8],
) -> Result<(), Error> {
    checked_agree::<A, Pool>(out, status, Secrets::Each(secrets), peers)
}

/// [`agree_many_into`](super::agree_many_into) on all threads.
pub fn par_agree_many_into<A: Agreement>(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secret: &SecretKey<A>,
    peers: &[u8],
) -> Result<(), Error> {
    checked_agree::<A, Pool>(out, status, Secrets::One(secret.as_bytes().as_ref()), peers)
}
