//! The arguments of attributes.

use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, ExprKind, TypeOrExpr};

use crate::check::report::counted;
use crate::check::{Checked, Checker, messages};

impl Checker<'_> {
    pub(super) fn string_argument(&mut self, attribute: &ast::Attribute) -> Checked<Symbol> {
        self.string_in(attribute, &attribute.arguments)
    }

    pub(super) fn string_in(
        &mut self,
        attribute: &ast::Attribute,
        arguments: &[TypeOrExpr],
    ) -> Checked<Symbol> {
        match *arguments {
            [TypeOrExpr::Expr(expr)]
                if let ExprKind::String(tokens) = &self.ast.clone().exprs[expr].kind =>
            {
                self.interned_text(tokens)
            }
            _ => self.bad_argument(attribute, "a string"),
        }
    }

    pub(in crate::check) fn integer_argument(
        &mut self,
        attribute: &ast::Attribute,
    ) -> Checked<u32> {
        Ok(self.integer_arguments(attribute, 1, 1)?[0])
    }

    pub(super) fn integer_arguments(
        &mut self,
        attribute: &ast::Attribute,
        min: usize,
        max: usize,
    ) -> Checked<Vec<u32>> {
        if !(min..=max).contains(&attribute.arguments.len()) {
            let most = counted(max as u64, "argument");
            return self.bad_argument(
                attribute,
                &if min == max { most } else { format!("{min} to {most}") },
            );
        }
        let values = attribute.arguments.iter().map(|argument| {
            let &TypeOrExpr::Expr(expr) = argument else {
                return self.bad_argument(attribute, "an integer");
            };
            let value = self.folded_integer(expr, "an attribute's argument")?;
            u32::try_from(value)
                .or_else(|_| self.bad_argument(attribute, "a value from 0 to 4294967295"))
        });
        values.collect()
    }

    pub(in crate::check) fn bad_argument<T>(
        &mut self,
        attribute: &ast::Attribute,
        expected: &str,
    ) -> Checked<T> {
        let name = attribute.word(&self.unit.names).to_owned();
        self.fail(
            attribute.name.span,
            messages::AttributeArgument { name, expected: expected.to_owned() },
        )
    }
}
