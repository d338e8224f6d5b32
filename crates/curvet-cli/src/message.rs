//! The message that is signed or verified.
//!
//! It is held in memory whole. Signing hashes it twice, and if a file changed between two readings, the signature
//! could give the key away.

use std::io::{self, Read};
use std::path::Path;

use crate::failure::{Failure, Outcome};
use crate::input::Input;

const MAX_BYTES: u64 = 1 << 30;

pub const HELP: &str = "\
The message is the file's exact bytes, line ends included. It is held in memory, and may be
up to 1 GiB; for more, sign its hash.";

pub struct Message {
    /// Fit to show.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Message {
    pub fn read(path: &Path) -> Outcome<Self> {
        let input = Input::open(path)?;
        match read_at_most(&input.file, input.size().unwrap_or(0), MAX_BYTES) {
            Ok(Some(bytes)) => Ok(Self { name: input.name, bytes }),
            Ok(None) => Err(Failure::about(input.name, "over 1 GiB, which is too large for a message; use its hash")),
            Err(error) => Err(Failure::about(input.name, error)),
        }
    }
}

/// `None` if `source` has over `limit` bytes. It may have more or fewer than `expected`.
fn read_at_most(source: impl Read, expected: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    if expected > limit {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected as usize)?;
    let found = source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((found as u64 <= limit).then_some(bytes))
}

#[test]
fn a_stream_is_read_up_to_the_limit_and_never_cut_short() {
    assert_eq!(read_at_most(&[7; 100][..], 0, 100).unwrap(), Some(vec![7; 100]));
    assert_eq!(read_at_most(io::repeat(7), 0, 100).unwrap(), None);
}
