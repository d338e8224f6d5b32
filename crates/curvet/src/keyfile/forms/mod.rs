//! One module for each form of key file. None knows which systems the build has.

pub mod age;
pub mod bare;
pub mod der;
mod json;
pub mod jwk;
pub mod openssh;
pub mod pem;
mod tlv;
pub mod wireguard;

use alloc::string::String;

use super::error::Cause;
use super::key::{Key, Role};

/// One of a file's keys, or its fault, which matters only if its role is wanted.
pub struct Found {
    /// `None` if the form does not tell.
    pub role: Option<Role>,
    pub key: Result<Key, Cause>,
}

impl Found {
    pub fn new(role: Role, key: Result<Key, Cause>) -> Self {
        Self { role: Some(role), key }
    }

    pub fn bare(key: Key) -> Self {
        Self { role: None, key: Ok(key) }
    }
}

/// An algorithm's name from a file, in lower case, if it is fit for a message: plain, and shorter than any key.
fn algorithm_name(name: &[u8]) -> Option<String> {
    let is_plain = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (is_plain && (1..=24).contains(&name.len())).then(|| String::from_utf8_lossy(name).to_ascii_lowercase())
}
