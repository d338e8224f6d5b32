//! A file or standard input, to be read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use curvet::keyfile::front_end::MAX_FILE_BYTES;
use zeroize::Zeroizing;

use crate::failure::{Failure, Outcome};
use crate::{output, shown};

/// More than any key takes, in any form that the command writes.
const USUAL_FILE_BYTES: usize = 8 << 10;

pub struct Input {
    /// Fit to show.
    pub name: String,
    pub file: File,
}

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses a command line that gives standard input two jobs.
pub fn check_distinct(paths: &[&Path]) -> Outcome {
    if paths.iter().filter(|path| is_standard(path)).count() > 1 {
        return Err(Failure::usage("only one file can be standard input ('-'); name a file for the other"));
    }
    Ok(())
}

impl Input {
    pub fn open(path: &Path) -> Outcome<Self> {
        let (name, file) = if is_standard(path) {
            ("standard input".into(), output::unbuffered(io::stdin()))
        } else {
            (shown::name(path.as_os_str()), File::open(path))
        };
        match file {
            Ok(file) => Ok(Self { name, file }),
            Err(error) if shown::is_hidden(&name) => {
                Err(Failure::about(name, format_args!("{error}; give the name of a file, or '-' for standard input")))
            }
            Err(error) => Err(Failure::about(name, error)),
        }
    }

    /// Reads what is ready, waiting only for the first byte. Returns 0 at the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        loop {
            match self.file.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.map_err(|error| Failure::about(&self.name, error)),
            }
        }
    }

    /// All of a key or signature file. Reading stops one byte past their limit, which shows that a file is over it.
    pub fn read_small(&mut self) -> Outcome<Zeroizing<Vec<u8>>> {
        // Room for the limit would take longer to clear and wipe than all the rest of a command.
        let (mut content, mut length) = (Zeroizing::new(vec![0; USUAL_FILE_BYTES]), 0);
        while length <= MAX_FILE_BYTES {
            if length == content.len() {
                let mut larger = Zeroizing::new(vec![0; MAX_FILE_BYTES + 1]);
                larger[..length].copy_from_slice(&content);
                content = larger;
            }
            match self.read(&mut content[length..])? {
                0 => break,
                count => length += count,
            }
        }
        content.truncate(length);
        Ok(content)
    }

    /// The size of a regular file.
    pub fn size(&self) -> Option<u64> {
        self.file.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len())
    }
}

#[test]
fn a_small_file_is_read_whole_and_a_large_one_just_past_the_limit() {
    for length in [0, USUAL_FILE_BYTES - 1, USUAL_FILE_BYTES, USUAL_FILE_BYTES + 1, MAX_FILE_BYTES, 2 * MAX_FILE_BYTES]
    {
        let (file, content) = (tempfile::NamedTempFile::new().unwrap(), Vec::from_iter((0..=250).cycle().take(length)));
        std::fs::write(&file, &content).unwrap();
        let found = Input::open(file.path()).and_then(|mut input| input.read_small()).ok().unwrap();
        assert!(found[..] == content[..length.min(MAX_FILE_BYTES + 1)], "{length}");
    }
}
