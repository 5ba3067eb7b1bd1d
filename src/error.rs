//! Why a compilation could not be carried out.

use std::path::Path;
use std::{fmt, io};

use amdcc_diagnostics::{Diagnostic, Message, Report};

use crate::messages::CannotRead;

/// A wrong flag or a missing tool, as opposed to a mistake in the source.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Report>,
}

impl Error {
    /// What went wrong. There is at least one.
    pub fn diagnostics(&self) -> &[Report] {
        &self.diagnostics
    }

    pub(crate) fn new(message: impl Message) -> Error {
        Error { diagnostics: vec![Diagnostic::unlocated(message).into_report()] }
    }

    pub(crate) fn cannot_read(path: impl AsRef<Path>, error: &io::Error) -> Error {
        Error::new(CannotRead { path: path.as_ref().display().to_string(), reason: reason(error) })
    }

    #[must_use]
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Error {
        self.diagnostics[0].help = Some(help.into());
        self
    }

    /// One error that says all that `errors` say, if there are any.
    pub(crate) fn merge(errors: Vec<Error>) -> Option<Error> {
        Error::from_reports(errors.into_iter().flat_map(|error| error.diagnostics).collect())
    }

    pub(crate) fn from_reports(diagnostics: Vec<Report>) -> Option<Error> {
        (!diagnostics.is_empty()).then_some(Error { diagnostics })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<_> = self.diagnostics.iter().map(|it| it.message.as_str()).collect();
        f.write_str(&messages.join("; "))
    }
}

impl std::error::Error for Error {}

/// The system's words, without the error's number.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    words
}
