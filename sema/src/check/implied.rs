//! What naming a type evaluates: chiefly the lengths of variable-length arrays (C17 6.7.6.2p5).
//!
//! These wait in a list. Every construct that names a type must evaluate its own or drop them, or
//! the next declaration would evaluate them.

use super::{Checked, Checker};
use crate::tree::{Conversion, ExprId, ExprKind, StmtId, StmtKind};
use crate::types::TypeId;

impl Checker<'_> {
    /// Turns the waiting implied assignments into statements.
    pub(super) fn evaluate_implied(&mut self, stmts: &mut Vec<StmtId>) {
        for assignment in std::mem::take(&mut self.implied_assignments) {
            stmts.push(self.add_stmt(StmtKind::Expr(assignment), self.span_of(assignment)));
        }
    }

    /// Evaluates the run-time array lengths of the types that `check` names before its result.
    pub(super) fn with_implied_first(
        &mut self,
        check: impl FnOnce(&mut Self) -> Checked<ExprId>,
    ) -> Checked<ExprId> {
        let waiting = self.implied_assignments.len();
        let checked = check(self);
        let lengths = self.implied_assignments.split_off(waiting);
        lengths.into_iter().rev().try_fold(checked?, |result, length| {
            let (result, span) = (self.value_of(result)?, self.span_of(result));
            Ok(self.add(ExprKind::Comma(length, result), self.type_of(result), span))
        })
    }

    /// For a construct that evaluates none of the types that it names.
    pub(super) fn without_implied<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.implied_assignments);
        let checked = check(self);
        self.implied_assignments = outer;
        checked
    }

    /// Evaluates the operand of `sizeof` or `typeof`, which may be what sets its type's lengths.
    pub(super) fn imply_operand(&mut self, operand: ExprId) {
        if self.unit.has_side_effects(operand) {
            let discarded = self.converted(Conversion::Discard, operand, TypeId::VOID);
            self.implied_assignments.push(discarded);
        }
    }
}
