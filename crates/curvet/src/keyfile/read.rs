//! Telling a file's form.

use alloc::{vec, vec::Vec};

use super::choose::{Wanted, choose};
use super::error::Cause;
use super::forms::{Found, bare, der, named, pem};
use super::key::{Key, Origin, Role};
use super::scan::{self, one_of};
use super::{foreign, raw, registered, text};

/// The size of the largest key file.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Whether a bare key may have that many bytes.
pub type IsKeyLength<'a> = &'a dyn Fn(usize) -> bool;

pub fn read(file: &[u8], wanted: &Wanted, is_key_length: IsKeyLength) -> Result<(Role, Key), Cause> {
    if file.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge);
    }
    choose(find_keys(file, &|length| is_key_length(length) || registered::is_common_length(length))?, wanted)
}

fn find_keys(file: &[u8], is_key_length: IsKeyLength) -> Result<Vec<Found>, Cause> {
    if let Some(found) = der::read(file) {
        return Ok(vec![found]);
    }
    foreign::refuse_binary(file)?;
    let as_raw = || Ok(vec![Found::bare(Key::new(Origin::Raw, file))]);
    let is_text = raw::is_text(file);
    // Some systems' keys are as long as a PEM file with stray bytes around it.
    if is_key_length(file.len()) && !is_text && !pem::is_in(file) {
        return as_raw();
    }

    let text = text::decode(file);
    let mut found = read_text(&text, is_key_length);
    let is_whole = |one: &Found| one.role.is_some() || one.key.as_ref().is_ok_and(|key| is_key_length(key.bytes.len()));
    if found.as_ref().is_ok_and(|found| found.iter().all(is_whole)) {
        return found;
    }
    // Random bytes may open like JSON or a comment, so a binary file must give a whole key to count as text.
    let is_key_and_line_end = |end: usize| {
        file.len() > end && scan::all(&file[file.len() - end..], one_of(b"\r\n")) && is_key_length(file.len() - end)
    };
    if !is_text && !pem::is_in(&text) && (raw::has_control_characters(&text) || (1..=2).any(is_key_and_line_end)) {
        return as_raw();
    }
    if let Ok([Found { key: Ok(key), .. }]) = found.as_deref_mut() {
        key.resembles = foreign::resemblance(&text);
    }
    found.map_err(|cause| foreign::explain(cause, &text))
}

/// Gives at least one key, or an error.
fn read_text(text: &[u8], is_key_length: IsKeyLength) -> Result<Vec<Found>, Cause> {
    let mut found = named::read(text)?;
    if found.is_empty() && !pem::is_in(text) {
        let lines = text::lines(text);
        found = if lines.is_empty() { Err(Cause::Empty) } else { bare::read(&lines, is_key_length) }?;
    }
    if found.is_empty() { Err(Cause::NotAKey) } else { Ok(found) }
}
