//! The parameters of a prototype (C17 6.7.6.3).

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Derivation};

use super::specifiers::Specified;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Storage, VariableId};
use crate::types::{AddressSpace, Opaque, QualType, Type};

impl Checker<'_> {
    /// Declares the parameters in the current scope.
    pub(super) fn parameters(&mut self, parameters: &ast::Parameters) -> Checked<Vec<VariableId>> {
        check_all(parameters.list.iter().map(|parameter| {
            self.storage_class(&parameter.specifiers);
            let specified = self.specifiers(&parameter.specifiers);
            self.declare_parameter(&specified, &parameter.declarator, parameter.specifiers.span)
        }))
    }

    pub(super) fn declare_parameter(
        &mut self,
        specified: &Specified,
        declarator: &ast::Declarator,
        start: Span,
    ) -> Checked<VariableId> {
        let variable =
            self.parameter(specified, declarator, declarator.name.map_or(start, |name| name.span));
        if let Some(name) = declarator.name {
            self.bind(name, variable.map(Binding::Variable));
        }
        variable
    }

    fn parameter(
        &mut self,
        specified: &Specified,
        declarator: &ast::Declarator,
        span: Span,
    ) -> Checked<VariableId> {
        let (written, attributes) = self.derive(specified, declarator)?;
        let ty = self.adjusted_parameter(written, declarator, span)?;
        if self.types().is_void(ty.id) {
            return self.fail(span, messages::VoidParameter);
        }
        if !matches!(ty.space, AddressSpace::Unnamed | AddressSpace::Private) {
            return self.fail(span, messages::ParameterInSpace { space: ty.space });
        }
        self.refuse_alignas(&attributes, "a parameter");
        self.check_half(ty.id, "a `half` parameter", span);
        if let Some(name) = declarator.name {
            self.require_new_name(name)?;
        }
        let name = declarator.name.map(|name| name.symbol);
        let variable = self.add_variable(
            name,
            ty.in_space(self.dialect.automatic_space()),
            span,
            Storage::Parameter,
        );
        self.unit.variables[variable].align = attributes.align;
        self.unit.variables[variable].value_align = self.value_alignment(ty.id, &attributes);
        Ok(variable)
    }

    /// An array or function parameter is a pointer (C17 6.7.6.3p7).
    fn adjusted_parameter(
        &mut self,
        ty: QualType,
        declarator: &ast::Declarator,
        span: Span,
    ) -> Checked<QualType> {
        match *self.types().kind(ty.id) {
            Type::Array(element, _) => {
                // As in clang, an array parameter is private even where a pointer would be generic.
                let space = if ty.space == AddressSpace::Unnamed {
                    self.dialect.automatic_space()
                } else {
                    ty.space
                };
                let pointer =
                    self.unit.types.pointer_to(ty.with_type(element).in_space(space)).into();
                match declarator.derivations.first().map(|first| &first.node) {
                    Some(Derivation::Array { qualifiers, .. }) => {
                        self.qualified(pointer, qualifiers, span)
                    }
                    _ => Ok(pointer),
                }
            }
            Type::Function(_) => self.declared_pointer(ty, span).map(QualType::from),
            Type::Opaque(Opaque::Block(_)) => self.fail(
                span,
                messages::HandleInDerivedType { ty: self.show(ty.id), place: "a parameter" },
            ),
            _ => Ok(ty),
        }
    }
}
