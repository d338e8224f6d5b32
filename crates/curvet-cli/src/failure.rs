//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::shown;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The command line is wrong.
    Usage(clap::Error),
    /// The input was refused, or the system failed.
    Refused(String),
    /// The reader has all that it wants, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")))
    }

    /// `subject` is a name that is fit to show.
    pub fn about(subject: impl Display, cause: impl Display) -> Self {
        Self::Refused(format!("{subject}: {cause}"))
    }

    pub fn writing(subject: impl Display, error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::about(subject, error) }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Usage(error) => {
                let _ = error.print();
                ExitCode::from(2)
            }
            Self::Refused(message) => {
                tell(message);
                ExitCode::FAILURE
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<curvet::Error> for Failure {
    fn from(error: curvet::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<curvet_lab::Error> for Failure {
    fn from(error: curvet_lab::Error) -> Self {
        Self::Refused(shown::text(&error.to_string()))
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(format!("curvet: {message}\n").as_bytes());
}
