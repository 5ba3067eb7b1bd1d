//! Pointers, arrays and functions derived from a base type (C17 6.7.6).

use amdcc_builtins::Extension;
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, ArrayLength, Derivation, Spanned};

use super::specifiers::Specified;
use crate::check::attribute::Attributes;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprId, ExprKind, Storage, VariableId};
use crate::types::{
    AddressSpace, Arity, Extent, Layout, Length, Opaque, QualType, Signature, Type, TypeId,
};

impl Checker<'_> {
    /// The declared type, and the attributes of the specifiers and the declarator together.
    pub(super) fn derive(
        &mut self,
        specified: &Specified,
        declarator: &ast::Declarator,
    ) -> Checked<(QualType, Attributes)> {
        let mut attributes = self.attributes_of(specified, declarator);
        declarator.error.map_or(Ok(()), Err)?;
        let ty = self.apply_derivations(specified.ty?, &declarator.derivations)?;
        let derived = declarator.derivations.first().map(|it| it.span);
        if !self.types().extent(ty.id).is_within_limit()
            && let Some(span) = declarator.name.map(|name| name.span).or(derived)
        {
            let Extent { parts, depth } = Extent::LIMIT;
            return self.fail(span, messages::TypeTooComplex { parts, depth });
        }
        self.check_positions(&mut attributes, ty.id);
        Ok((self.with_type_attributes(ty, &declarator.attributes)?, attributes))
    }

    pub(super) fn attributes_of(
        &mut self,
        specified: &Specified,
        declarator: &ast::Declarator,
    ) -> Attributes {
        let mut attributes = specified.attributes.clone();
        for derivation in &declarator.derivations {
            if let Derivation::Pointer(_, after_star) | Derivation::Block(_, after_star) =
                &derivation.node
            {
                self.read_attributes(after_star, &mut attributes);
            }
        }
        self.read_attributes(&declarator.attributes, &mut attributes);
        attributes
    }

    pub(super) fn apply_derivations(
        &mut self,
        base: QualType,
        derivations: &[Spanned<Derivation>],
    ) -> Checked<QualType> {
        derivations.iter().rev().try_fold(base, |ty, &Spanned { ref node, span }| match node {
            Derivation::Pointer(qualifiers, attributes) => {
                let pointer = self.declared_pointer(ty, span)?;
                let pointer = self.qualified(pointer.into(), qualifiers, span)?;
                self.with_type_attributes(pointer, attributes)
            }
            Derivation::Block(qualifiers, _) => {
                let block = self.declared_block(ty.id, span)?;
                self.qualified(block.into(), qualifiers, span)
            }
            Derivation::Array { length, .. } => {
                let length = self.array_length(*length, span)?;
                Ok(ty.with_type(self.array_of(ty.id, length, span)?))
            }
            Derivation::Function(parameters) => {
                // A prototype's array lengths are never evaluated.
                let was_in_prototype = std::mem::replace(&mut self.is_in_prototype, true);
                let variables =
                    self.without_implied(|it| it.scoped(|it| it.parameters(parameters)));
                self.is_in_prototype = was_in_prototype;
                self.function_type(ty, &variables?, parameters.arity, span).map(QualType::from)
            }
        })
    }

    pub(super) fn declared_pointer(&mut self, pointee: QualType, span: Span) -> Checked<TypeId> {
        match self.types().kind(pointee.id) {
            Type::Function(_) => {
                self.require_extension(
                    Extension::ClClangFunctionPointers,
                    "pointers to functions",
                    span,
                )?;
                Ok(self.unit.types.pointer_to(pointee))
            }
            Type::Opaque(opaque) if opaque.is_confined() => self.fail(
                span,
                messages::HandleInDerivedType { ty: self.show(pointee.id), place: "pointed to" },
            ),
            _ if pointee.space == AddressSpace::Unnamed => {
                Ok(self.unit.types.pointer_to(pointee.in_space(self.dialect.pointee_space())))
            }
            _ => Ok(self.unit.types.pointer_to(pointee)),
        }
    }

    pub(in crate::check) fn array_of(
        &mut self,
        element: TypeId,
        length: Length,
        span: Span,
    ) -> Checked<TypeId> {
        if self.types().opaque(element).is_some_and(Opaque::is_confined) {
            return self.fail(
                span,
                messages::HandleInDerivedType { ty: self.show(element), place: "in an array" },
            );
        }
        if !self.types().is_variable_array(element) {
            let layout = self.complete(element, "an array's element", span)?;
            if !layout.size.is_multiple_of(layout.align.bytes().into()) {
                return self.fail(span, messages::OveralignedElement { ty: self.show(element) });
            }
            if let Length::Fixed(count) = length
                && count.saturating_mul(layout.size) > Layout::MAX_SIZE
            {
                return self.fail(span, messages::TypeTooLarge);
            }
        }
        Ok(self.unit.types.intern(Type::Array(element, length)))
    }

    fn array_length(&mut self, length: ArrayLength, span: Span) -> Checked<Length> {
        let length = match length {
            ArrayLength::Unknown => return Ok(Length::Unknown),
            ArrayLength::Unspecified if self.is_in_prototype && !self.dialect.is_opencl() => {
                let unknown = self.integer(0, TypeId::SIZE, span);
                return Ok(Length::Variable(self.run_time_length(unknown)));
            }
            ArrayLength::Unspecified => return self.fail(span, messages::StarLength),
            ArrayLength::Expr(length) => self.integer_value(length, "an array's length")?,
        };
        let span = self.span_of(length);

        // Clang folds what it can, so that `const int n = 4; int a[n] = {0};` is valid.
        match self.unit.evaluate_integer(length).map(u64::try_from) {
            Some(Ok(count)) => Ok(Length::Fixed(count)),
            Some(Err(_)) => self.fail(span, messages::NegativeArrayLength),
            None if self.dialect.is_opencl() => self.fail(span, messages::VariableLengthInOpenCl),
            None if self.at_file_scope() => {
                self.fail(span, messages::VariableLength { place: "at file scope" })
            }
            None => Ok(Length::Variable(self.run_time_length(length))),
        }
    }

    fn run_time_length(&mut self, length: ExprId) -> VariableId {
        let span = self.span_of(length);
        let variable = self.add_variable(None, TypeId::SIZE.into(), span, Storage::Automatic);
        let target = self.place(ExprKind::Variable(variable), TypeId::SIZE.into(), span);
        let value = self.numeric(length, TypeId::SIZE);
        let assignment = self.add(ExprKind::Assign { target, value }, TypeId::SIZE, span);
        self.implied_assignments.push(assignment);
        variable
    }

    pub(in crate::check) fn function_type(
        &mut self,
        result: QualType,
        parameters: &[VariableId],
        arity: Arity,
        span: Span,
    ) -> Checked<TypeId> {
        let is_returnable = match self.types().kind(result.id) {
            Type::Array(..) | Type::Function(_) => false,
            Type::Opaque(opaque) if opaque.is_confined() => false,
            _ => !self.dialect.is_opencl() || result.space == AddressSpace::Unnamed,
        };
        if !is_returnable {
            return self.fail(span, messages::InvalidResult { ty: self.show(result) });
        }
        if self.types().is_variably_modified(result.id) {
            return self.fail(span, messages::VariableLength { place: "in the type of a result" });
        }
        self.check_half(result.id, "a `half` result", span);
        let parameters: Box<[_]> =
            parameters.iter().map(|&id| self.unit.variables[id].ty.id).collect();
        let is_atomic_record = |&ty: &TypeId| match *self.types().kind(ty) {
            Type::Atomic(value) => self.types().record(value).is_some(),
            _ => false,
        };
        if parameters.iter().chain([&result.id]).any(is_atomic_record) {
            return self.fail(
                span,
                messages::Unsupported { what: "an atomic struct as a parameter or result".into() },
            );
        }
        Ok(self.unit.types.intern(Type::Function(Signature {
            result: result.id,
            parameters,
            arity,
        })))
    }

    /// The layout of a type that `what` needs to be complete.
    pub(in crate::check) fn complete(
        &mut self,
        ty: TypeId,
        what: &'static str,
        span: Span,
    ) -> Checked<Layout> {
        let record = self.types().record(self.types().innermost(ty));
        if let Some(reported) = record.and_then(|record| record.error) {
            return Err(reported);
        }
        let declared_at = record.filter(|record| record.body.is_none()).map(|record| record.span);
        self.types().layout(ty).ok_or_else(|| {
            let report = self.report(span, messages::IncompleteType { what, ty: self.show(ty) });
            if let Some(declared_at) = declared_at {
                report.note(declared_at, "it is declared here, but not defined");
            }
            report.reported()
        })
    }
}
