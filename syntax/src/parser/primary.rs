//! Primary expressions (C17 6.5.1), and the builtin operators that take a type.

use super::{Parsed, Parser};
use crate::ast::{Association, Designator, ExprId, ExprKind, Recast, TypeName};
use crate::{Keyword, Punct, TokenKind};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Parsed<ExprId> {
        let token = self.token();
        let kind = match token.kind {
            TokenKind::Identifier if !self.names.kind(token.text).is_type() => {
                ExprKind::Name(self.take().text)
            }
            TokenKind::Number => ExprKind::Number(self.take().text),
            TokenKind::Character => ExprKind::Character(self.take().text),
            TokenKind::String => ExprKind::String(self.expect_string()?),
            TokenKind::Punct(Punct::OpenParen) => {
                self.parenthesized(|parser| match parser.is(Punct::OpenBrace) {
                    true => Ok(ExprKind::Statements(Box::new(parser.block()?))),
                    false => parser.expression().map(ExprKind::Parenthesized),
                })?
            }
            _ if self.starts_block_literal() => self.block_literal()?,
            _ if self.eat(Keyword::True) => ExprKind::Bool(true),
            _ if self.eat(Keyword::False) => ExprKind::Bool(false),
            _ if self.eat(Keyword::Nullptr) => ExprKind::Nullptr,
            _ if self.eat(Keyword::FunctionName) => ExprKind::FunctionName,
            _ if self.eat(Keyword::GenericSelection) => {
                self.parenthesized(Self::generic_selection)?
            }
            _ if self.eat(Keyword::AsType) => {
                self.parenthesized(|parser| parser.recast(Recast::AsType))?
            }
            _ if self.eat(Keyword::ConvertVector) => {
                self.parenthesized(|parser| parser.recast(Recast::ConvertVector))?
            }
            _ if self.eat(Keyword::BitCast) => self.parenthesized(Self::bit_cast)?,
            _ if self.eat(Keyword::ChooseExpr) => self.parenthesized(Self::choose_expr)?,
            _ if self.eat(Keyword::Offsetof) => self.parenthesized(Self::offsetof)?,
            _ if self.eat(Keyword::TypesCompatible) => {
                self.parenthesized(Self::types_compatible)?
            }
            _ if self.eat(Keyword::VaArg) => self.parenthesized(Self::va_arg)?,
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.finish_expr(kind, token.span()))
    }

    /// (assignment-expression | type-name) (',' (type-name | 'default') ':' assignment-expression)+
    fn generic_selection(&mut self) -> Parsed<ExprKind> {
        let subject = self.type_or_expr(Self::assignment)?;
        self.expect(Punct::Comma)?;
        let associations = self.separated(|parser| {
            let start = parser.span();
            let ty = (!parser.eat(Keyword::Default)).then(|| parser.type_name()).transpose()?;
            let span = parser.since(start);
            parser.expect(Punct::Colon)?;
            Ok(Association { ty, span, value: parser.assignment()? })
        })?;
        Ok(ExprKind::GenericSelection(subject, associations.into()))
    }

    fn recast(&mut self, recast: Recast) -> Parsed<ExprKind> {
        Ok(ExprKind::Recast(recast, self.assignment()?, self.next_type()?))
    }

    fn bit_cast(&mut self) -> Parsed<ExprKind> {
        let ty = Box::new(self.type_name()?);
        Ok(ExprKind::Recast(Recast::BitCast, self.next_argument()?, ty))
    }

    fn choose_expr(&mut self) -> Parsed<ExprKind> {
        let condition = self.assignment()?;
        Ok(ExprKind::ChooseExpr {
            condition,
            then: self.next_argument()?,
            otherwise: self.next_argument()?,
        })
    }

    /// type-name ',' identifier designator*
    fn offsetof(&mut self) -> Parsed<ExprKind> {
        let ty = Box::new(self.type_name()?);
        self.expect(Punct::Comma)?;
        let mut path = vec![Designator::Field(self.expect_name()?)];
        self.designators(&mut path)?;
        Ok(ExprKind::Offsetof(ty, path.into()))
    }

    fn types_compatible(&mut self) -> Parsed<ExprKind> {
        Ok(ExprKind::TypesCompatible(Box::new(self.type_name()?), self.next_type()?))
    }

    fn va_arg(&mut self) -> Parsed<ExprKind> {
        Ok(ExprKind::VaArg(self.assignment()?, self.next_type()?))
    }

    fn next_argument(&mut self) -> Parsed<ExprId> {
        self.expect(Punct::Comma)?;
        self.assignment()
    }

    fn next_type(&mut self) -> Parsed<Box<TypeName>> {
        self.expect(Punct::Comma)?;
        self.type_name().map(Box::new)
    }
}
