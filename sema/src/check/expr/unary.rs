//! Unary operators (C17 6.5.3).

use amdcc_diagnostics::Span;
use amdcc_syntax::ClVersion;
use amdcc_syntax::ast::{self, Spanned, UnaryOp};

use crate::check::{Checked, Checker, messages};
use crate::tree::{Category, CompareOp, Conversion, Expr, ExprId, ExprKind, Storage};
use crate::types::{Opaque, TypeId, VectorFlavor};

impl Checker<'_> {
    pub(super) fn unary(
        &mut self,
        op: Spanned<UnaryOp>,
        operand: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let operand = self.expr(operand)?;
        if op.node == UnaryOp::AddressOf {
            return self.address_of(operand, span);
        }
        if matches!(op.node, UnaryOp::RealPart | UnaryOp::ImaginaryPart) {
            return self.part_of_number(op, operand, span);
        }
        if self.is_closed_to_operators(operand) {
            return self.invalid_operand(op.node.spelling(), operand, op.span);
        }
        let value = self.value_of(operand)?;
        let (types, ty) = (self.types(), self.type_of(value));
        let lane = types.lane(ty);
        let make = match op.node {
            UnaryOp::Dereference if types.is_pointer(ty) => {
                return self.dereference(value, span);
            }
            UnaryOp::Not if self.is_logical_operand(ty) => return Ok(self.not(value, span)),
            UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Complement
                if let Some(part) = types.complex_part(ty) =>
            {
                return Ok(self.complex_signs(op.node, value, part, span));
            }
            UnaryOp::Plus if types.is_arithmetic(lane) => {
                |operand| ExprKind::Convert(Conversion::Relabel, operand)
            }
            UnaryOp::Negate if types.is_arithmetic(lane) => ExprKind::Negate,
            UnaryOp::Complement if types.is_integer(lane) => ExprKind::Complement,
            _ => return self.invalid_operand(op.node.spelling(), value, op.span),
        };
        let promoted = self.promoted(value);
        Ok(self.add(make(promoted), self.type_of(promoted), span))
    }

    /// OpenCL reaches atomics and handles such as images only through its library.
    pub(super) fn is_closed_to_operators(&self, operand: ExprId) -> bool {
        let (types, ty) = (self.types(), self.type_of(operand));
        self.dialect.is_opencl()
            && (types.is_atomic(ty) || types.opaque(ty).is_some_and(Opaque::is_confined))
    }

    /// Whether `!`, `&&` and `||` take this type. OpenCL 1.2 first let them take floats.
    pub(super) fn is_logical_operand(&self, ty: TypeId) -> bool {
        let types = self.types();
        let is_too_early = self.dialect.language.is_opencl_before(ClVersion::V1_2)
            && types.is_float(types.lane(ty));
        !is_too_early
            && (self.has_truth(ty)
                || types.vector(ty).is_some_and(|vector| vector.flavor == VectorFlavor::OpenCl))
    }

    fn not(&mut self, value: ExprId, span: Span) -> ExprId {
        if self.types().vector(self.type_of(value)).is_some() {
            return self.compared_with_zero(CompareOp::Equal, value, span);
        }
        let truth = self.truth(value);
        let not = self.add(ExprKind::Not(truth), TypeId::BOOL, span);
        self.numeric(not, TypeId::INT)
    }

    fn address_of(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let Expr { ref kind, ty, category, .. } = self.unit.exprs[operand];
        let what = match *kind {
            _ if category == Category::Value => "a value that is not an object",
            _ if self.bit_field_of(operand).is_some() => "a bit-field",
            _ if let Some(opaque) = self.types().opaque(ty.id).filter(|it| it.is_confined()) => {
                match opaque {
                    Opaque::Pipe(..) => "a pipe",
                    Opaque::Block(_) => "a block",
                    _ => "an image or a sampler",
                }
            }
            ExprKind::Variable(id) if self.is_capture(id) => "a variable that a block captures",
            ExprKind::Swizzle(..) | ExprKind::Lane { .. } => "a vector's lane",
            ExprKind::Variable(id)
                if matches!(self.unit.variables[id].storage, Storage::Register) =>
            {
                "a `register` variable"
            }
            _ => {
                self.excuse_end_of_array(operand);
                let pointer = self.unit.types.pointer_to(ty);
                return Ok(self.add(ExprKind::AddressOf(operand), pointer, span));
            }
        };
        self.fail(span, messages::NoAddress { what })
    }

    pub(super) fn invalid_operand<T>(
        &mut self,
        operator: &'static str,
        operand: ExprId,
        at: Span,
    ) -> Checked<T> {
        let ty = self.type_of(operand);
        self.misuse(at, messages::InvalidOperand { operator, ty: self.show(ty) }, &[ty])
    }
}
