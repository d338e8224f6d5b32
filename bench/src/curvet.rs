//! curvet itself, through its C interface.

use std::cell::RefCell;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use crate::contestant::{BATCH, Contestant, Function, Row};
use crate::library::Library;

type In = *const u8;
type Out = *mut u8;
type Peer = *mut c_void;

pub fn backend(library: Library) -> Option<String> {
    // SAFETY: it returns a static string.
    unsafe { library.text("curvet_backend") }
}

pub fn contestant(library: Library, function: Function) -> Option<Contestant> {
    macro_rules! bind {
        ($name:literal $($signature:tt)*) => {
            library.function::<unsafe extern "C" fn $($signature)*>(&format!("curvet_{}_{}", function.name, $name))?
        };
    }
    // SAFETY: the signatures are those of curvet.h, and each call gets buffers of the lengths that its row needs.
    unsafe {
        let public = bind!("public"(Out, In) -> c_int);
        let agree = bind!("agree"(Out, In, In) -> c_int);
        let public_batch = bind!("public_batch"(Out, In, usize) -> c_int);
        let prepare = bind!("prepare"(&mut Peer, In) -> c_int);
        let agree_prepared = bind!("agree_prepared"(Out, In, Peer) -> c_int);
        let free = bind!("peer_free"(Peer));
        let batch = |agree: unsafe extern "C" fn(Out, Out, In, In, usize) -> c_int| {
            move |out: &mut [u8], secrets: &[u8], peers: &[u8]| {
                agree(out.as_mut_ptr(), [0; BATCH].as_mut_ptr(), secrets.as_ptr(), peers.as_ptr(), BATCH) == 0
            }
        };
        // The row keeps to one peer, so its table is built once, while the answers are checked.
        let prepared = RefCell::new((Vec::new(), null_mut()));
        let contestant = Contestant::new("curvet", library.text("curvet_version")?, function)
            .with(Row::Public, move |out, secret, _| public(out.as_mut_ptr(), secret.as_ptr()) == 0)
            .with(Row::Agree, move |out, secret, peer| agree(out.as_mut_ptr(), secret.as_ptr(), peer.as_ptr()) == 0)
            .with(Row::AgreePrepared, move |out, secret, peer| {
                let (key, table) = &mut *prepared.borrow_mut();
                if key != peer {
                    free(*table);
                    *key = peer.into();
                    prepare(table, peer.as_ptr());
                }
                agree_prepared(out.as_mut_ptr(), secret.as_ptr(), *table) == 0
            })
            .with(Row::Prepare, move |_, _, peer| {
                let mut table = null_mut();
                let code = prepare(&mut table, peer.as_ptr());
                free(table);
                code == 0
            })
            .with(Row::PublicBatch, move |out, secrets, _| public_batch(out.as_mut_ptr(), secrets.as_ptr(), BATCH) == 0)
            .with(Row::AgreeBatch, batch(bind!("agree_batch"(Out, Out, In, In, usize) -> c_int)))
            .with(Row::AgreeMany, batch(bind!("agree_many"(Out, Out, In, In, usize) -> c_int)));
        Some(contestant)
    }
}
