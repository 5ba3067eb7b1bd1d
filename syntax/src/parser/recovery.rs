//! Finding a place to go on from after a syntax error.

use amdcc_diagnostics::Reported;

use super::{Parsed, Parser};
use crate::{Keyword, Punct, TokenKind};

impl Parser<'_> {
    /// Takes the `;` that ends a statement or declaration. If it is missing where a line or block
    /// ends, that is the whole mistake, and parsing goes on as if it were there.
    pub(super) fn end_of_statement(&mut self) -> Parsed<()> {
        match self.expect(Punct::Semicolon) {
            Err(_) if self.is(Punct::CloseBrace) => Ok(()),
            Err(_) if self.starts_line() && !self.is(Punct::OpenBrace) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// Skips past the next `;` or block, or up to the enclosing block's `}` or a line that surely
    /// begins a statement.
    pub(super) fn skip_statement(&mut self, reported: Reported) {
        use Keyword::{Break, Continue, Do, For, Goto, If, Kernel, Return, Switch, Typedef, While};
        let start = self.at;
        loop {
            match self.kind() {
                TokenKind::End | TokenKind::Punct(Punct::CloseBrace) => break,
                TokenKind::Keyword(
                    Break | Continue | Do | For | Goto | If | Kernel | Return | Switch | Typedef
                    | While,
                ) if self.starts_line() && self.at > start => {
                    return;
                }
                TokenKind::Punct(Punct::Semicolon) => return self.at += 1,
                TokenKind::Punct(Punct::OpenBrace) => {
                    self.at += 1;
                    self.skip_past_close_brace(reported);
                    if !matches!(
                        self.kind(),
                        TokenKind::Punct(_) | TokenKind::Keyword(Keyword::Else)
                    ) || self.is(Punct::OpenBrace)
                    {
                        return;
                    }
                }
                _ => self.at += 1,
            }
        }
        self.excuse_end(reported);
    }

    /// Skips past the `}` that closes the innermost open brace.
    pub(super) fn skip_past_close_brace(&mut self, reported: Reported) {
        let close = self.unmatched_close_braces().next();
        self.at = close.map_or(self.tokens.len() - 1, |close| close + 1);
        self.excuse_end(reported);
    }

    /// Skips to one of `ends` outside any bracket opened from here, and says whether it got there.
    /// It stops short at a `;`, and at a `}` that closes something else.
    pub(super) fn skip_to(&mut self, ends: &[Punct]) -> bool {
        let mut open = 0_usize;
        loop {
            match self.kind() {
                TokenKind::Punct(punct) if open == 0 && ends.contains(&punct) => return true,
                TokenKind::End | TokenKind::Punct(Punct::Semicolon) => return false,
                TokenKind::Punct(Punct::CloseBrace) if open == 0 => return false,
                TokenKind::Punct(Punct::OpenParen | Punct::OpenBracket | Punct::OpenBrace) => {
                    open += 1
                }
                TokenKind::Punct(Punct::CloseParen | Punct::CloseBracket | Punct::CloseBrace) => {
                    open = open.saturating_sub(1);
                }
                _ => {}
            }
            self.at += 1;
        }
    }

    /// Skips what is left of the parentheses that opened at token `open`, or up to a body's `{` if
    /// they never close.
    pub(super) fn skip_header(&mut self, open: usize, reported: Reported) {
        let mut depth = 0_usize;
        for (index, token) in self.tokens.iter().enumerate().skip(open) {
            match token.kind {
                TokenKind::Punct(Punct::OpenParen) => depth += 1,
                TokenKind::Punct(Punct::CloseParen) if depth <= 1 => {
                    return self.at = self.at.max(index + 1);
                }
                TokenKind::Punct(Punct::CloseParen) => depth -= 1,
                TokenKind::Punct(Punct::OpenBrace) if index >= self.at => return self.at = index,
                TokenKind::Punct(Punct::CloseBrace) if index >= self.at => break,
                _ => {}
            }
        }
        self.skip_to(&[]);
        self.last_error = Some((self.at, reported));
    }

    /// The positions of the `}` tokens ahead that close a brace opened before here.
    pub(super) fn unmatched_close_braces(&self) -> impl Iterator<Item = usize> {
        let mut open = 0_usize;
        (self.at..self.tokens.len()).filter(move |&index| {
            match self.tokens[index].kind {
                TokenKind::Punct(Punct::OpenBrace) => open += 1,
                TokenKind::Punct(Punct::CloseBrace) if open == 0 => return true,
                TokenKind::Punct(Punct::CloseBrace) => open -= 1,
                _ => {}
            }
            false
        })
    }

    /// Having skipped to the end of the file, nothing that is found missing there is news.
    fn excuse_end(&mut self, reported: Reported) {
        if self.is(TokenKind::End) {
            self.last_error = Some((self.at, reported));
        }
    }
}
