//! Complex numbers (C17 6.3.1.6 to 6.3.1.8), with GNU's integer ones, operators and constants.
//!
//! Every operation becomes arithmetic on the two parts, so that nothing after Sema computes with a
//! complex number.

mod products;

use amdcc_builtins::{Scalar, Special};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{Spanned, UnaryOp};

use super::Purpose;
use super::binary::Site;
use crate::check::formula::Formula;
use crate::check::{Checked, Checker};
use crate::tree::{ArithmeticOp, CompareOp, ExprId, ExprKind, FieldIndex, LogicalOp};
use crate::types::TypeId;

impl Checker<'_> {
    /// Whether both are numbers, and at least one is complex.
    pub(super) fn meet_as_complex(&self, a: TypeId, b: TypeId) -> bool {
        let types = self.types();
        (types.is_complex(a) || types.is_complex(b)) && types.is_number(a) && types.is_number(b)
    }

    pub(super) fn imaginary(&mut self, part: ExprId) -> ExprId {
        let (ty, span) = (self.type_of(part), self.span_of(part));
        let mut formula = Formula::new(self, span);
        let zero = formula.zero(ty);
        formula.finish_pair([zero, part])
    }

    /// To or from a complex type.
    pub(super) fn complex_conversion(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let (part, span) = (self.types().complex_part(to), self.span_of(value));
        let is_test = self.types().is_bool(to);
        let mut formula = Formula::new(self, span);
        let parts = formula.parts(value, part.unwrap_or(to));
        if part.is_some() {
            return formula.finish_pair(parts);
        }
        let real = if is_test { formula.join(LogicalOp::Or, parts) } else { parts[0] };
        formula.finish(real)
    }

    /// The type of the parts in which two operands meet. Only a real one is promoted.
    pub(super) fn common_part(&self, a: ExprId, b: ExprId) -> TypeId {
        let [a, b] = [a, b].map(|it| {
            self.types().complex_part(self.type_of(it)).unwrap_or_else(|| self.promoted_type(it))
        });
        self.common_type(a, b)
    }

    /// A real operand has no imaginary part, not a zero one, which matters for infinities and signs.
    pub(super) fn complex_arithmetic(
        &mut self,
        op: ArithmeticOp,
        a: ExprId,
        b: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        use ArithmeticOp::{Divide, Multiply, Subtract};
        if !op.takes_floats() {
            return self.invalid_operands(op.spelling(), a, b, site.operator);
        }
        let part = self.common_part(a, b);
        let computed = self.computing_type(part);
        let is_complex = [a, b].map(|it| self.types().is_complex(self.type_of(it)));
        let mut formula = Formula::new(self, site.whole);
        let [z, w] = [a, b].map(|it| formula.parts(it, computed));
        let result = match (op, is_complex) {
            (Multiply, [true, true]) => formula.product(z, w),
            (Multiply, [false, _]) => formula.scaled(w, z[0]),
            (Multiply | Divide, [_, false]) => z.map(|part| formula.apply(op, part, w[0])),
            (Divide, _) => formula.quotient(z, w),
            (_, [true, true]) => [0, 1].map(|at| formula.apply(op, z[at], w[at])),
            (_, [true, false]) => [formula.apply(op, z[0], w[0]), z[1]],
            (Subtract, _) => [formula.apply(op, z[0], w[0]), formula.negated(w[1])],
            _ => [formula.apply(op, z[0], w[0]), w[1]],
        };
        let result = result.map(|it| formula.converted(it, part));
        Ok(formula.finish_pair(result))
    }

    /// Narrow integer parts wrap instead of overflowing.
    fn computing_type(&self, part: TypeId) -> TypeId {
        if self.types().integer(part).is_some_and(|integer| integer.bits < 32) {
            TypeId::INT
        } else {
            part
        }
    }

    pub(super) fn complex_comparison(
        &mut self,
        op: CompareOp,
        a: ExprId,
        b: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        if !op.is_equality() {
            return self.invalid_operands(op.spelling(), a, b, site.operator);
        }
        let part = self.common_part(a, b);
        let mut formula = Formula::new(self, site.whole);
        let [z, w] = [a, b].map(|it| formula.parts(it, part));
        let answers = [0, 1].map(|at| formula.compare(op, z[at], w[at]));
        let answer = formula
            .join(if op == CompareOp::Equal { LogicalOp::And } else { LogicalOp::Or }, answers);
        let answer = formula.finish(answer);
        Ok(self.numeric(answer, TypeId::INT))
    }

    /// `+`, `-`, or GNU's `~`, which gives the conjugate.
    pub(super) fn complex_signs(
        &mut self,
        op: UnaryOp,
        value: ExprId,
        part: TypeId,
        span: Span,
    ) -> ExprId {
        let computed = self.computing_type(part);
        let mut formula = Formula::new(self, span);
        let [real, imaginary] = formula.parts(value, computed);
        let result = [(real, op == UnaryOp::Negate), (imaginary, op != UnaryOp::Plus)].map(
            |(it, negates)| {
                let signed = if negates { formula.negated(it) } else { it };
                formula.converted(signed, part)
            },
        );
        formula.finish_pair(result)
    }

    /// `__real__` and `__imag__`, which take real numbers too.
    pub(super) fn part_of_number(
        &mut self,
        op: Spanned<UnaryOp>,
        operand: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let (ty, is_imaginary) = (self.type_of(operand), op.node == UnaryOp::ImaginaryPart);
        if let Some(part) = self.types().complex_part(ty) {
            let member = ExprKind::Member(operand, FieldIndex(is_imaginary.into()));
            return Ok(self.part_of(operand, member, part.into(), span));
        }
        if !self.types().is_arithmetic(ty) {
            return self.invalid_operand(op.node.spelling(), operand, op.span);
        }
        Ok(if is_imaginary { self.zero_after(operand, ty) } else { operand })
    }

    /// `__builtin_complex`
    pub(in crate::check) fn made_complex(
        &mut self,
        real: ExprId,
        imaginary: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let ty = self.type_of(real);
        if !self.types().is_float(ty) {
            return self.wrong_operand(real, "a floating-point number");
        }
        if !self.types().same(ty, self.type_of(imaginary)) {
            return self.wrong_operand(imaginary, &format!("{}, like the first", self.show(ty)));
        }
        Ok(Formula::new(self, span).finish_pair([real, imaginary]))
    }

    /// `__builtin_creal`, `__builtin_cimag` and `__builtin_conj`.
    pub(in crate::check) fn complex_builtin(
        &mut self,
        special: Special,
        part: Scalar,
        value: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let part = self.table_scalar(part);
        let ty = self.unit.types.complex_of(part);
        let value = self.convert(value, ty, Purpose::Argument(0))?;
        let node = match special {
            Special::RealPart(_) => UnaryOp::RealPart,
            Special::ImaginaryPart(_) => UnaryOp::ImaginaryPart,
            _ => return Ok(self.complex_signs(UnaryOp::Complement, value, part, span)),
        };
        self.part_of_number(Spanned { node, span }, value, span)
    }
}
