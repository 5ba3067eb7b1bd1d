//! Initializers (C17 6.7.9).

use super::{Parsed, Parser};
use crate::ast::{Designator, Initializer, InitializerEntry, InitializerList};
use crate::{Punct, TokenKind};

impl Parser<'_> {
    /// initializer: assignment-expression | initializer-list
    pub(super) fn initializer(&mut self) -> Parsed<Initializer> {
        if self.is(Punct::OpenBrace) {
            self.initializer_list().map(Initializer::List)
        } else {
            self.assignment().map(Initializer::Expr)
        }
    }

    /// initializer-list: '{' (designation? initializer),* ','? '}'
    pub(super) fn initializer_list(&mut self) -> Parsed<Box<InitializerList>> {
        let open = self.take().span();
        let list = self.nested(|parser| {
            let mut entries = Vec::new();
            while !parser.is(Punct::CloseBrace) {
                entries.push(InitializerEntry {
                    designators: parser.designation()?,
                    value: parser.initializer()?,
                });
                if !parser.eat(Punct::Comma) {
                    break;
                }
            }
            let close = parser.expect_close(Punct::CloseBrace, open)?;
            entries.shrink_to_fit();
            Ok(Box::new(InitializerList { entries, span: open.to(close) }))
        });
        if list.is_err() && self.skip_to(&[Punct::CloseBrace]) {
            self.take();
        }
        list
    }

    /// designation: designator+ '=' | identifier ':'
    fn designation(&mut self) -> Parsed<Box<[Designator]>> {
        if self.is(TokenKind::Identifier) && self.is_ahead(1, Punct::Colon) {
            let name = self.take_name();
            self.take();
            return Ok(Box::new([Designator::Field(name)]));
        }
        let mut designators = Vec::new();
        self.designators(&mut designators)?;
        // GNU C once wrote `[1] value`.
        let needs_equal =
            !matches!(designators[..], [] | [Designator::Index(_) | Designator::Range(..)]);
        if needs_equal || (!designators.is_empty() && self.is(Punct::Equal)) {
            self.expect(Punct::Equal)?;
        }
        Ok(designators.into())
    }

    /// designator: '.' identifier | '[' constant-expression ('...' constant-expression)? ']'
    pub(super) fn designators(&mut self, list: &mut Vec<Designator>) -> Parsed<()> {
        loop {
            if self.eat(Punct::Dot) {
                list.push(Designator::Field(self.expect_name()?));
            } else if self.is(Punct::OpenBracket) {
                let open = self.take().span();
                let first = self.conditional()?;
                let last = self.eat(Punct::Ellipsis).then(|| self.conditional()).transpose()?;
                self.expect_close(Punct::CloseBracket, open)?;
                list.push(
                    last.map_or(Designator::Index(first), |last| Designator::Range(first, last)),
                );
            } else {
                return Ok(());
            }
        }
    }
}
