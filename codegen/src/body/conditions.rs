//! Branches on conditions, and the expressions that choose: `?:`, `&&` and `||`.
//!
//! Nothing jumps to the side that a constant condition rules out, so that side is never emitted.

use amdcc_llvm::build;
use amdcc_sema::tree::{Conversion, ExprId, ExprKind, LogicalOp};
use amdcc_sema::types::TypeId;
use inkwell::basic_block::BasicBlock;

use super::Body;
use crate::builder::Label;
use crate::{IrValue, Result};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn branch_on(
        &mut self,
        condition: ExprId,
        then: Label,
        otherwise: Label,
    ) -> Result<()> {
        if !self.builder.is_open() {
            return Ok(());
        }
        match self.unit.exprs[condition].kind {
            ExprKind::Not(inner) => self.branch_on(inner, otherwise, then),
            ExprKind::Logical(op, left, right) => {
                let undecided = self.builder.label();
                match op {
                    LogicalOp::And => self.branch_on(left, undecided, otherwise)?,
                    LogicalOp::Or => self.branch_on(left, then, undecided)?,
                }
                self.builder.bind(undecided);
                self.branch_on(right, then, otherwise)
            }
            ExprKind::Convert(..) if let Some(inner) = self.widened_truth(condition) => {
                self.branch_on(inner, then, otherwise)
            }
            _ => {
                if let Some(known) = self.unit.known_condition(condition) {
                    self.builder.jump(if known { then } else { otherwise });
                } else {
                    let value = self.scalar(condition)?;
                    self.builder.branch(value, then, otherwise);
                }
                Ok(())
            }
        }
    }

    /// `b` of `(bool)(int)b`, which is how C's comparisons reach a condition.
    fn widened_truth(&self, condition: ExprId) -> Option<ExprId> {
        let operand = |expr: ExprId| match self.unit.exprs[expr].kind {
            ExprKind::Convert(Conversion::Numeric, operand) => Some(operand),
            _ => None,
        };
        operand(operand(condition)?).filter(|&inner| self.unit.types.is_bool(self.type_of(inner)))
    }

    pub(super) fn logical(
        &mut self,
        op: LogicalOp,
        left: ExprId,
        right: ExprId,
    ) -> Result<IrValue<'ctx>> {
        let decided = self.flag(op == LogicalOp::Or);
        self.choose_scalar(TypeId::BOOL, left, |this, holds| {
            if holds == (op == LogicalOp::And) { this.scalar(right) } else { Ok(decided) }
        })
    }

    /// Emits `arm(true)` where the condition holds and `arm(false)` where it does not, and gives
    /// the results of the arms that control gets through.
    pub(super) fn choose<T>(
        &mut self,
        condition: ExprId,
        mut arm: impl FnMut(&mut Self, bool) -> Result<T>,
    ) -> Result<Vec<(T, BasicBlock<'ctx>)>> {
        let [then, otherwise, end] = std::array::from_fn(|_| self.builder.label());
        self.branch_on(condition, then, otherwise)?;
        let mut results = Vec::with_capacity(2);
        for (label, holds) in [(then, true), (otherwise, false)] {
            self.builder.bind(label);
            if self.builder.is_open() {
                let result = arm(self, holds)?;
                results.extend(self.builder.is_open().then(|| (result, self.builder.block())));
                self.builder.jump(end);
            }
        }
        self.builder.bind(end);
        Ok(results)
    }

    pub(super) fn choose_scalar(
        &mut self,
        ty: TypeId,
        condition: ExprId,
        arm: impl FnMut(&mut Self, bool) -> Result<IrValue<'ctx>>,
    ) -> Result<IrValue<'ctx>> {
        Ok(match *self.choose(condition, arm)? {
            [] => build::poison(self.types.value(ty)),
            [(only, _)] => only,
            ref both => self.builder.phi(self.types.value(ty), both).as_basic_value(),
        })
    }
}
