//! Parameters that an identifier list names and later declarations describe (C17 6.9.1p6).

use amdcc_syntax::ast::{self, Name};

use crate::check::expr::Purpose;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{ExprKind, Storage, Variable, VariableId};
use crate::types::TypeId;

impl Checker<'_> {
    pub(super) fn old_style_parameters(
        &mut self,
        function: Name,
        names: &[Name],
        declarations: &[ast::Declaration],
    ) -> Checked<Vec<VariableId>> {
        self.report(function.span, messages::OldStyleDefinition);
        for declaration in declarations {
            let specified = self.specifiers(&declaration.specifiers);
            for ast::InitDeclarator { declarator, .. } in &declaration.declarators {
                let _ = self.declare_parameter(&specified, declarator, declaration.specifiers.span);
                if let Some(stray) =
                    declarator.name.filter(|own| names.iter().all(|name| name.symbol != own.symbol))
                {
                    self.report(
                        stray.span,
                        messages::NotAParameter { name: self.name(stray.symbol) },
                    );
                }
            }
        }
        let prototype = match self.scopes.linked.get(&function.symbol) {
            Some(&Binding::Function(id)) => {
                self.types().signature(self.unit.functions[id].ty).cloned()
            }
            _ => None,
        };
        check_all(names.iter().enumerate().map(|(index, &name)| {
            let variable = self.listed_parameter(name)?;
            self.as_passed(
                variable,
                prototype.as_ref().and_then(|signature| signature.parameters.get(index).copied()),
            )
        }))
    }

    fn listed_parameter(&mut self, name: Name) -> Checked<VariableId> {
        match self.scopes.ordinary.find_in_innermost(name.symbol).map(|entry| entry.meaning) {
            Some(Binding::Variable(id)) => Ok(id),
            Some(Binding::Invalid(reported)) => Err(reported),
            _ => {
                self.report_implicit_int(name.span);
                let id = self.add_variable(
                    Some(name.symbol),
                    TypeId::INT.into(),
                    name.span,
                    Storage::Parameter,
                );
                self.bind(name, Ok(Binding::Variable(id)));
                Ok(id)
            }
        }
    }

    /// Callers promote the argument, unless a prototype has its very type. The promoted value then
    /// arrives in a parameter of its own, from which the declared one is set on entry.
    fn as_passed(
        &mut self,
        declared: VariableId,
        prototyped: Option<TypeId>,
    ) -> Checked<VariableId> {
        let Variable { ty, span, .. } = self.unit.variables[declared];
        let target = self.place(ExprKind::Variable(declared), ty, span);
        let value = self.value_of(target)?;
        let promoted = self.promoted_argument(value);
        let passed = self.type_of(promoted);
        if self.types().same(passed, ty.id)
            || prototyped.is_some_and(|own| self.types().same(own, ty.id))
        {
            return Ok(declared);
        }
        self.unit.variables[declared].storage = Storage::Automatic;
        let parameter = self.add_variable(None, passed.into(), span, Storage::Parameter);
        let arrived = self.place(ExprKind::Variable(parameter), passed.into(), span);
        let arrived = self.value_of(arrived)?;
        let value = self.convert(arrived, ty.id, Purpose::Initialization)?;
        let assignment = self.add(ExprKind::Assign { target, value }, ty.id, span);
        self.implied_assignments.push(assignment);
        Ok(parameter)
    }
}
