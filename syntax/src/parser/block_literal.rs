//! Block literals (OpenCL C 6.14.2). They are read in C too, where Sema refuses them.

use super::declarator::Naming;
use super::specifiers::Context;
use super::{Parsed, Parser};
use crate::ast::{BlockLiteral, ExprKind};
use crate::{Punct, TokenKind};

impl Parser<'_> {
    /// Before anything else, a `^` is more likely an operator that has lost its first operand.
    pub(super) fn starts_block_literal(&self) -> bool {
        let next = self.ahead(1);
        self.is(Punct::Caret)
            && (matches!(next.kind, TokenKind::Punct(Punct::OpenBrace | Punct::OpenParen))
                || self.starts_specifiers(next))
    }

    /// block-literal: '^' specifier-qualifier-list? abstract-declarator? compound-statement
    pub(super) fn block_literal(&mut self) -> Parsed<ExprKind> {
        self.take();
        let mut attributes = Vec::new();
        self.attributes(&mut attributes)?;
        let has_result = self.starts_specifiers(self.token());
        let specifiers = has_result.then(|| self.specifiers(Context::TypeName)).transpose()?;
        let mut declarator = self.whole_declarator(Naming::Abstract)?;
        declarator.attributes.append(&mut attributes);
        let body = self.scoped(|parser| {
            if let Some(parameters) = declarator.parameters() {
                parser.declare_parameters(parameters);
            }
            parser.block()
        })?;
        Ok(ExprKind::BlockLiteral(Box::new(BlockLiteral { specifiers, declarator, body })))
    }
}
