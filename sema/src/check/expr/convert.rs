//! The conversions that operators apply to their operands (C17 6.3).

use amdcc_builtins::Extension;
use amdcc_syntax::ast;

use crate::check::{Checked, Checker, messages};
use crate::tree::{Category, Conversion, Expr, ExprId, ExprKind, Yields};
use crate::types::{BitField, FloatKind, IntKind, Opaque, Type, TypeId};

impl Checker<'_> {
    /// Reads a place, and lets an array or function decay (C17 6.3.2.1).
    pub(in crate::check) fn value_of(&mut self, id: ExprId) -> Checked<ExprId> {
        let Expr { ty, category, span, .. } = self.unit.exprs[id];
        let pointee = match *self.types().kind(ty.id) {
            Type::Array(element, _) if category == Category::Value => {
                ty.with_type(element).in_space(self.dialect.automatic_space())
            }
            Type::Array(element, _) => ty.with_type(element),
            Type::Function(_) => ty,
            _ if category == Category::Value => return Ok(id),
            Type::Void => return Ok(self.converted(Conversion::Discard, id, TypeId::VOID)),
            Type::Record(_) | Type::Enum(_) => {
                self.complete(ty.id, "a value", span)?;
                return Ok(self.converted(Conversion::Load, id, ty.id));
            }
            _ => {
                self.check_half(ty.id, "reading a `half`", span);
                return Ok(self.converted(
                    Conversion::Load,
                    id,
                    self.types().without_atomic(ty.id),
                ));
            }
        };
        let pointer = self.unit.types.pointer_to(pointee);
        Ok(self.converted(Conversion::Decay, id, pointer))
    }

    /// An expression whose value is not wanted. Only a volatile place is still read.
    pub(in crate::check) fn discarded(&mut self, id: ast::ExprId) -> Checked<ExprId> {
        let expr = self.expr(id)?;
        self.count_write(expr);
        if self.unit.exprs[expr].ty.is_volatile() { self.value_of(expr) } else { Ok(expr) }
    }

    /// From one arithmetic type to another.
    pub(in crate::check) fn numeric(&mut self, value: ExprId, to: TypeId) -> ExprId {
        match self.unit.exprs[value] {
            Expr { ty, .. } if self.types().same(ty.id, to) => value,
            // A comparison is a `bool` in the tree and an `int` in C; going back needs no test.
            Expr { kind: ExprKind::Convert(Conversion::Numeric, truth), .. }
                if self.types().is_bool(to) && self.types().is_bool(self.type_of(truth)) =>
            {
                truth
            }
            Expr { ty, .. } if self.meet_as_complex(ty.id, to) => {
                self.complex_conversion(value, to)
            }
            _ => self.converted(Conversion::Numeric, value, to),
        }
    }

    /// A zero or null pointer in place of `value`, whose side effects stay.
    pub(super) fn zero_after(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let zero = self.add(ExprKind::Zero, to, self.span_of(value));
        match self.unit.evaluate(value) {
            Some(_) => zero,
            None => self.add(ExprKind::Comma(value, zero), to, self.span_of(value)),
        }
    }

    /// Whether a value of this type can be compared with zero.
    pub(super) fn has_truth(&self, ty: TypeId) -> bool {
        self.types().is_scalar(ty) || self.types().is_complex(ty) || self.is_nullptr(ty)
    }

    pub(super) fn is_nullptr(&self, ty: TypeId) -> bool {
        self.types().opaque(ty) == Some(Opaque::NullPointer)
    }

    /// A scalar compared with zero.
    pub(super) fn truth(&mut self, value: ExprId) -> ExprId {
        match self.types().pointee(self.type_of(value)) {
            Some(_) => self.converted(Conversion::PointerToBool, value, TypeId::BOOL),
            None if self.is_nullptr(self.type_of(value)) => self.zero_after(value, TypeId::BOOL),
            None => self.numeric(value, TypeId::BOOL),
        }
    }

    pub(in crate::check) fn condition(&mut self, id: ast::ExprId) -> Checked<ExprId> {
        self.warn_of_condition(id);
        let value = self.value(id)?;
        self.as_condition(value)
    }

    pub(in crate::check) fn as_condition(&mut self, value: ExprId) -> Checked<ExprId> {
        let ty = self.type_of(value);
        if self.has_truth(ty) {
            return Ok(self.truth(value));
        }
        let has_reductions = self.dialect.is_opencl() && self.types().vector(ty).is_some();
        let report = self.report_misuse(
            self.span_of(value),
            messages::NotACondition { ty: self.show(ty) },
            &[ty],
        );
        if has_reductions {
            report.help("`any` and `all` make one answer of a vector's lanes");
        }
        Err(report.reported())
    }

    /// The integer promotions (C17 6.3.1.1p2), and that of C's storage-only `__fp16`.
    pub(in crate::check) fn promoted(&mut self, value: ExprId) -> ExprId {
        let to = self.promoted_type(value);
        self.numeric(value, to)
    }

    pub(in crate::check) fn promoted_type(&self, value: ExprId) -> TypeId {
        let ty = self.type_of(value);
        if self.types().float_kind(ty) == Some(FloatKind::Half) && !self.dialect.is_opencl() {
            return TypeId::FLOAT;
        }
        let Some(kind) = self.types().int_kind(ty).filter(|_| !self.types().is_bit_precise(ty))
        else {
            return ty;
        };
        let integer = self.types().integer_of(kind);
        match self.bit_field_of(value).map_or(integer.bits, |field| field.width) {
            ..32 => TypeId::INT,
            32 if integer.bits > 32 => {
                TypeId::int(if integer.is_signed { IntKind::Int } else { IntKind::UnsignedInt })
            }
            _ if matches!(self.types().kind(ty), Type::Enum(_)) => TypeId::int(kind),
            _ => ty,
        }
    }

    /// The bit-field that `expr` designates, or whose value it is.
    pub(super) fn bit_field_of(&self, expr: ExprId) -> Option<BitField> {
        match self.unit.exprs[expr].kind {
            ExprKind::Member(record, field) => self.unit.field(record, field)?.bits,
            ExprKind::Convert(Conversion::Load, inner)
            | ExprKind::Evaluated(inner)
            | ExprKind::Comma(_, inner)
            | ExprKind::Assign { target: inner, .. }
            | ExprKind::Update { target: inner, yields: Yields::New, .. } => {
                self.bit_field_of(inner)
            }
            _ => None,
        }
    }

    /// The default argument promotions (C17 6.5.2.2p6).
    pub(in crate::check) fn promoted_argument(&mut self, value: ExprId) -> ExprId {
        match self.types().float_kind(self.type_of(value)) {
            Some(FloatKind::Half | FloatKind::Float)
                if !self.dialect.is_opencl()
                    || self.dialect.supported.contains(Extension::ClKhrFp64) =>
            {
                self.numeric(value, TypeId::DOUBLE)
            }
            _ => self.promoted(value),
        }
    }

    /// The usual arithmetic conversions (C17 6.3.1.8).
    pub(in crate::check) fn usual_arithmetic_conversions(
        &mut self,
        a: ExprId,
        b: ExprId,
    ) -> (ExprId, ExprId) {
        let common = self.common_type(self.promoted_type(a), self.promoted_type(b));
        (self.numeric(a, common), self.numeric(b, common))
    }

    /// Of two arithmetic types, the one that the other converts to.
    pub(super) fn common_type(&self, a: TypeId, b: TypeId) -> TypeId {
        let types = self.types();
        match types
            .int_kind(a)
            .zip(types.int_kind(b))
            .map(|(a, b)| TypeId::int(types.common_integer(a, b)))
        {
            Some(common) => {
                [a, b].into_iter().find(|&spelled| types.same(spelled, common)).unwrap_or(common)
            }
            None if types.float_kind(a) >= types.float_kind(b) => a,
            None => b,
        }
    }
}
