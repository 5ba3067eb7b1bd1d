//! String literals that initialize arrays (C17 6.7.9p14).

use crate::check::{Checker, messages};
use crate::tree::{ExprId, ExprKind};
use crate::types::{IntKind, Length, Type, TypeId};
use amdcc_syntax::ast::{self, Initializer, InitializerList};

impl Checker<'_> {
    pub(super) fn is_string_for(&self, element: TypeId, expr: ExprId) -> bool {
        let types = self.types();
        let ExprKind::String(_) = self.unit.exprs[expr].kind else { return false };
        let unit = types.innermost(self.type_of(expr));
        let is_character = matches!(
            types.int_kind(element),
            Some(IntKind::Char | IntKind::SignedChar | IntKind::UnsignedChar)
        );
        types.compatible(element, unit) || (is_character && self.types().lane_size(unit) == 1)
    }

    pub(super) fn string_contents(
        &mut self,
        literal: ExprId,
        element: TypeId,
        length: Length,
    ) -> ExprId {
        let ExprKind::String(string) = self.unit.exprs[literal].kind else { return literal };
        let (units, span) = (self.unit.strings[string].units.len() as u64, self.span_of(literal));
        let length = if let Length::Fixed(length) = length { length } else { units + 1 };
        if units > length {
            self.report(span, messages::StringTooLong { units, length });
        }
        let ty = self.unit.types.intern(Type::Array(element, Length::Fixed(length)));
        self.add(ExprKind::String(string), ty, span)
    }

    pub(super) fn starts_with_string(&self, element: TypeId, list: &InitializerList) -> bool {
        let is_string = |mut expr: ast::ExprId| {
            while let ast::ExprKind::Parenthesized(inner) = self.ast.exprs[expr].kind {
                expr = inner;
            }
            matches!(self.ast.exprs[expr].kind, ast::ExprKind::String(_))
        };
        let Some(first) = list.entries.first() else { return false };
        self.types().is_integer(element)
            && first.designators.is_empty()
            && matches!(first.value, Initializer::Expr(expr) if is_string(expr))
    }
}
