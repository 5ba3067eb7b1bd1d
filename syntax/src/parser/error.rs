//! Words syntax errors, and holds back those that an earlier one explains.

use amdcc_diagnostics::{Diagnostic, Reported, Span};

use super::cursor::MAX_NESTING;
use super::{Parser, messages};
use crate::{Keyword, Punct, Token, TokenKind};

/// Keywords that people take for free names, since C leaves them free.
const OPENCL_WORDS: [Keyword; 8] = {
    use Keyword::*;
    [Global, Local, Constant, Private, Generic, Kernel, Half, Pipe]
};

impl Parser<'_> {
    pub(super) fn too_deep(&mut self) -> Reported {
        let reported =
            self.diagnostics.error(self.span(), messages::TooDeep { limit: MAX_NESTING });
        self.at = self.tokens.len() - 1;
        self.last_error = Some((self.at, reported));
        reported
    }

    pub(super) fn expected(&mut self, expected: &str) -> Reported {
        self.syntax_error(self.expectation(expected))
    }

    /// Reports that `close` should stand here, to match the bracket at `open`.
    pub(super) fn unclosed(&mut self, close: Punct, open: Span) -> Reported {
        let mut error = self.expectation(&format!("`{}`", close.spelling()));
        error.note(open, "to match this");
        self.syntax_error(error)
    }

    pub(super) fn expected_name(&mut self) -> Reported {
        let mut error = self.expectation("a name");
        let is_reserved = |token: &Token| OPENCL_WORDS.iter().any(|&word| token.is(word));
        if let Some(word) = [self.token(), self.previous()].into_iter().find(is_reserved) {
            error.help(format!("`{}` is a keyword, so it cannot be a name", self.text(word)));
        }
        self.syntax_error(error)
    }

    /// Reports that `punct` should follow the last token taken.
    pub(super) fn missing(&mut self, punct: Punct) -> Reported {
        let gap = self.previous().span().after();
        let mut error = Diagnostic::new(
            gap,
            messages::Missing { punct: punct.spelling(), found: self.found() },
        );
        error.fix(gap, punct.spelling());
        self.syntax_error(error)
    }

    pub(super) fn unsupported(&mut self, what: &'static str) -> Reported {
        self.syntax_error(Diagnostic::new(self.span(), messages::Unsupported { what: what.into() }))
    }

    /// Reports `error` about the current token, unless an earlier error explains it.
    pub(super) fn syntax_error(&mut self, error: Diagnostic) -> Reported {
        let earlier = match self.last_error {
            Some((until, reported)) if self.at <= until => Some(reported),
            _ if self.is(TokenKind::Invalid) => self.diagnostics.first_error(),
            _ => None,
        };
        let reported = earlier.unwrap_or_else(|| self.diagnostics.push(error).reported());
        self.last_error = Some((self.at, reported));
        reported
    }

    fn expectation(&self, expected: &str) -> Diagnostic {
        let message = messages::Expected { expected: expected.to_owned(), found: self.found() };
        Diagnostic::new(self.span(), message)
    }

    fn found(&self) -> String {
        match self.kind() {
            TokenKind::End => "the end of the file".to_owned(),
            TokenKind::Pragma(_) => "a pragma".to_owned(),
            TokenKind::PragmaEnd => "the end of the line".to_owned(),
            TokenKind::String => "a string".to_owned(),
            _ => format!("`{}`", self.text(self.token())),
        }
    }
}
