//! The builtins behind `<stdarg.h>` (C17 7.16).

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use crate::check::predeclared::VA_LIST;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Category, ExprId, ExprKind};

impl Checker<'_> {
    pub(in crate::check) fn va_arg(
        &mut self,
        list: ast::ExprId,
        name: &ast::TypeName,
        span: Span,
    ) -> Checked<ExprId> {
        let (list, ty) =
            (self.expr(list).and_then(|list| self.va_list(list)), self.type_name(name));
        let (list, ty) = (list?, ty?.id);
        self.complete(ty, "`va_arg`", name.span)?;
        if self.types().array(ty).is_some() {
            return self.fail(name.span, messages::InvalidResult { ty: self.show(ty) });
        }
        Ok(self.add(ExprKind::VaArg(list), self.types().without_atomic(ty), span))
    }

    pub(super) fn va_list(&mut self, operand: ExprId) -> Checked<ExprId> {
        let is_list = self
            .built_in_typedef(VA_LIST)
            .is_some_and(|list| self.types().same(list, self.type_of(operand)));
        if is_list && self.unit.exprs[operand].category == Category::Place {
            Ok(operand)
        } else {
            self.wrong_operand(operand, "a `va_list` variable")
        }
    }
}
