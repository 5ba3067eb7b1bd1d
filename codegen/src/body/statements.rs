//! Statements. One that cannot be reached is skipped, unless a jump may enter it.

use std::mem::replace;

use amdcc_llvm::build;
use amdcc_sema::tree::{Case, ExprId, Loop, LoopTest, StmtId, StmtKind, Switch};
use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode;

use super::Body;
use super::scopes::{Exit, Scope};
use crate::builder::{Label, splat_constant};
use crate::constants::integer;
use crate::{IrValue, Result, unexpected};

/// A `case` range with more values is tested by a comparison.
const LONGEST_LISTED_RANGE: u128 = 64;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn statement(&mut self, id: StmtId) -> Result<()> {
        if !self.builder.is_open() && !self.unit.contains_label(id) {
            return Ok(());
        }
        let stmt = &self.unit.stmts[id];
        self.locate(stmt.span);
        match stmt.kind {
            StmtKind::Empty => {}
            StmtKind::Block(_) => {
                self.in_debug_scope(stmt.span, |this| this.block(id, |_| Ok(())))?
            }
            StmtKind::Sequence(ref stmts) => stmts.iter().try_for_each(|&id| self.statement(id))?,
            StmtKind::Declare(variable) => self.declare(variable)?,
            StmtKind::Expr(expr) => self.with_cleanups(|this| this.discard(expr))?,
            StmtKind::If { condition, then, otherwise } => {
                self.with_cleanups(|this| this.if_statement(condition, then, otherwise))?
            }
            StmtKind::Loop(repeat) => self.with_cleanups(|this| this.loop_statement(repeat))?,
            StmtKind::Switch(ref switch) => self.switch_statement(switch)?,
            StmtKind::Label(label, inner) => {
                self.reach_label(label);
                self.statement(inner)?;
            }
            StmtKind::Assembly(assembly) => self.with_cleanups(|this| this.assembly(assembly))?,
            StmtKind::Goto(label) => self.goto(label)?,
            StmtKind::Break => self.leave(self.enclosing(self.on_break)?)?,
            StmtKind::Continue => self.leave(self.enclosing(self.on_continue)?)?,
            StmtKind::Return(value) => self.with_cleanups(|this| this.return_statement(value))?,
        }
        Ok(())
    }

    /// Runs `finish` after the block's statements, while its variables still live.
    pub(super) fn block<T>(
        &mut self,
        id: StmtId,
        finish: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let StmtKind::Block(block) = &self.unit.stmts[id].kind else {
            return Err(unexpected(self.span, "a block"));
        };
        let (outer, floats) = (replace(&mut self.scope, Scope::new(id)), self.floats);
        self.set_float_rules(block.floats.or(floats));
        let result = self.with_cleanups(|this| {
            block.stmts.iter().try_for_each(|&stmt| this.statement(stmt))?;
            this.locate(block.close);
            finish(this)
        });
        self.scope = outer;
        self.set_float_rules(floats);
        result
    }

    fn enclosing(&self, exit: Option<Exit>) -> Result<Exit> {
        exit.ok_or_else(|| unexpected(self.span, "an enclosing loop or switch"))
    }

    fn if_statement(
        &mut self,
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    ) -> Result<()> {
        let (on_true, on_false) = (self.builder.label(), self.builder.label());
        self.branch_on(condition, on_true, on_false)?;
        self.builder.bind(on_true);
        self.statement(then)?;
        let Some(otherwise) = otherwise else {
            self.builder.bind(on_false);
            return Ok(());
        };
        let end = self.builder.label();
        self.builder.jump(end);
        self.builder.bind(on_false);
        self.statement(otherwise)?;
        self.builder.bind(end);
        Ok(())
    }

    /// The loop has one back edge, which carries its metadata.
    fn loop_statement(&mut self, repeat: Loop) -> Result<()> {
        let (span, head) = (self.span, self.builder.label());
        let (end, next) = (self.new_exit(), self.new_exit());
        self.builder.bind_for_later_jumps(head);
        if repeat.test == LoopTest::BeforeBody {
            self.leave_unless(repeat.condition, end.label)?;
        }
        let outer = (self.on_break.replace(end), self.on_continue.replace(next));
        self.statement(repeat.body)?;
        (self.on_break, self.on_continue) = outer;

        self.locate(span);
        self.builder.bind(next.label);
        if let Some(step) = repeat.step.filter(|_| self.builder.is_open()) {
            self.with_cleanups(|this| this.discard(step))?;
        }
        if repeat.test == LoopTest::AfterBody {
            self.leave_unless(repeat.condition, end.label)?;
        }
        let back_edge = self.builder.jump(head);
        let properties = self.loop_properties(repeat);
        if !properties.is_empty() {
            self.annotate(back_edge, "llvm.loop", self.shared.context.loop_metadata(&properties));
        }
        self.builder.bind(end.label);
        Ok(())
    }

    fn leave_unless(&mut self, condition: Option<ExprId>, end: Label) -> Result<()> {
        if let Some(condition) = condition {
            let stay = self.builder.label();
            self.branch_on(condition, stay, end)?;
            self.builder.bind(stay);
        }
        Ok(())
    }

    fn switch_statement(&mut self, switch: &Switch) -> Result<()> {
        let value = self.with_cleanups(|this| this.scalar(switch.value))?;
        let end = self.new_exit();
        let mut listed = Vec::with_capacity(switch.cases.len());
        for case in &switch.cases {
            let label = self.goto_target(case.label).label;
            match case.last.wrapping_sub(case.first).cast_unsigned() {
                extra @ ..LONGEST_LISTED_RANGE => listed.extend((0..=extra as i128).map(|step| {
                    (
                        integer(value.into_int_value().get_type(), case.first.wrapping_add(step)),
                        label,
                    )
                })),
                _ => self.branch_if_within(value, case, label),
            }
        }
        let default = switch.default.map_or(end.label, |label| self.goto_target(label).label);
        self.builder.switch(value, &listed, default);
        let outer = self.on_break.replace(end);
        self.statement(switch.body)?;
        self.on_break = outer;
        self.builder.bind(end.label);
        Ok(())
    }

    fn branch_if_within(&mut self, value: IrValue<'ctx>, range: &Case, label: Label) {
        let constant = |number| splat_constant(value.get_type(), number);
        let distance = self.builder.binary(InstructionOpcode::Sub, value, constant(range.first));
        let extent = constant(range.last.wrapping_sub(range.first));
        let is_within = self.builder.compare_integers(IntPredicate::ULE, distance, extent);
        let outside = self.builder.label();
        self.builder.branch(is_within, label, outside);
        self.builder.bind(outside);
    }

    fn return_statement(&mut self, value: Option<ExprId>) -> Result<()> {
        let given = value.map(|value| self.prepare_result(value)).transpose()?.flatten();
        self.run_cleanups(0)?;
        let missing = || self.function.get_type().get_return_type().map(build::undef);
        if self.builder.is_open() {
            self.builder.ret(given.or_else(missing));
        }
        Ok(())
    }
}
