//! The message that is signed or verified, which the library reads piece by piece.

pub mod identity;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use curvet::Error;

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::progress::Progress;

const PIECE_BYTES: usize = 64 << 10;
/// The most that is kept of a pipe that must be read twice.
const MAX_HELD_BYTES: u64 = 1 << 30;

pub const HELP: &str = "\
The message is the file's exact bytes, line ends included. A file of any size takes constant
memory. An empty standard input or pipe is refused; an empty file is a message like any other.";

pub const EMPTY_STREAM: &str = "it is empty; if the empty message is meant, name an empty file";

/// How often the library may read a message.
#[derive(Clone, Copy, PartialEq)]
pub enum Readings {
    One,
    Two,
}

pub struct Message {
    /// Fit to show.
    pub name: String,
    source: Source,
    /// Why a reading failed, which the library's error cannot carry.
    fault: Option<io::Error>,
    /// Nothing from another program most likely means that it failed, and one signature must not fit all such failures.
    refuses_empty: bool,
}

enum Source {
    /// A file or a disk. Standard input may be one whose start another program has already taken.
    Stored { file: File, start: u64 },
    /// A pipe or a terminal that is read once.
    Passing(File),
    /// All that a pipe or a terminal gave, to be read twice.
    Held(Vec<u8>),
}

impl Message {
    pub fn open(path: &Path, readings: Readings) -> Outcome<Self> {
        let Input { name, mut file, .. } = Input::open(path)?;
        let is_stored = file.metadata().is_ok_and(|file| identity::is_stored(&file));
        let source = match file.stream_position() {
            Ok(start) if is_stored => Source::Stored { file, start },
            _ if readings == Readings::One => Source::Passing(file),
            _ => Source::Held(hold(file, MAX_HELD_BYTES).map_err(|error| Failure::about(&name, error))?),
        };
        Ok(Self { name, source, fault: None, refuses_empty: identity::is_fed(path) })
    }

    /// Stands in for the message of a proof of possession, which is the signer's own key.
    pub fn of_proof() -> Self {
        Self { name: "its own key".into(), source: Source::Held(Vec::new()), fault: None, refuses_empty: false }
    }

    /// Names the message, if it is what the library's error is about.
    pub fn blame(&self, error: &Error) -> Option<Failure> {
        let changed = "it changed while it was being signed, so there is no signature";
        match (&self.fault, error) {
            (Some(fault), _) => Some(Failure::about(&self.name, fault)),
            (None, Error::MessageChanged) => Some(Failure::about(&self.name, changed)),
            _ => None,
        }
    }

    fn read_whole(&mut self, absorb: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        let length = match &mut self.source {
            Source::Stored { file, start } => {
                file.seek(SeekFrom::Start(*start))?;
                // The metadata of a disk gives no length.
                let expected = file.metadata()?.len().checked_sub(*start).filter(|&length| length > 0);
                read_to_end(file, Progress::new(expected, false), absorb)?
            }
            Source::Passing(file) => read_to_end(file, Progress::new(None, file.is_terminal()), absorb)?,
            Source::Held(bytes) => {
                absorb(bytes);
                bytes.len() as u64
            }
        };
        if length == 0 && self.refuses_empty {
            return Err(io::Error::other(EMPTY_STREAM));
        }
        Ok(())
    }
}

impl curvet::sign::Message for Message {
    fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
        self.read_whole(absorb).map_err(|fault| {
            self.fault = Some(fault);
            Error::MessageUnreadable
        })
    }
}

/// Returns the number of bytes.
fn read_to_end(mut file: &File, mut progress: Progress, absorb: &mut dyn FnMut(&[u8])) -> io::Result<u64> {
    let (mut piece, mut length) = (vec![0; PIECE_BYTES], 0);
    loop {
        match file.read(&mut piece) {
            Ok(0) => return Ok(length),
            Ok(count) => {
                absorb(&piece[..count]);
                length += count as u64;
                progress.update(length, format_args!("{} MiB", length >> 20));
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// All of a stream, unless it has over `limit` bytes or memory runs out.
fn hold(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let (mut stream, mut bytes) = (stream.take(limit), Vec::new());
    // The byte past the limit is read apart, since room for it would double the buffer.
    let excess = stream.read_to_end(&mut bytes).and_then(|_| match stream.limit() {
        0 => io::copy(&mut stream.get_mut().take(1), &mut io::sink()),
        _ => Ok(0),
    });
    let cause = match excess {
        Ok(0) => return Ok(bytes),
        Ok(_) => format!("over {} GiB", limit >> 30),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => "out of memory".into(),
        Err(error) => return Err(error),
    };
    let cure = "this scheme reads a message twice, so a pipe is held in memory; save it to a file, of any size";
    Err(io::Error::other(format!("{cause}: {cure}")))
}

#[cfg(test)]
mod tests {
    use curvet::Algorithm;

    use super::*;

    #[test]
    fn a_stream_is_held_up_to_the_limit_and_never_cut_short() {
        assert_eq!(hold(&[7; 100][..], 100).unwrap(), [7; 100]);
        assert!(hold(&[7; 101][..], 100).unwrap_err().to_string().contains("save it to a file"));
    }

    #[test]
    fn a_file_that_changes_between_its_readings_is_blamed() {
        /// Adds a byte to the file after each reading.
        struct Growing(Message, tempfile::NamedTempFile);

        impl curvet::sign::Message for Growing {
            fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
                self.0.read(absorb).inspect(|()| io::Write::write_all(&mut self.1, b"!").unwrap())
            }
        }

        for name in ["ed25519", "schnorrq"] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            io::copy(&mut io::repeat(7).take(5000), &mut file).unwrap();
            let mut growing = Growing(Message::open(file.path(), Readings::Two).ok().unwrap(), file);
            let error = name.parse::<Algorithm>().unwrap().sign_stream(&mut [0; 64], &[1; 32], &mut growing);
            let failure = growing.0.blame(&error.unwrap_err());
            assert!(matches!(failure, Some(Failure::Refused(cause)) if cause.contains("it changed")));
        }
    }
}
