//! curvet's results and errors, as rustls takes them.

use std::mem;

use rustls::PeerMisbehaved;
use rustls::crypto::SharedSecret;
use zeroize::Zeroizing;

/// Only the generator and the peer can make a call fail.
pub fn to_rustls(error: curvet::Error) -> rustls::Error {
    match error {
        curvet::Error::Random(_) => rustls::Error::FailedToGetRandomBytes,
        _ => PeerMisbehaved::InvalidKeyShare.into(),
    }
}

/// Lets `fill` write the secret on the heap, where rustls takes it over and wipes it.
pub fn shared_secret(
    length: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), curvet::Error>,
) -> Result<SharedSecret, rustls::Error> {
    let mut shared = Zeroizing::new(vec![0; length]);
    fill(&mut shared).map_err(to_rustls)?;
    Ok(mem::take(&mut *shared).into())
}
