//! curvet itself, through its C interface.

use std::cell::{OnceCell, RefCell};
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use crate::contestant::{BATCH, Contestant, Function, MESSAGE_BYTES, Row};
use crate::library::Library;
use crate::rivals::sntrup761::with_nist_calls;

type In = *const u8;
type Out = *mut u8;
type Prepared = *mut c_void;

pub fn backend(library: Library) -> Option<String> {
    // SAFETY: it returns a static string.
    unsafe { library.text("curvet_backend") }
}

macro_rules! bind {
    ($library:ident, $function:ident, $name:literal $($signature:tt)*) => {
        $library.function::<unsafe extern "C" fn $($signature)*>(&format!("curvet_{}_{}", $function.name, $name))?
    };
}

/// The calls that the library exports tell the system's kind.
pub fn contestant(library: Library, function: Function) -> Option<Contestant> {
    agreement(library, function).or_else(|| kem(library, function)).or_else(|| signatures(library, function))
}

fn keys(library: Library, function: Function) -> Option<Contestant> {
    // SAFETY: the signatures are those of curvet.h, and the buffers have the function's lengths.
    unsafe {
        let public = bind!(library, function, "public"(Out, In) -> c_int);
        let contestant = Contestant::new("curvet", library.text("curvet_version")?, function);
        Some(contestant.with(Row::Public, move |out, secret, _| public(out.as_mut_ptr(), secret.as_ptr()) == 0))
    }
}

fn kem(library: Library, function: Function) -> Option<Contestant> {
    // SAFETY: as in `keys`.
    unsafe {
        let batch = bind!(library, function, "keypair_batch"(Out, Out, usize) -> c_int);
        let encapsulate = bind!(library, function, "encapsulate_batch"(Out, Out, Out, In, usize) -> c_int);
        let contestant = with_nist_calls(
            ("curvet", library.text("curvet_version")?, function),
            bind!(library, function, "keypair"(Out, Out) -> c_int),
            bind!(library, function, "encapsulate"(Out, Out, In) -> c_int),
            bind!(library, function, "decapsulate"(Out, In, In) -> c_int),
            |code| code == 0,
        );
        let contestant = contestant.with(Row::EncapsulateBatch, move |out, publics, _| {
            let (sealed, keys) = out.split_at_mut(BATCH * function.result_bytes);
            encapsulate(sealed.as_mut_ptr(), keys.as_mut_ptr(), [0; BATCH].as_mut_ptr(), publics.as_ptr(), BATCH) == 0
        });
        Some(contestant.with(Row::KeypairBatch, move |out, _, _| {
            let (publics, secrets) = out.split_at_mut(BATCH * function.public_bytes);
            batch(publics.as_mut_ptr(), secrets.as_mut_ptr(), BATCH) == 0
        }))
    }
}

fn signatures(library: Library, function: Function) -> Option<Contestant> {
    // SAFETY: as in `keys`, and each message goes with its length.
    unsafe {
        let sign = bind!(library, function, "sign"(Out, In, In, usize) -> c_int);
        let verify = bind!(library, function, "verify"(In, In, In, usize) -> c_int);
        let prepare = bind!(library, function, "prepare_secret"(&mut Prepared, Out, In) -> c_int);
        let sign_prepared = bind!(library, function, "sign_prepared"(Out, Prepared, In, usize) -> c_int);
        // The row keeps to one key, which is prepared while its answer is checked.
        let signer = OnceCell::new();
        let contestant = keys(library, function)?
            .with(Row::SignPrepared, move |out, secret, message| {
                let signer = signer.get_or_init(|| {
                    let mut signer = null_mut();
                    prepare(&mut signer, vec![0; function.public_bytes].as_mut_ptr(), secret.as_ptr());
                    signer
                });
                sign_prepared(out.as_mut_ptr(), *signer, message.as_ptr(), message.len()) == 0
            })
            .with(Row::Sign, move |out, secret, message| {
                sign(out.as_mut_ptr(), secret.as_ptr(), message.as_ptr(), message.len()) == 0
            })
            .with(Row::Verify, move |_, claim, message| {
                let (public, signature) = claim.split_at(function.public_bytes);
                verify(signature.as_ptr(), public.as_ptr(), message.as_ptr(), message.len()) == 0
            });
        type VerifyEach = unsafe extern "C" fn(Out, In, In, *const In, *const usize, usize) -> c_int;
        let Some(verify_each) = library.function::<VerifyEach>(&format!("curvet_{}_verify_each", function.name)) else {
            return Some(contestant);
        };
        Some(contestant.with(Row::VerifyEach, move |_, claims, messages| {
            let (publics, signatures) = claims.split_at(BATCH * function.public_bytes);
            let starts: [In; BATCH] = std::array::from_fn(|item| messages[item * MESSAGE_BYTES..].as_ptr());
            let (ok, lens) = (&mut [0; BATCH], &[MESSAGE_BYTES; BATCH]);
            verify_each(ok.as_mut_ptr(), signatures.as_ptr(), publics.as_ptr(), starts.as_ptr(), lens.as_ptr(), BATCH)
                == 0
        }))
    }
}

fn agreement(library: Library, function: Function) -> Option<Contestant> {
    // SAFETY: the signatures are those of curvet.h, and each call gets buffers of the lengths that its row needs.
    unsafe {
        let agree = bind!(library, function, "agree"(Out, In, In) -> c_int);
        let public_batch = bind!(library, function, "public_batch"(Out, In, usize) -> c_int);
        let prepare = bind!(library, function, "prepare"(&mut Prepared, In) -> c_int);
        let agree_prepared = bind!(library, function, "agree_prepared"(Out, In, Prepared) -> c_int);
        let free = bind!(library, function, "peer_free"(Prepared));
        let batch = |agree: unsafe extern "C" fn(Out, Out, In, In, usize) -> c_int| {
            move |out: &mut [u8], secrets: &[u8], peers: &[u8]| {
                agree(out.as_mut_ptr(), [0; BATCH].as_mut_ptr(), secrets.as_ptr(), peers.as_ptr(), BATCH) == 0
            }
        };
        // The row keeps to one peer, so its table is built once, while the answers are checked.
        let prepared = RefCell::new((Vec::new(), null_mut()));
        let contestant = keys(library, function)?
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
            .with(Row::AgreeBatch, batch(bind!(library, function, "agree_batch"(Out, Out, In, In, usize) -> c_int)))
            .with(Row::AgreeMany, batch(bind!(library, function, "agree_many"(Out, Out, In, In, usize) -> c_int)));
        Some(contestant)
    }
}
