//! Expressions that choose at compile time: `_Generic` (C17 6.5.1.1) and its GNU forerunners.
//!
//! Every choice is checked, but only the chosen one enters the tree.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Association, TypeOrExpr};

use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::ExprId;
use crate::types::{QualType, TypeId};

struct Choice {
    /// `None` for the default.
    ty: Option<QualType>,
    span: Span,
    value: ExprId,
}

impl Checker<'_> {
    pub(super) fn generic_selection(
        &mut self,
        subject: &TypeOrExpr,
        associations: &[Association],
        span: Span,
    ) -> Checked<ExprId> {
        let subject = match *subject {
            TypeOrExpr::Type(ref name) => self.type_name(name),
            TypeOrExpr::Expr(expr) => self.value(expr).map(|value| self.type_of(value).into()),
        };
        let choices = check_all(associations.iter().map(|association| {
            let ty = association.ty.as_ref().map(|name| self.type_name(name)).transpose()?;
            Ok(Choice { ty, span: association.span, value: self.expr(association.value)? })
        }));
        let (subject, choices) = (subject?, choices?);
        for (position, choice) in choices.iter().enumerate() {
            if let Some(earlier) =
                choices[..position].iter().find(|earlier| self.selects(earlier.ty, choice.ty))
            {
                return self.fail_with_note(
                    choice.span,
                    messages::RepeatedAssociation,
                    earlier.span,
                    "this is the first",
                );
            }
        }
        let chosen = [Some(subject), None]
            .into_iter()
            .find_map(|ty| choices.iter().find(|choice| self.selects(choice.ty, ty)));
        match chosen {
            Some(choice) => Ok(choice.value),
            None => self.fail(span, messages::NoAssociation { ty: self.show(subject) }),
        }
    }

    fn selects(&self, a: Option<QualType>, b: Option<QualType>) -> bool {
        a.zip(b).map_or(a == b, |(a, b)| self.types().compatible_qualified(a, b))
    }

    pub(super) fn choose_expr(
        &mut self,
        condition: ast::ExprId,
        then: ast::ExprId,
        otherwise: ast::ExprId,
    ) -> Checked<ExprId> {
        let condition = self.folded_integer(condition, "the condition of `__builtin_choose_expr`");
        let (then, otherwise) = (self.expr(then), self.expr(otherwise));
        let (then, otherwise) = (then?, otherwise?);
        Ok(if condition? != 0 { then } else { otherwise })
    }

    pub(super) fn types_compatible(
        &mut self,
        a: &ast::TypeName,
        b: &ast::TypeName,
        span: Span,
    ) -> Checked<ExprId> {
        let (a, b) = (self.type_name(a), self.type_name(b));
        let answer = self.types().compatible(a?.id, b?.id);
        Ok(self.integer(answer.into(), TypeId::INT, span))
    }
}
