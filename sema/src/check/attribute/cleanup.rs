//! `__attribute__((cleanup(f)))`, which calls `f(&variable)` when the variable goes out of scope.

use amdcc_syntax::ast::Name;

use crate::check::call::Call;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprKind, Variable, VariableId};

impl Checker<'_> {
    pub(in crate::check) fn add_cleanup(&mut self, id: VariableId, name: Name) -> Checked<()> {
        let Variable { ty, span, .. } = self.unit.variables[id];
        if self.unit.variables[id].static_storage().is_some() {
            self.report(name.span, messages::CleanupIgnored);
            return Ok(());
        }
        let function = match self.scopes.ordinary.find(name.symbol).map(|entry| entry.meaning) {
            Some(Binding::Function(function)) => function,
            Some(Binding::Invalid(reported)) => return Err(reported),
            _ => {
                return self.fail(
                    name.span,
                    messages::AttributeArgument {
                        name: "cleanup".into(),
                        expected: "a function's name".into(),
                    },
                );
            }
        };
        self.watch.uses.variable(id);
        let (place, pointer) =
            (self.place(ExprKind::Variable(id), ty, span), self.unit.types.pointer_to(ty));
        let arguments = &[self.add(ExprKind::AddressOf(place), pointer, span)];
        self.unit.variables[id].cleanup =
            Some(self.direct_call(function, Call { name, arguments, span: name.span })?);
        self.enter_guarded_scope(span);
        Ok(())
    }
}
