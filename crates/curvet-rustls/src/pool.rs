//! Ephemeral keys, made in batches. Each thread has its own, so a fork can leave no lock held.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::LocalKey;

use curvet::agreement::{Agreement, on_bytes};
use curvet::{SystemRandom, batch, x448, x25519};
use zeroize::{Zeroize, Zeroizing};

use crate::pair::Pair;

/// Enough to share an inversion well, and few enough that the handshake which makes them waits under a millisecond.
const BATCH: usize = 64;

pub type Pool<A> = LocalKey<RefCell<Keys<A>>>;

thread_local! {
    pub static X25519: RefCell<Keys<x25519::X25519>> = RefCell::default();
    pub static X448: RefCell<Keys<x448::X448>> = RefCell::default();
}

/// A process's number, and the forks that led to it. Neither will do alone: numbers are used again, and a raw system
/// call forks without telling the C library.
type Process = (u32, usize);

pub struct Keys<A> {
    owner: Process,
    secrets: Zeroizing<Vec<u8>>,
    publics: Vec<u8>,
    system: PhantomData<A>,
}

impl<A> Default for Keys<A> {
    fn default() -> Self {
        Self { owner: (0, 0), secrets: Vec::new().into(), publics: Vec::new(), system: PhantomData }
    }
}

/// Gives nothing if the thread is ending, forks cannot be watched, or randomness fails.
pub fn take<A: Agreement>(pool: &'static Pool<A>) -> Option<Pair> {
    let process = this_process()?;
    pool.try_with(|keys| keys.borrow_mut().take(process)).ok()?
}

impl<A: Agreement> Keys<A> {
    fn take(&mut self, process: Process) -> Option<Pair> {
        if self.owner != process || self.publics.is_empty() {
            let (mut secrets, mut publics) =
                (Zeroizing::new(vec![0; BATCH * A::SECRET_BYTES]), vec![0; BATCH * A::PUBLIC_BYTES]);
            on_bytes::generate::<A>(&mut secrets, &mut SystemRandom).ok()?;
            batch::public_keys_into::<A>(&mut publics, &secrets).ok()?;
            (self.owner, self.secrets, self.publics) = (process, secrets, publics);
        }
        let last = self.publics.len() / A::PUBLIC_BYTES - 1;
        let secret = &mut self.secrets[last * A::SECRET_BYTES..][..A::SECRET_BYTES];
        let pair = Pair { secret: secret.to_vec().into(), public: self.publics.split_off(last * A::PUBLIC_BYTES) };
        secret.zeroize();
        Some(pair)
    }
}

static FORKS: AtomicUsize = AtomicUsize::new(0);

fn this_process() -> Option<Process> {
    #[cfg(unix)]
    watch_forks().then_some(())?;
    Some((std::process::id(), FORKS.load(Relaxed)))
}

/// Threads that race here register twice, which does no harm. A lock might be held across a fork.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot watch for a fork")]
fn watch_forks() -> bool {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    static IS_WATCHING: AtomicBool = AtomicBool::new(false);

    extern "C" fn count_fork() {
        FORKS.fetch_add(1, Relaxed);
    }

    // SAFETY: the handler only changes an atomic, which a forked child may do.
    if !IS_WATCHING.load(SeqCst) && unsafe { libc::pthread_atfork(None, None, Some(count_fork)) } == 0 {
        IS_WATCHING.store(true, SeqCst);
    }
    IS_WATCHING.load(SeqCst)
}

#[test]
fn a_taken_key_is_wiped_and_another_process_gets_none_of_the_rest() {
    let mut keys = Keys::<x25519::X25519>::default();
    let pair = keys.take((1, 0)).unwrap();
    let secret = x25519::SecretKey::try_from(&pair.secret[..]).unwrap();
    assert!(pair.public == secret.public_key().as_ref() && keys.secrets.ends_with(&[0; 32]));
    for process in [(1, 1), (2, 1)] {
        let waiting = keys.publics.clone();
        let taken = keys.take(process).unwrap().public;
        assert!(!waiting.chunks(32).any(|old| old == taken));
    }
}
