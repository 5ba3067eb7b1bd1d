//! `sizeof`, `_Alignof`, the counts of lanes, and `offsetof`.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Designator, Measure, Name, TypeOrExpr};

use crate::check::{Checked, Checker, messages};
use crate::tree::{ArithmeticOp, ExprId, ExprKind};
use crate::types::{Align, Length, Type, TypeId};

impl Checker<'_> {
    pub(super) fn measure(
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
        if expr.is_some_and(|expr| {
            matches!(self.unit.exprs[expr].kind, ExprKind::Member(..))
                && self.bit_field_of(expr).is_some()
        }) {
            return self.fail(span, messages::MeasuresBitField);
        }
        // GNU C gives void and functions a size of 1.
        let is_sizeless = !self.dialect.is_opencl()
            && matches!(self.types().kind(ty), Type::Void | Type::Function(_));
        let count = match measure {
            Measure::Sizeof | Measure::Alignof if is_sizeless => 1,
            Measure::Sizeof if self.types().is_variable_array(ty) => {
                expr.into_iter().for_each(|expr| self.imply_operand(expr));
                return Ok(self.add(ExprKind::SizeOfVariableArray(ty), TypeId::SIZE, span));
            }
            Measure::Sizeof => self.complete(ty, "`sizeof`", span)?.size,
            Measure::Alignof => {
                self.complete(self.types().innermost(ty), "`_Alignof`", span)?;
                expr.and_then(|expr| self.declared_alignment(expr))
                    .unwrap_or(self.types().align(ty))
                    .bytes()
                    .into()
            }
            Measure::Countof => match self.types().array(ty) {
                Some((_, Length::Fixed(length))) => length,
                Some((_, Length::Variable(length))) => {
                    expr.into_iter().for_each(|expr| self.imply_operand(expr));
                    let length = self.place(ExprKind::Variable(length), TypeId::SIZE.into(), span);
                    return self.value_of(length);
                }
                _ => {
                    return self.fail(
                        span,
                        messages::InvalidOperand { operator: "_Countof", ty: self.show(ty) },
                    );
                }
            },
            Measure::VectorElements => match self.types().vector(ty) {
                Some(vector) => vector.lanes.into(),
                None => {
                    let operator = "__builtin_vectorelements";
                    let message = messages::InvalidOperand { operator, ty: self.show(ty) };
                    return self.misuse(span, message, &[ty]);
                }
            },
            Measure::VecStep => match self.types().vector(ty) {
                Some(vector) => {
                    if vector.lanes == 3 {
                        4
                    } else {
                        vector.lanes.into()
                    }
                }
                None if self.types().is_arithmetic(ty) || self.types().is_void(ty) => 1,
                None => {
                    return self.misuse(
                        span,
                        messages::InvalidOperand { operator: "vec_step", ty: self.show(ty) },
                        &[ty],
                    );
                }
            },
        };
        self.implied_assignments.truncate(waiting);
        let result = if measure == Measure::VecStep { TypeId::INT } else { TypeId::SIZE };
        let result = self.integer(count, result, span);
        if measure == Measure::Sizeof && expr.is_some() && self.types().is_pointer(ty) {
            self.watch.pointer_sizes.push(result);
        }
        Ok(result)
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
