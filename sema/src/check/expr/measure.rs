//! `sizeof`, `_Alignof`, the counts of lanes, and `offsetof`.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Designator, Measure, Name, TypeOrExpr};

use crate::check::{Checked, Checker, messages};
use crate::tree::{ArithmeticOp, ExprId, ExprKind};
use crate::types::{Align, Length, Type, TypeId, Vector};

/// What clang answers on every target.
const FUNCTION_ALIGNMENT: u64 = 4;

impl Checker<'_> {
    pub(in crate::check) fn measure(
        &mut self,
        measure: Measure,
        operand: &TypeOrExpr,
        span: Span,
    ) -> Checked<ExprId> {
        let waiting = self.implied_assignments.len();
        let (ty, expr) = match *operand {
            TypeOrExpr::Type(ref name) => (self.type_name(name)?.id, None),
            TypeOrExpr::Expr(expr) => {
                self.expr(expr).map(|expr| (self.type_of(expr), Some(expr)))?
            }
        };
        if let Some(expr) = expr
            && let ExprKind::Member(..) = self.unit.exprs[expr].kind
            && self.bit_field_of(expr).is_some()
        {
            return self.fail(span, messages::MeasuresBitField);
        }
        if let Some(result) = self.run_time_measure(measure, ty, span) {
            expr.into_iter().for_each(|operand| self.imply_operand(operand));
            return Ok(result);
        }
        let count = self.constant_measure(measure, ty, expr, span)?;
        self.implied_assignments.truncate(waiting);
        let result = if measure == Measure::VecStep { TypeId::INT } else { TypeId::SIZE };
        let result = self.integer(count, result, span);
        if measure == Measure::Sizeof && expr.is_some() && self.types().is_pointer(ty) {
            self.unit.pointer_sizes.push(result);
        }
        Ok(result)
    }

    /// The size or the length of a variable-length array.
    fn run_time_measure(&mut self, measure: Measure, ty: TypeId, span: Span) -> Option<ExprId> {
        match (measure, self.types().array(ty)?) {
            (Measure::Sizeof, _) if self.types().is_variable_array(ty) => {
                Some(self.add(ExprKind::SizeOfVariableArray(ty), TypeId::SIZE, span))
            }
            (Measure::Countof, (_, Length::Variable(length))) => {
                Some(self.read_variable(length, span))
            }
            _ => None,
        }
    }

    fn constant_measure(
        &mut self,
        measure: Measure,
        ty: TypeId,
        operand: Option<ExprId>,
        span: Span,
    ) -> Checked<u64> {
        let invalid = |it: &Self, operator| messages::InvalidOperand { operator, ty: it.show(ty) };
        match (measure, self.types().kind(ty)) {
            (Measure::Alignof, Type::Function(_)) if !self.dialect.is_opencl() => {
                Ok(FUNCTION_ALIGNMENT)
            }
            // GNU C gives void and functions a size of 1.
            (Measure::Sizeof | Measure::Alignof, Type::Void | Type::Function(_))
                if !self.dialect.is_opencl() =>
            {
                Ok(1)
            }
            (Measure::Sizeof, _) => Ok(self.complete(ty, "`sizeof`", span)?.size),
            (Measure::Alignof, _) => {
                self.complete(self.types().innermost(ty), "an alignment", span)?;
                let declared = operand.and_then(|operand| self.declared_alignment(operand));
                Ok(declared.unwrap_or(self.types().align(ty)).bytes().into())
            }
            (Measure::Countof, &Type::Array(_, Length::Fixed(length))) => Ok(length),
            (Measure::Countof, _) => self.fail(span, invalid(self, "_Countof")),
            (Measure::VecStep, Type::Vector(Vector { lanes: 3, .. })) => Ok(4),
            (Measure::VecStep | Measure::VectorElements, Type::Vector(vector)) => {
                Ok(vector.lanes.into())
            }
            (Measure::VecStep, _) if self.types().is_arithmetic(ty) || self.types().is_void(ty) => {
                Ok(1)
            }
            (Measure::VecStep, _) => self.misuse(span, invalid(self, "vec_step"), &[ty]),
            (Measure::VectorElements, _) => {
                self.misuse(span, invalid(self, "__builtin_vectorelements"), &[ty])
            }
        }
    }

    /// The alignment of a variable or member, where that is not just its type's.
    fn declared_alignment(&self, expr: ExprId) -> Option<Align> {
        match self.unit.exprs[expr].kind {
            ExprKind::Variable(id) => self.unit.variables[id].align,
            ExprKind::Member(record, field) => Some(self.unit.field(record, field)?.align),
            _ => None,
        }
    }

    pub(super) fn offsetof(
        &mut self,
        name: &ast::TypeName,
        path: &[Designator],
        span: Span,
    ) -> Checked<ExprId> {
        let mut ty = self.type_name(name)?.id;
        self.complete(ty, "`offsetof`", span)?;
        let mut offset = self.integer(0, TypeId::SIZE, span);
        for &designator in path {
            let step;
            (ty, step) = match designator {
                Designator::Field(name) => self.member_offset(ty, name)?,
                Designator::Index(index) => self.element_offset(ty, index)?,
                Designator::Range(first, _) => {
                    return self.fail(
                        self.ast.exprs[first].span,
                        messages::NotConstant { what: "a range in `offsetof`" },
                    );
                }
            };
            offset =
                self.add(ExprKind::Arithmetic(ArithmeticOp::Add, offset, step), TypeId::SIZE, span);
        }
        Ok(offset)
    }

    fn member_offset(&mut self, mut record: TypeId, name: Name) -> Checked<(TypeId, ExprId)> {
        let mut offset = 0;
        loop {
            let (_, field) = self.field_leading_to(record, name)?;
            (record, offset) = (field.ty.id, offset + field.offset);
            if field.bits.is_some() {
                return self.fail(name.span, messages::MeasuresBitField);
            }
            if field.name.is_some() {
                return Ok((record, self.integer(offset, TypeId::SIZE, name.span)));
            }
        }
    }

    fn element_offset(&mut self, array: TypeId, index: ast::ExprId) -> Checked<(TypeId, ExprId)> {
        let index = self.integer_value(index, "an index")?;
        let span = self.span_of(index);
        let Some((element, Length::Fixed(_) | Length::Unknown)) = self.types().array(array) else {
            return self.misuse(
                span,
                messages::InvalidOperand { operator: "[]", ty: self.show(array) },
                &[array],
            );
        };
        let size = self.complete(element, "`offsetof`", span)?.size;
        let kind = ExprKind::Arithmetic(
            ArithmeticOp::Multiply,
            self.numeric(index, TypeId::SIZE),
            self.integer(size, TypeId::SIZE, span),
        );
        Ok((element, self.add(kind, TypeId::SIZE, span)))
    }
}
