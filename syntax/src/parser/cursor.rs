//! Looking at, taking and demanding tokens.

use amdcc_diagnostics::Span;

use super::{Parsed, Parser};
use crate::ast::{Name, StringLiteral};
use crate::{Punct, Token, TokenFlags, TokenKind};

/// Far above real programs, and far below what the stack holds.
pub(super) const MAX_NESTING: u32 = 10_000;

impl<'a> Parser<'a> {
    pub(super) fn token(&self) -> Token {
        self.tokens[self.at]
    }

    pub(super) fn kind(&self) -> TokenKind {
        self.tokens[self.at].kind
    }

    pub(super) fn span(&self) -> Span {
        self.token().span()
    }

    pub(super) fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    pub(super) fn previous(&self) -> Token {
        self.tokens[self.at.saturating_sub(1)]
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous().span())
    }

    pub(super) fn text(&self, token: Token) -> &'a str {
        match token.kind {
            TokenKind::Punct(punct) => punct.spelling(),
            _ => self.interner.name(token.text),
        }
    }

    pub(super) fn is(&self, kind: impl Into<TokenKind>) -> bool {
        self.kind() == kind.into()
    }

    pub(super) fn is_ahead(&self, distance: usize, kind: impl Into<TokenKind>) -> bool {
        self.ahead(distance).is(kind)
    }

    pub(super) fn starts_line(&self) -> bool {
        self.token().flags.contains(TokenFlags::LINE_START)
    }

    /// Takes the current token, but never the end.
    pub(super) fn take(&mut self) -> Token {
        let token = self.token();
        self.at += usize::from(token.kind != TokenKind::End);
        token
    }

    pub(super) fn eat(&mut self, kind: impl Into<TokenKind>) -> bool {
        let found = self.is(kind);
        self.at += usize::from(found);
        found
    }

    pub(super) fn eat_name(&mut self) -> Option<Name> {
        self.is(TokenKind::Identifier).then(|| self.take_name())
    }

    pub(super) fn take_name(&mut self) -> Name {
        let token = self.take();
        Name { symbol: token.text, span: token.span() }
    }

    pub(super) fn expect_name(&mut self) -> Parsed<Name> {
        self.eat_name().ok_or_else(|| self.expected_name())
    }

    pub(super) fn expect_string(&mut self) -> Parsed<StringLiteral> {
        let start = self.at;
        while self.eat(TokenKind::String) {}
        if self.at == start {
            return Err(self.expected("a string"));
        }
        Ok(self.tokens[start..self.at].into())
    }

    pub(super) fn expect(&mut self, punct: Punct) -> Parsed<Span> {
        if self.is(punct) { Ok(self.take().span()) } else { Err(self.missing(punct)) }
    }

    /// Takes the bracket that matches the one at `open`.
    pub(super) fn expect_close(&mut self, close: Punct, open: Span) -> Parsed<Span> {
        if self.is(close) { Ok(self.take().span()) } else { Err(self.unclosed(close, open)) }
    }

    pub(super) fn parenthesized<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let open = self.expect(Punct::OpenParen)?;
        let inner = rule(self)?;
        self.expect_close(Punct::CloseParen, open)?;
        Ok(inner)
    }

    /// One or more of `rule` between commas.
    pub(super) fn separated<T>(
        &mut self,
        mut rule: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut list = Vec::new();
        loop {
            list.push(rule(self)?);
            if !self.eat(Punct::Comma) {
                return Ok(list);
            }
        }
    }

    /// Runs a rule that may call itself.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn scoped<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.names.open();
        let parsed = rule(self);
        self.names.close(scope);
        parsed
    }
}
