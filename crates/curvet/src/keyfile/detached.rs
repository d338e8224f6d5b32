//! A signature or a ciphertext: hex, base64 or raw bytes, with the same leniency as a bare key.

use alloc::vec::Vec;

use super::error::{Cause, Error};
use super::key::Origin;
use super::read::MAX_FILE_BYTES;
use super::{digits, foreign, raw, text};
use crate::Algorithm;

/// The signature in `file`, which is as long as those of `algorithm`.
pub fn read_signature(file: &[u8], algorithm: Algorithm) -> Result<Vec<u8>, Error> {
    read(file, algorithm, algorithm.signature_bytes(), Cause::NotA("signature"))
}

/// The ciphertext in `file`, which is as long as those of `algorithm`.
pub fn read_ciphertext(file: &[u8], algorithm: Algorithm) -> Result<Vec<u8>, Error> {
    read(file, algorithm, algorithm.ciphertext_bytes(), Cause::NotA("ciphertext"))
}

fn read(file: &[u8], algorithm: Algorithm, length: Option<usize>, is_not_one: Cause) -> Result<Vec<u8>, Error> {
    let Some(length) = length.filter(|_| file.len() <= MAX_FILE_BYTES) else { return Err(is_not_one.into()) };
    let is_text = raw::is_text(file);
    if file.len() == length && !is_text {
        return Ok(file.to_vec());
    }
    let wrong_length = |origin, found| Cause::Length { expected: Some((algorithm.name(), length)), found, origin };
    let text = text::decode(file);
    let lines = text::lines(&text);
    let cause = match digits::decode(&lines) {
        Ok((_, bytes)) if bytes.len() == length => return Ok(bytes.to_vec()),
        _ if !is_text && raw::has_control_characters(&text) => wrong_length(Origin::Raw, file.len()),
        _ if lines.is_empty() => Cause::Empty,
        Ok((digits, bytes)) => wrong_length(Origin::Digits(digits), bytes.len()),
        Err(Cause::NotAKey) => is_not_one,
        Err(cause) => cause,
    };
    Err(foreign::explain(cause, &text).into())
}
