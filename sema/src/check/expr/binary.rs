//! Binary operators other than assignment (C17 6.5.5 to 6.5.14, 6.5.17).

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, BinaryOp, Spanned};

use super::Purpose;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ArithmeticOp, CompareOp, Direction, ExprId, ExprKind, LogicalOp};
use crate::types::{Opaque, TypeId};

/// Where an operation is written.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub operator: Span,
    pub whole: Span,
}

impl Checker<'_> {
    pub(super) fn binary(
        &mut self,
        op: Spanned<BinaryOp>,
        left: ast::ExprId,
        right: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let site = Site { operator: op.span, whole: span };
        self.refuse_chained_comparison(op, left);
        self.warn_of_precedence(op, left, right);
        let left = if op.node == BinaryOp::Comma { self.discarded(left) } else { self.expr(left) };
        let right = self.expr(right);
        self.apply_binary(op.node, left?, right?, site)
    }

    fn refuse_chained_comparison(&mut self, op: Spanned<BinaryOp>, left: ast::ExprId) {
        let is_ordering = |op| matches!(op, BinaryOp::Compare(op) if !op.is_equality());
        if let ast::ExprKind::Binary(first, ..) = self.ast.exprs[left].kind
            && is_ordering(first.node)
            && is_ordering(op.node)
        {
            self.report(
                op.span,
                messages::ChainedComparison {
                    first: first.node.spelling(),
                    second: op.node.spelling(),
                },
            );
        }
    }

    /// Kept out of [`Checker::binary`], whose stack frame a long chain of operators multiplies.
    #[inline(never)]
    fn apply_binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        if op != BinaryOp::Comma
            && (self.is_closed_to_operators(left) || self.is_closed_to_operators(right))
        {
            return self.invalid_operands(op.spelling(), left, right, site.operator);
        }
        let b = self.value_of(right)?;
        match op {
            BinaryOp::Assign => self.assign(left, b, site),
            BinaryOp::CompoundAssign(op) => self.compound_assign(op, left, b, site),
            BinaryOp::Comma => Ok(self.add(ExprKind::Comma(left, b), self.type_of(b), site.whole)),
            BinaryOp::Arithmetic(op) => {
                self.value_of(left).and_then(|a| self.arithmetic(op, a, b, site))
            }
            BinaryOp::Compare(op) => self.value_of(left).and_then(|a| self.compare(op, a, b, site)),
            BinaryOp::Logical(op) => self.value_of(left).and_then(|a| self.logical(op, a, b, site)),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        op: ArithmeticOp,
        a: ExprId,
        b: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        let (types, left, right) = (self.types(), self.type_of(a), self.type_of(b));
        if self.meet_as_complex(left, right) {
            return self.complex_arithmetic(op, a, b, site);
        }
        let is_operand = |ty| {
            if op.takes_floats() {
                types.is_arithmetic(types.lane(ty))
            } else {
                types.is_integer(types.lane(ty))
            }
        };
        if !is_operand(left) || !is_operand(right) {
            return self.pointer_arithmetic(op, a, b, site);
        }
        let (first, second) = match (op.is_shift(), self.has_vector(a, b)) {
            (false, false) => self.usual_arithmetic_conversions(a, b),
            (false, true) => self.vector_operands(a, b, op.spelling(), site.operator)?,
            (true, true) => self.vector_shift_operands(a, b, op.spelling(), site.operator)?,
            (true, false) => {
                let shifted = self.promoted(a);
                (shifted, self.numeric(b, self.type_of(shifted)))
            }
        };
        let operation =
            self.add(ExprKind::Arithmetic(op, first, second), self.type_of(first), site.whole);
        self.warn_of_right_operand(operation, op, b, site.operator);
        Ok(operation)
    }

    fn pointer_arithmetic(
        &mut self,
        op: ArithmeticOp,
        a: ExprId,
        b: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        let is_pointer = |operand| self.types().is_pointer(self.type_of(operand));
        let is_integer = |operand| self.types().is_integer(self.type_of(operand));
        match op {
            ArithmeticOp::Add if is_pointer(a) && is_integer(b) => {
                self.pointer_offset(a, Direction::Up, b, site)
            }
            ArithmeticOp::Add if is_integer(a) && is_pointer(b) => {
                self.pointer_offset(b, Direction::Up, a, site)
            }
            ArithmeticOp::Subtract if is_pointer(a) && is_integer(b) => {
                self.pointer_offset(a, Direction::Down, b, site)
            }
            ArithmeticOp::Subtract if is_pointer(a) && is_pointer(b) => {
                self.pointer_difference(a, b, site)
            }
            _ => self.invalid_operands(op.spelling(), a, b, site.operator),
        }
    }

    fn compare(&mut self, op: CompareOp, a: ExprId, b: ExprId, site: Site) -> Checked<ExprId> {
        let (types, left, right) = (self.types(), self.type_of(a), self.type_of(b));
        if self.meet_as_complex(left, right) {
            return self.complex_comparison(op, a, b, site);
        }
        let (a, b) = if self.has_vector(a, b) {
            self.vector_operands(a, b, op.spelling(), site.operator)?
        } else if types.is_arithmetic(left) && types.is_arithmetic(right) {
            self.usual_arithmetic_conversions(a, b)
        } else if op.is_equality()
            && let Some(handles) = self.comparable_handles(a, b)
        {
            handles
        } else {
            self.compared_pointers(op, a, b, site.operator)?
        };
        Ok(self.comparison(op, a, b, site.whole))
    }

    /// Two queues, device events or `nullptr`s, or one of those and 0.
    fn comparable_handles(&mut self, a: ExprId, b: ExprId) -> Option<(ExprId, ExprId)> {
        let is_handle = |ty: &TypeId| {
            matches!(
                self.types().opaque(*ty),
                Some(Opaque::Queue | Opaque::DeviceEvent | Opaque::NullPointer)
            )
        };
        let ty = [self.type_of(a), self.type_of(b)].into_iter().find(is_handle)?;
        self.classify(a, ty).and(self.classify(b, ty))?;
        let mut convert = |operand| self.convert(operand, ty, Purpose::Initialization).ok();
        convert(a).zip(convert(b))
    }

    fn comparison(&mut self, op: CompareOp, a: ExprId, b: ExprId, span: Span) -> ExprId {
        let kind = ExprKind::Compare(op, a, b);
        match self.types().vector(self.type_of(a)) {
            Some(vector) => {
                let mask = self.mask_type(vector);
                self.add(kind, mask, span)
            }
            None => {
                let truth = self.add(kind, TypeId::BOOL, span);
                self.numeric(truth, TypeId::INT)
            }
        }
    }

    pub(super) fn compared_with_zero(
        &mut self,
        op: CompareOp,
        value: ExprId,
        span: Span,
    ) -> ExprId {
        let zero = self.add(ExprKind::Zero, self.type_of(value), span);
        self.comparison(op, value, zero, span)
    }

    /// With a vector operand both sides are evaluated, and each lane has its own answer.
    fn logical(&mut self, op: LogicalOp, a: ExprId, b: ExprId, site: Site) -> Checked<ExprId> {
        if !self.is_logical_operand(self.type_of(a)) || !self.is_logical_operand(self.type_of(b)) {
            return self.invalid_operands(op.spelling(), a, b, site.operator);
        }
        if !self.has_vector(a, b) {
            let kind = ExprKind::Logical(op, self.truth(a), self.truth(b));
            let truth = self.add(kind, TypeId::BOOL, site.whole);
            return Ok(self.numeric(truth, TypeId::INT));
        }
        let (a, b) = self.vector_operands(a, b, op.spelling(), site.operator)?;
        let [a, b] =
            [a, b].map(|operand| self.compared_with_zero(CompareOp::NotEqual, operand, site.whole));
        let op = if op == LogicalOp::And { ArithmeticOp::And } else { ArithmeticOp::Or };
        Ok(self.add(ExprKind::Arithmetic(op, a, b), self.type_of(a), site.whole))
    }

    pub(super) fn has_vector(&self, a: ExprId, b: ExprId) -> bool {
        [a, b].iter().any(|&operand| self.types().vector(self.type_of(operand)).is_some())
    }

    pub(super) fn invalid_operands<T>(
        &mut self,
        operator: &'static str,
        a: ExprId,
        b: ExprId,
        at: Span,
    ) -> Checked<T> {
        let types = [self.type_of(a), self.type_of(b)];
        let [left, right] = types.map(|ty| self.show(ty));
        let advice = self
            .conversion_advice(types[1], types[0])
            .filter(|_| !self.types().same(types[0], types[1]));
        let labels = [(self.span_of(a), left.to_string()), (self.span_of(b), right.to_string())];
        let report =
            self.report_misuse(at, messages::InvalidOperands { operator, left, right }, &types);
        for (span, ty) in labels {
            report.label(span, ty);
        }
        if let Some(advice) = advice {
            report.help(advice);
        }
        Err(report.reported())
    }
}
