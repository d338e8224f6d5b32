//! A command's key files, and the one algorithm that they must share.

use std::path::Path;

use curvet::keyfile::front_end::{Key, Role};
use curvet::keyfile::{Error, ErrorKind};
use curvet::{Algorithm, Kind};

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
        match Key::read(&input.read_small()?, wanted) {
            Ok((role, key)) => Ok(Self { name: input.name, role, key }),
            Err(error) => Err(Failure::about(input.name, format_args!("{error}{}", cure(&error, wanted)))),
        }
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
        Self::named(flag, [first].into_iter().chain(second))?.map_or_else(|| Self::assume(first), Ok)
    }

    /// Like [`settle`](Self::settle), for a command whose flags imply the algorithm of a bare key.
    pub fn settle_or(flag: Option<Algorithm>, file: &KeyFile, implied: Algorithm) -> Outcome<Self> {
        Ok(Self::named(flag, [file])?.unwrap_or_else(|| Self::from_flag(implied)))
    }

    /// The length of a bare key suggests only systems for key agreement, so here it is not asked.
    pub fn for_kind(kind: Kind, flag: Option<Algorithm>, file: &KeyFile) -> Outcome<Self> {
        let unnamed = || Failure::about(&file.name, "a bare key does not tell its algorithm; name it with --alg");
        Self::named(flag, [file])?.ok_or_else(unnamed)?.of_kind(kind)
    }

    fn named<'a>(flag: Option<Algorithm>, files: impl IntoIterator<Item = &'a KeyFile>) -> Outcome<Option<Self>> {
        let mut choice = flag.map(Self::from_flag);
        for file in files {
            let Some(algorithm) = file.key.algorithm().map_err(|error| Failure::about(&file.name, error))? else {
                continue;
            };
            let chosen = choice.get_or_insert_with(|| Self { algorithm, source: file.name.clone(), is_assumed: false });
            if chosen.algorithm != algorithm {
                let conflict = format!("the key is for {algorithm}, but {} says {}", chosen.source, chosen.algorithm);
                return Err(Failure::about(&file.name, conflict));
            }
        }
        Ok(choice)
    }

    fn assume(file: &KeyFile) -> Outcome<Self> {
        match file.key.assumed_algorithm() {
            Ok(algorithm) => Ok(Self { algorithm, source: file.name.clone(), is_assumed: true }),
            Err(error) => Err(Failure::about(&file.name, format_args!("{error}; name it with --alg"))),
        }
    }

    pub fn of_kind(self, wanted: Kind) -> Outcome<Self> {
        let Self { algorithm, source, .. } = &self;
        if algorithm.kind() != wanted {
            let cause = format!("{algorithm} is for {}, not {}", algorithm.kind().purpose(), wanted.purpose());
            let has_cure = algorithm.name() == "ed25519" && wanted == Kind::Agreement;
            return Err(Failure::about(
                source,
                cause + if has_cure { "; `curvet convert --to x25519` maps it" } else { "" },
            ));
        }
        Ok(self)
    }

    /// A refusal mentions a guess, which may be the real fault: most systems' secrets are as long as those of x25519.
    pub fn bytes_of<'a>(&self, file: &'a KeyFile) -> Outcome<&'a [u8]> {
        file.key.checked_bytes(self.algorithm, file.role).map_err(|error| {
            let guess = if self.is_assumed { format!("; {}", assumption(self.algorithm)) } else { String::new() };
            Failure::about(&file.name, format_args!("{error}{guess}"))
        })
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
