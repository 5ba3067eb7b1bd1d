//! Casts (C17 6.5.4), vector literals (OpenCL C 6.3.6) and reinterpretation (6.4.4).

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, BinaryOp, Recast};

use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Conversion, ExprId, ExprKind};
use crate::types::{AddressSpace, Opaque, QualType, RecordKind, Type, TypeId, VectorFlavor};

impl Checker<'_> {
    pub(super) fn cast(
        &mut self,
        name: &ast::TypeName,
        operand: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let to = match self.type_name(name) {
            Ok(to) => self.types().without_atomic(to.id),
            Err(reported) => return self.expr(operand).and(Err(reported)),
        };
        self.check_half(to, "a cast to `half`", span);
        let result = match self.ast.exprs[operand].kind {
            _ if self.types().is_void(to) => {
                let operand = self.discarded(operand)?;
                self.converted(Conversion::Discard, operand, to)
            }
            ast::ExprKind::Parenthesized(inner)
                if self.dialect.is_opencl() && self.types().vector(to).is_some() =>
            {
                self.vector_literal(inner, to, span)?
            }
            _ => {
                let value = self.value(operand)?;
                self.cast_value(value, to, span)?
            }
        };
        self.unit.exprs[result].span = span;
        Ok(result)
    }

    fn vector_literal(&mut self, mut list: ast::ExprId, to: TypeId, span: Span) -> Checked<ExprId> {
        let mut operands = Vec::new();
        while let ast::ExprKind::Binary(op, rest, last) = self.ast.exprs[list].kind
            && op.node == BinaryOp::Comma
        {
            operands.push(last);
            list = rest;
        }
        operands.push(list);
        match check_all(operands.into_iter().rev().map(|operand| self.value(operand)))?[..] {
            [only] if self.types().is_arithmetic(self.type_of(only)) => Ok(self.splat(only, to)),
            [only] => self.cast_value(only, to, span),
            ref parts => self.vector_from_parts(parts, to, span),
        }
    }

    /// Always a new node, so that the result is no place and has the type as it was written.
    fn cast_value(&mut self, value: ExprId, to: TypeId, span: Span) -> Checked<ExprId> {
        let (types, from) = (self.types(), self.type_of(value));
        let conversion = match (types.kind(to), types.kind(from)) {
            (Type::Opaque(Opaque::Event | Opaque::NullPointer) | Type::Pointer(_), _)
                if self.is_null_constant(value) =>
            {
                return Ok(self.zero_after(value, to));
            }
            (_, Type::Opaque(Opaque::NullPointer)) if types.is_bool(to) => {
                return Ok(self.truth(value));
            }
            (Type::Opaque(Opaque::Block(_)), Type::Opaque(Opaque::Block(_))) => Conversion::Relabel,
            (Type::Opaque(_) | Type::Array(..) | Type::Function(_), _) => {
                return self.invalid_cast(from, to, span);
            }
            _ if types.same(from, to) => Conversion::Relabel,
            _ if self.meet_as_complex(from, to) => return Ok(self.complex_conversion(value, to)),
            _ if types.is_arithmetic(to) && types.is_arithmetic(from) => Conversion::Numeric,
            (Type::Vector(vector), _)
                if vector.flavor == VectorFlavor::OpenCl && types.is_arithmetic(from) =>
            {
                return Ok(self.splat_for_assignment(value, to));
            }
            (Type::Vector(_), _) | (_, Type::Vector(_)) if self.casts_by_bits(from, to) => {
                Conversion::Reinterpret
            }
            (&Type::Pointer(target), &Type::Pointer(source)) => {
                self.pointer_cast(source, target, span)?
            }
            (Type::Pointer(_), _) if types.is_integer(from) => Conversion::IntegerToPointer,
            (_, Type::Pointer(_)) if types.is_bool(to) => Conversion::PointerToBool,
            (_, Type::Pointer(_)) if types.is_integer(to) => Conversion::PointerToInteger,
            _ if let Some(member) = self.union_member_of_type(to, from) => {
                return Ok(self.union_of(member, value, to, span));
            }
            _ => return self.invalid_cast(from, to, span),
        };
        Ok(self.converted(conversion, value, to))
    }

    /// Between a vector and a vector or integer of its size. OpenCL's own vectors are no target.
    fn casts_by_bits(&self, from: TypeId, to: TypeId) -> bool {
        let types = self.types();
        let is_bits =
            |ty| types.vector(ty).is_some() || (types.is_integer(ty) && !types.is_bool(ty));
        let is_opencl_vector =
            |ty| types.vector(ty).is_some_and(|vector| vector.flavor == VectorFlavor::OpenCl);
        let is_allowed = match (is_opencl_vector(to), types.vector(to).is_some()) {
            (true, _) => !self.dialect.is_opencl(),
            (false, to_vector) => to_vector || !is_opencl_vector(from),
        };
        is_allowed
            && is_bits(from)
            && is_bits(to)
            && self.types().packed_size(from) == self.types().packed_size(to)
    }

    fn pointer_cast(&mut self, from: QualType, to: QualType, span: Span) -> Checked<Conversion> {
        let is_resource = |space| space == AddressSpace::BUFFER_RESOURCE;
        if is_resource(from.space)
            && to.space == AddressSpace::FAT_POINTER
            && !self.dialect.is_opencl()
        {
            return Ok(Conversion::Pointer);
        }
        self.check_fat_conversion(from.space, to.space, span)?;
        let is_named = |space| space != AddressSpace::Unnamed;
        let is_refused = is_resource(from.space) != is_resource(to.space)
            || (self.dialect.is_opencl()
                && is_named(from.space)
                && is_named(to.space)
                && !from.space.overlaps(to.space));
        if is_refused {
            return self
                .fail(span, messages::CastChangesAddressSpace { from: from.space, to: to.space });
        }
        Ok(Conversion::Pointer)
    }

    /// GNU C casts a value to a union that has a member of its type.
    fn union_member_of_type(&self, union: TypeId, ty: TypeId) -> Option<u64> {
        let union = self.types().record(union).filter(|record| record.kind == RecordKind::Union)?;
        union
            .fields()
            .iter()
            .position(|field| self.types().same(field.ty.id, ty))
            .map(|position| position as u64)
    }

    fn invalid_cast<T>(&mut self, from: TypeId, to: TypeId, span: Span) -> Checked<T> {
        let advice = self.conversion_advice(from, to);
        let report = self.report_misuse(
            span,
            messages::InvalidCast { from: self.show(from), to: self.show(to) },
            &[from, to],
        );
        if let Some(advice) = advice {
            report.help(advice);
        }
        Err(report.reported())
    }

    pub(super) fn recast(
        &mut self,
        recast: Recast,
        operand: ast::ExprId,
        name: &ast::TypeName,
        span: Span,
    ) -> Checked<ExprId> {
        let (value, to) = (self.value(operand), self.type_name(name));
        let (value, to) = (value?, to?.id);
        let from = self.type_of(value);
        let lanes = |ty| self.types().vector(ty).map(|vector| vector.lanes);
        let conversion = match recast {
            Recast::AsType | Recast::BitCast => {
                self.check_reinterpretation(from, to, span)?;
                Conversion::Reinterpret
            }
            Recast::ConvertVector if lanes(from).is_some() && lanes(from) == lanes(to) => {
                Conversion::Numeric
            }
            Recast::ConvertVector => {
                let message = messages::LanesDiffer { from: self.show(from), to: self.show(to) };
                return self.misuse(span, message, &[from, to]);
            }
        };
        Ok(self.add(ExprKind::Convert(conversion, value), to, span))
    }

    fn check_reinterpretation(&mut self, from: TypeId, to: TypeId, span: Span) -> Checked<()> {
        let from_size = self.complete(from, "reinterpretation", span)?.size;
        let to_size = self.complete(to, "reinterpretation", span)?.size;
        if from_size != to_size {
            let (from, to) = (self.show(from), self.show(to));
            return self.fail(span, messages::SizesDiffer { from, from_size, to, to_size });
        }
        if self.types().array(to).is_some() || self.types().is_atomic(to) {
            return self.invalid_cast(from, to, span);
        }
        Ok(())
    }
}
