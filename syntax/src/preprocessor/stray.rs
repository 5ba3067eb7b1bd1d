//! Reports text that is no token of C.
//!
//! That waits until the text is used, since anything may be skipped, stringized or left in a macro.

use amdcc_diagnostics::Span;

use super::{Preprocessor, messages};
use crate::lexer::{self, unicode};
use crate::literal::first_character;
use crate::{Symbol, Token, TokenKind};

/// A file with more than this is no source text, and each would cost a diagnostic.
const MAX_STRAYS: usize = 1000;

/// Stands for a construct whose error has been given.
pub(super) fn already_reported(span: Span) -> Token {
    Token::new(span, TokenKind::Invalid, Symbol::EMPTY)
}

impl Preprocessor<'_> {
    /// Returns the token that was evidently meant, or else one that is still invalid.
    #[cold]
    pub(super) fn report_stray(&mut self, token: Token) -> Token {
        let span = token.span();
        self.strays += usize::from(token.text != Symbol::EMPTY);
        if self.strays > MAX_STRAYS {
            self.stop_at(span, messages::TooManyStrays { max: MAX_STRAYS });
            return token;
        }
        let spelling = self.interner.bytes(token.text);
        match (spelling.first(), first_character(spelling)) {
            (None, _) => return token,
            (Some(&byte), None) => self.diagnostics.report(span, messages::StrayByte { byte }),
            (_, Some('"' | '\'' | 'L' | 'u' | 'U')) => {
                let quote = spelling.iter().find(|byte| matches!(byte, b'"' | b'\''));
                let quote = quote.map_or('"', |&quote| quote.into());
                self.diagnostics.report(span, messages::UnclosedQuote { quote })
            }
            (_, Some(stray)) => match unicode::imitated(stray) {
                Some(ascii) => return self.replace_lookalike(token, stray, ascii),
                None => {
                    let character = unicode::describe(stray);
                    self.diagnostics.report(span, messages::StrayCharacter { character })
                }
            },
        };
        token
    }

    fn replace_lookalike(&mut self, token: Token, stray: char, ascii: char) -> Token {
        let meant = self.text(token).replace(
            |character| unicode::imitated(character) == Some(ascii),
            ascii.encode_utf8(&mut [0; 4]),
        );
        let message = messages::Lookalike { character: unicode::describe(stray), ascii };
        self.diagnostics.report(token.span(), message).fix(token.span(), &meant);
        let (kind, len) = lexer::scan(meant.as_bytes(), self.dialect);
        if len != meant.len() {
            return token;
        }
        Token { kind, text: lexer::symbol(kind, meant.as_bytes(), self.interner), ..token }
    }
}
