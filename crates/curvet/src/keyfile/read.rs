//! Telling a file's form, and choosing among its keys.

use alloc::{vec, vec::Vec};

use super::error::Cause;
use super::forms::{Found, age, bare, der, jwk, openssh, pem, wireguard};
use super::key::{Key, Origin, Role};
use super::scan::{self, one_of};
use super::{registered, text};

/// The size of the largest key file.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Whether a bare key may have that many bytes.
pub type IsKeyLength<'a> = &'a dyn Fn(usize) -> bool;

pub fn read(file: &[u8], wanted: Option<Role>, is_key_length: IsKeyLength) -> Result<(Role, Key), Cause> {
    if file.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge);
    }
    let found = find_keys(file, &|length| is_key_length(length) || registered::by_bare_length(length).is_some())?;
    let role = wanted.map_or_else(|| only_role(&found), Ok)?;
    Ok((role, choose(found, role)?))
}

fn find_keys(file: &[u8], is_key_length: IsKeyLength) -> Result<Vec<Found>, Cause> {
    if let Some(structure) = der::recognise(file) {
        return Ok(vec![der::read(structure, file)]);
    }
    let raw = || Ok(vec![Found::bare(Key::new(Origin::Raw, file))]);
    let is_plain = text::is_plain(file);
    // Some systems' keys are as long as a PEM file with a name in it.
    if is_key_length(file.len()) && !is_plain && !pem::is_in(file) {
        return raw();
    }

    let text = text::decode(file);
    if pem::is_in(&text) {
        return pem::read(&text);
    }
    let found = read_unarmoured(&text, is_key_length);
    // Random bytes may open like JSON or a comment, so a binary file must give a whole key to count as text.
    let gave_key = found.as_ref().is_ok_and(|found| {
        found.iter().all(|one| one.role.is_some() || one.key.as_ref().is_ok_and(|key| is_key_length(key.bytes.len())))
    });
    let is_raw_with_line_end = || {
        let ended = |end: usize| file.len() > end && scan::all(&file[file.len() - end..], one_of(b"\r\n"));
        !is_plain && (1..=2).any(|end| ended(end) && is_key_length(file.len() - end))
    };
    if !gave_key && (text::has_control_characters(&text) || is_raw_with_line_end()) { raw() } else { found }
}

fn read_unarmoured(text: &[u8], is_key_length: IsKeyLength) -> Result<Vec<Found>, Cause> {
    if scan::starts_in(scan::trim(text), one_of(b"{")) {
        return jwk::read(text);
    }
    let lines = text::lines(text);
    if lines.is_empty() {
        return Err(Cause::Empty);
    }
    for read_line in [openssh::read_line, wireguard::read_line, age::read_line] {
        let found: Vec<_> = lines.iter().copied().filter_map(read_line).collect();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    bare::read(&lines, is_key_length)
}

fn only_role(found: &[Found]) -> Result<Role, Cause> {
    match found {
        [] => Err(Cause::NotAKey),
        [Found { key: Err(cause), .. }] => Err(cause.clone()),
        [first, rest @ ..] => {
            first.role.filter(|_| rest.iter().all(|other| other.role == first.role)).ok_or(Cause::UnknownRole)
        }
    }
}

/// Keys of the wanted role count, and must all be the same. A fault in a key of the other role does not matter.
fn choose(found: Vec<Found>, wanted: Role) -> Result<Key, Cause> {
    let (counted, others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|one| one.role.is_none_or(|role| role == wanted));
    let mut keys = counted.into_iter().map(|one| one.key);
    let Some(first) = keys.next() else {
        return Err(match others.into_iter().next().map(|other| other.key) {
            None => Cause::NotAKey,
            // The role of a damaged key is a guess.
            Some(Err(damage @ (Cause::Truncated(_) | Cause::Malformed(_)))) => damage,
            Some(_) => Cause::WrongRole { wanted },
        });
    };
    keys.try_fold(first?, |mut chosen, other| {
        let other = other?;
        if other.origin != chosen.origin || !other.has_bytes_of(&chosen) {
            return Err(Cause::MoreThanOne);
        }
        match other.claimed_public {
            Some(claim) if *chosen.claimed_public.get_or_insert_with(|| claim.clone()) != claim => Err(Cause::Mismatch),
            _ => Ok(chosen),
        }
    })
}
