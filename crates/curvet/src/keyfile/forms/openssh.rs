//! OpenSSH's public key lines (RFC 4253, section 6.6) and its private key blocks (its `PROTOCOL.key`).

use super::Found;
use crate::keyfile::error::Cause;
use crate::keyfile::key::{Key, Role};
use crate::keyfile::{digits, scan};

const MAGIC: &[u8] = b"openssh-key-v1\0";
const MALFORMED: Cause = Cause::Malformed("OpenSSH key");
const ED25519: &str = "ed25519";

/// Key types, and the names that messages give them.
const TYPES: [(&[u8], &str); 8] = [
    (b"ssh-ed25519", ED25519),
    (b"ssh-ed448", "ed448"),
    (b"ssh-rsa", "RSA"),
    (b"ssh-dss", "DSA"),
    (b"ecdsa-sha2-", "EC"),
    (b"sk-ecdsa-sha2-", "EC on a security key"),
    (b"sk-ssh-ed25519", "ed25519 on a security key"),
    (b"ssh-ed25519-cert", "ed25519 in an OpenSSH certificate"),
];

fn algorithm(key_type: &[u8]) -> Option<&'static str> {
    TYPES.iter().rfind(|(prefix, _)| scan::strip_prefix(key_type, prefix).is_some()).map(|&(_, name)| name)
}

struct Wire<'a>(&'a [u8]);

impl<'a> Wire<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], Cause> {
        self.0.split_off(..length).ok_or(Cause::Truncated("OpenSSH key: it is shorter than it declares"))
    }

    fn number(&mut self) -> Result<usize, Cause> {
        Ok(self.take(4)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn string(&mut self) -> Result<&'a [u8], Cause> {
        let length = self.number()?;
        self.take(length)
    }
}

pub fn read_line(line: &[u8]) -> Option<Found> {
    let mut words = scan::split(line, scan::is_space);
    let key_type = words.next()?;
    algorithm(key_type)?;
    let key = digits::decode_base64(words.next()?).and_then(|blob| {
        let (inner_type, name, public) = read_public(&blob)?;
        if inner_type == key_type { Ok(Key::named(name, public)) } else { Err(MALFORMED) }
    });
    Some(Found::new(Role::Public, key))
}

/// The key's type, its algorithm and its bytes.
fn read_public(blob: &[u8]) -> Result<(&[u8], &'static str, &[u8]), Cause> {
    let mut wire = Wire(blob);
    let key_type = wire.string()?;
    let name = algorithm(key_type).unwrap_or("an unknown OpenSSH key type");
    if name != ED25519 {
        return Ok((key_type, name, blob));
    }
    let public = wire.string()?;
    if wire.0.is_empty() && public.len() == 32 { Ok((key_type, name, public)) } else { Err(MALFORMED) }
}

/// Reads the body of an `OPENSSH PRIVATE KEY` block, if that is what `body` is.
pub fn read_block(body: &[u8]) -> Option<Found> {
    Some(Found::new(Role::Secret, read_secret(Wire(scan::strip_prefix(body, MAGIC)?))))
}

fn read_secret(mut wire: Wire) -> Result<Key, Cause> {
    if wire.string()? != b"none" {
        return Err(Cause::Encrypted("ssh-keygen -p -f FILE"));
    }
    let (_kdf, _kdf_options) = (wire.string()?, wire.string()?);
    match wire.number()? {
        0 => return Err(MALFORMED),
        1 => {}
        _ => return Err(Cause::MoreThanOne),
    }
    let (key_type, name, public) = read_public(wire.string()?)?;
    let mut private = Wire(wire.string()?);
    if !wire.0.is_empty() || private.number()? != private.number()? || private.string()? != key_type {
        return Err(MALFORMED);
    }
    if name != ED25519 {
        return Ok(Key::named(name, public));
    }
    let (second_copy, pair) = (private.string()?, private.string()?);
    let (seed, third_copy) = pair.split_at_checked(32).ok_or(MALFORMED)?;
    if second_copy != public || third_copy != public {
        return Err(Cause::Mismatch);
    }
    Ok(Key::named(name, seed).claiming(Some(public)))
}
