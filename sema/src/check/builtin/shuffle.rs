//! `__builtin_shufflevector`, with constant lanes or with a vector of them.

use amdcc_diagnostics::Span;

use super::Typed;
use crate::check::{Checked, Checker, check_all};
use crate::tree::{ExprId, ExprKind, Shuffle};
use crate::types::{Type, Vector};

impl Checker<'_> {
    pub(super) fn shuffle(&mut self, values: &[ExprId], span: Span) -> Checked<ExprId> {
        let (first, second) = (values[0], values[1]);
        let Some(vector) = self.types().vector(self.type_of(first)) else {
            return self.wrong_operand(first, "a vector");
        };
        if !self.types().same(self.type_of(first), self.type_of(second)) {
            return self.wrong_operand(second, &self.show_type_of(first).to_string());
        }
        let picks =
            check_all(values[2..].iter().map(|&index| match self.unit.integer_constant(index) {
                Some(-1) => Ok(None),
                Some(lane) if (0..i128::from(2 * vector.lanes)).contains(&lane) => {
                    Ok(Some(lane as u32))
                }
                _ => self.wrong_operand(
                    index,
                    &format!("a constant from -1 to {}", 2 * vector.lanes - 1),
                ),
            }))?;
        let ty =
            self.unit.types.intern(Type::Vector(Vector { lanes: picks.len() as u32, ..vector }));
        let shuffle = Shuffle { vectors: [first, second], picks };
        Ok(self.add(ExprKind::Shuffle(Box::new(shuffle)), ty, span))
    }

    pub(super) fn shuffle_by_vector(&mut self, value: ExprId, indices: ExprId) -> Checked<Typed> {
        let Some(Vector { lanes, .. }) = self.types().vector(self.type_of(value)) else {
            return self.wrong_operand(value, "a vector");
        };
        match self.types().vector(self.type_of(indices)) {
            Some(picks) if picks.lanes == lanes && self.types().is_integer(picks.element) => {
                Ok((vec![value, indices], self.type_of(value)))
            }
            _ => self.wrong_operand(indices, &format!("a vector of {lanes} integers")),
        }
    }
}
