//! GNU attributes and `[[...]]`. What each one means is for Sema to say.

use super::{Parsed, Parser};
use crate::ast::Attribute;
use crate::{Keyword, Punct, TokenKind};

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
            self.attribute_list(list)?;
            self.expect_close(close, inner)?;
            self.expect_close(close, outer)?;
        }
        Ok(())
    }

    /// attribute-list: ((identifier '::')? attribute)? (',' attribute-list)?
    fn attribute_list(&mut self, list: &mut Vec<Attribute>) -> Parsed<()> {
        loop {
            if self.is(TokenKind::Identifier)
                && self.is_ahead(1, Punct::Colon)
                && self.is_ahead(2, Punct::Colon)
            {
                self.at += 3;
            }
            if matches!(self.kind(), TokenKind::Identifier | TokenKind::Keyword(_)) {
                list.push(self.attribute()?);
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
