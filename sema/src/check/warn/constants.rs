//! Constants that do not suit their place: divisors, shift counts, indices and narrowed values.

use amdcc_diagnostics::Span;

use crate::check::expr::Purpose;
use crate::check::{Checker, messages};
use crate::tree::{ArithmeticOp, Conversion, ExprId, ExprKind};
use crate::types::{Integer, Length, TypeId};

impl Checker<'_> {
    /// `right` is the second operand of `operation`, before any conversion.
    pub(in crate::check) fn warn_of_right_operand(
        &mut self,
        operation: ExprId,
        op: ArithmeticOp,
        right: ExprId,
        operator: Span,
    ) {
        let divides = matches!(op, ArithmeticOp::Divide | ArithmeticOp::Remainder);
        // OpenCL defines every shift, by taking the count modulo the width.
        if !divides && (!op.is_shift() || self.dialect.is_opencl()) {
            return;
        }
        let Some(Integer { bits, .. }) = self.types().integer(self.type_of(operation)) else {
            return;
        };
        match self.unit.evaluate_integer(right) {
            Some(0) if divides => {
                self.warn_if_evaluated(operation, operator, messages::DividesByZero)
            }
            Some(count @ ..0) if !divides => {
                self.warn_if_evaluated(operation, operator, messages::NegativeShift { count })
            }
            Some(count) if !divides && count >= bits.into() => {
                let ty = self.show_type_of(operation);
                self.warn_if_evaluated(operation, operator, messages::LongShift { count, ty, bits })
            }
            _ => return,
        };
    }

    pub(in crate::check) fn warn_of_index(&mut self, element: ExprId) {
        let Some((array, index, length)) = self.constant_subscript(element) else { return };
        if (0..length.into()).contains(&index) || length <= 1 && self.is_last_member(array) {
            return;
        }
        let declared = match self.unit.exprs[array].kind {
            ExprKind::Variable(id) => Some(self.unit.variables[id].span),
            _ => None,
        };
        let message = messages::OutsideArray { index, length };
        let warning = self.warn_if_evaluated(element, self.span_of(element), message);
        if let Some(declared) = declared {
            warning.note(declared, "the array is declared here");
        }
    }

    /// `&array[length]` is a valid pointer (C17 6.5.6p8).
    pub(in crate::check) fn excuse_end_of_array(&mut self, element: ExprId) {
        if self.watch.function.held.last().is_some_and(|&(last, _)| last == element)
            && self.constant_subscript(element).is_some_and(|(_, index, end)| index == end.into())
        {
            self.watch.function.held.pop();
        }
    }

    /// The array, the index and the array's length.
    fn constant_subscript(&self, element: ExprId) -> Option<(ExprId, i128, u64)> {
        let exprs = &self.unit.exprs;
        let ExprKind::Element { pointer, index } = exprs[element].kind else { return None };
        let ExprKind::Convert(Conversion::Decay, array) = exprs[pointer].kind else { return None };
        let (_, Length::Fixed(length @ 1..)) = self.types().array(self.type_of(array))? else {
            return None;
        };
        Some((array, self.unit.evaluate_integer(index)?, length))
    }

    /// Older code ends a struct with an array of one, and allocates more.
    fn is_last_member(&self, array: ExprId) -> bool {
        let ExprKind::Member(whole, field) = self.unit.exprs[array].kind else { return false };
        let record = self.types().record(self.type_of(whole));
        record.is_some_and(|record| field.0 as usize + 1 == record.fields().len())
    }

    /// A constant may fill all the bits of either sign, as `-1` and `0xff` do in a `char`.
    pub(in crate::check) fn warn_of_narrowing(
        &mut self,
        value: ExprId,
        to: TypeId,
        purpose: Purpose,
    ) {
        let types = self.types();
        let (Some(source), Some(target)) = (types.integer(self.type_of(value)), types.integer(to))
        else {
            return;
        };
        if source.bits <= target.bits || types.is_bool(to) {
            return;
        }
        let Some(before) = self.unit.evaluate_integer(value) else { return };
        let other_sign = Integer { is_signed: !target.is_signed, ..target };
        let is_byte_in_table = target.bits == 8 && matches!(purpose, Purpose::ListEntry);
        let is_bit_pattern = || before < 0 || is_byte_in_table || !self.is_decimal_literal(value);
        if target.holds(before) || other_sign.holds(before) && is_bit_pattern() {
            return;
        }
        let message =
            messages::ConstantChanges { before, after: target.wrap(before), ty: self.show(to) };
        match self.body {
            Some(_) => self.warn_if_evaluated(value, self.span_of(value), message),
            None => self.report(self.span_of(value), message),
        };
    }

    fn is_decimal_literal(&self, value: ExprId) -> bool {
        matches!(self.unit.exprs[value].kind, ExprKind::Integer(_))
            && (self.sources.written(self.span_of(value)))
                .is_some_and(|text| text.starts_with(|first| matches!(first, '1'..='9')))
    }
}
