//! GNU attributes and `[[...]]`. What each one means is for Sema to say.

use super::{Parsed, Parser, messages};
use crate::ast::Attribute;
use crate::{Keyword, Punct, TokenKind};

/// Those that `[[...]]` takes without a prefix (C23 6.7.13.2).
const STANDARD: &[&str] =
    &["deprecated", "fallthrough", "maybe_unused", "nodiscard", "noreturn", "_Noreturn"];

impl Parser<'_> {
    pub(super) fn starts_attribute(&self) -> bool {
        match self.kind() {
            TokenKind::Keyword(Keyword::Attribute) => true,
            TokenKind::Punct(Punct::OpenBracket) => self.is_ahead(1, Punct::OpenBracket),
            _ => false,
        }
    }

    /// attributes: ('__attribute__' '((' attribute-list '))' | '[[' attribute-list ']]')*
    pub(super) fn attributes(&mut self, list: &mut Vec<Attribute>) -> Parsed<()> {
        while self.starts_attribute() {
            let (open, close) = match self.eat(Keyword::Attribute) {
                true => (Punct::OpenParen, Punct::CloseParen),
                false => (Punct::OpenBracket, Punct::CloseBracket),
            };
            let (outer, inner) = (self.expect(open)?, self.expect(open)?);
            self.attribute_list(list, open == Punct::OpenBracket)?;
            self.expect_close(close, inner)?;
            self.expect_close(close, outer)?;
        }
        Ok(())
    }

    /// attribute-list: ((identifier '::')? attribute)? (',' attribute-list)?
    fn attribute_list(&mut self, list: &mut Vec<Attribute>, needs_prefix: bool) -> Parsed<()> {
        loop {
            let mut prefix = None;
            if self.is(TokenKind::Identifier)
                && self.is_ahead(1, Punct::Colon)
                && self.is_ahead(2, Punct::Colon)
            {
                prefix = Some(self.text(self.token()));
                self.at += 3;
            }
            if matches!(self.kind(), TokenKind::Identifier | TokenKind::Keyword(_)) {
                let attribute = self.attribute()?;
                let word = attribute.word(self.interner);
                match prefix {
                    Some("gnu" | "__gnu__" | "clang" | "_Clang" | "__clang__") => {
                        list.push(attribute)
                    }
                    None if !needs_prefix || STANDARD.contains(&word) => list.push(attribute),
                    _ => {
                        let name = prefix.map_or(word.to_owned(), |it| format!("{it}::{word}"));
                        let message = messages::ForeignAttribute { name };
                        self.diagnostics.report(attribute.name.span, message);
                    }
                }
            }
            if !self.eat(Punct::Comma) {
                return Ok(());
            }
        }
    }

    /// attribute: word ('(' (type-name | assignment-expression),* ')')?
    pub(super) fn attribute(&mut self) -> Parsed<Attribute> {
        let name = self.take_name();
        if !self.is(Punct::OpenParen) {
            return Ok(Attribute { name, arguments: Vec::new() });
        }
        let arguments = self.parenthesized(|parser| match parser.is(Punct::CloseParen) {
            true => Ok(Vec::new()),
            false => parser.separated(|parser| parser.type_or_expr(Self::assignment)),
        })?;
        Ok(Attribute { name, arguments })
    }
}
