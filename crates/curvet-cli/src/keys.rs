//! A command's key files, and the one algorithm that they must share.

use std::path::Path;

use curvet::keyfile::front_end::{Key, MAX_FILE_BYTES, Role};
use curvet::keyfile::{Error, ErrorKind};
use curvet::{Algorithm, Kind};
use zeroize::Zeroizing;

use crate::failure::{Failure, Outcome, tell};
use crate::input::Input;

pub struct KeyFile {
    /// Fit to show.
    pub name: String,
    pub role: Role,
    pub key: Key,
}

impl KeyFile {
    /// With no `wanted` role, the file must tell.
    pub fn read(path: &Path, wanted: Option<Role>) -> Outcome<Self> {
        let mut input = Input::open(path)?;
        // One byte past the limit shows that a file is over it.
        let (mut content, mut length) = (Zeroizing::new(vec![0; MAX_FILE_BYTES + 1]), 0);
        while length < content.len() {
            match input.read(&mut content[length..])? {
                0 => break,
                count => length += count,
            }
        }
        match Key::read(&content[..length], wanted) {
            Ok((role, key)) => Ok(Self { name: input.name, role, key }),
            Err(error) => Err(Failure::about(input.name, format_args!("{error}{}", cure(&error, wanted)))),
        }
    }

    pub fn bytes(&self, algorithm: Algorithm) -> Outcome<&[u8]> {
        self.key.checked_bytes(algorithm, self.role).map_err(|error| Failure::about(&self.name, error))
    }
}

fn cure(error: &Error, wanted: Option<Role>) -> &'static str {
    match (error.kind(), wanted) {
        (ErrorKind::WrongRole, None) => "; add --secret or --public",
        (ErrorKind::WrongRole, Some(Role::Public)) => "; its owner gets the public key from `curvet pubkey`",
        _ => "",
    }
}

/// The algorithm of a run, and where it came from.
pub struct Choice {
    pub algorithm: Algorithm,
    /// `--alg`, or a file's name that is fit to show.
    source: String,
    is_assumed: bool,
}

impl Choice {
    pub fn from_flag(algorithm: Algorithm) -> Self {
        Self { algorithm, source: "--alg".into(), is_assumed: false }
    }

    /// The flag and the files may each name the algorithm, and must agree. If none does, the first key's length tells.
    pub fn settle(flag: Option<Algorithm>, first: &KeyFile, second: Option<&KeyFile>) -> Outcome<Self> {
        let mut choice = flag.map(Self::from_flag);
        for file in [first].into_iter().chain(second) {
            let Some(algorithm) = file.key.algorithm().map_err(|error| Failure::about(&file.name, error))? else {
                continue;
            };
            let chosen = choice.get_or_insert_with(|| Self { algorithm, source: file.name.clone(), is_assumed: false });
            if chosen.algorithm != algorithm {
                let conflict = format!("the key is for {algorithm}, but {} says {}", chosen.source, chosen.algorithm);
                return Err(Failure::about(&file.name, conflict));
            }
        }
        choice.map_or_else(|| Self::assume(first), Ok)
    }

    fn assume(file: &KeyFile) -> Outcome<Self> {
        match file.key.assumed_algorithm() {
            Ok(algorithm) => Ok(Self { algorithm, source: file.name.clone(), is_assumed: true }),
            Err(error) => Err(Failure::about(&file.name, format_args!("{error}; name it with --alg"))),
        }
    }

    pub fn for_agreement(self) -> Outcome<Self> {
        match self.algorithm.kind() {
            Kind::Agreement => Ok(self),
            kind => {
                Err(Failure::about(self.source, format_args!("{} is for {kind}, not key agreement", self.algorithm)))
            }
        }
    }

    pub fn is_assumed(&self) -> bool {
        self.is_assumed
    }

    /// Comes after the result, so that a refusal or a closed pipe is not preceded by it.
    pub fn tell_if_assumed(&self) {
        if self.is_assumed {
            tell(assumption(self.algorithm));
        }
    }
}

pub fn assumption(algorithm: Algorithm) -> String {
    format!("assumed {algorithm} from the key's length; --alg names the algorithm")
}
