//! What must happen when control leaves a scope, and the jumps that leave one.
//!
//! Each jump runs the cleanups that it passes in line. Only objects in blocks without labels have
//! their lifetimes marked, so no jump can skip a start, and every `goto` passes all the ends.

use amdcc_sema::tree::{ExprId, LabelId, Node, StmtId, StmtKind};
use inkwell::values::PointerValue;

use super::Body;
use crate::Result;
use crate::builder::Label;

/// The innermost block.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    block: StmtId,
    /// Worked out when first asked.
    has_label: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Cleanup<'ctx> {
    EndLifetime(PointerValue<'ctx>),
    /// Frees a variable-length array that was declared in `block`.
    RestoreStack {
        saved: PointerValue<'ctx>,
        block: StmtId,
    },
    /// The `cleanup` of a variable that was declared in `block`.
    Call {
        call: ExprId,
        block: StmtId,
    },
}

/// Where `break` or `continue` leads, and how many cleanups are pending there.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub label: Label,
    depth: usize,
}

#[derive(Clone, Copy)]
pub(super) struct GotoTarget {
    pub label: Label,
    /// The variable-length arrays and `cleanup`s in scope at the label, once it has been reached.
    guarded: Option<usize>,
}

impl Scope {
    pub fn new(block: StmtId) -> Scope {
        Scope { block, has_label: None }
    }
}

impl<'ctx> Body<'_, 'ctx> {
    /// Runs `emit`, then the cleanups that it added.
    pub(super) fn with_cleanups<T>(
        &mut self,
        emit: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let depth = self.cleanups.len();
        let result = emit(self)?;
        self.run_cleanups(depth)?;
        self.cleanups.truncate(depth);
        Ok(result)
    }

    pub(super) fn run_cleanups(&mut self, depth: usize) -> Result<()> {
        (depth..self.cleanups.len()).rev().try_for_each(|at| self.run_cleanup(self.cleanups[at]))
    }

    fn run_cleanup(&mut self, cleanup: Cleanup<'ctx>) -> Result<()> {
        let (name, pointer) = match cleanup {
            _ if !self.builder.is_open() => return Ok(()),
            Cleanup::Call { call, .. } => return self.with_cleanups(|this| this.discard(call)),
            Cleanup::EndLifetime(slot) => ("llvm.lifetime.end", slot),
            Cleanup::RestoreStack { saved, .. } => ("llvm.stackrestore", saved),
        };
        self.intrinsic(name, &[pointer.get_type().into()], &[pointer.into()]);
        Ok(())
    }

    /// Lets the slot share its room with others outside of the innermost set of cleanups.
    pub(super) fn start_lifetime(&mut self, slot: PointerValue<'ctx>) {
        if self.shared.options.optimizes() && !self.scope_has_label() {
            self.intrinsic("llvm.lifetime.start", &[slot.get_type().into()], &[slot.into()]);
            self.cleanups.push(Cleanup::EndLifetime(slot));
        }
    }

    fn scope_has_label(&mut self) -> bool {
        let Scope { block, has_label } = &mut self.scope;
        *has_label.get_or_insert_with(|| self.unit.contains_label(*block))
    }

    pub(super) fn restore_stack_on_exit(&mut self, saved: PointerValue<'ctx>) {
        self.cleanups.push(Cleanup::RestoreStack { saved, block: self.scope.block });
    }

    pub(super) fn call_on_exit(&mut self, call: ExprId) {
        self.cleanups.push(Cleanup::Call { call, block: self.scope.block });
    }

    pub(super) fn new_exit(&mut self) -> Exit {
        Exit { label: self.builder.label(), depth: self.cleanups.len() }
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Result<()> {
        self.run_cleanups(exit.depth)?;
        self.builder.jump(exit.label);
        Ok(())
    }

    pub(super) fn goto_target(&mut self, id: LabelId) -> GotoTarget {
        *self
            .labels
            .entry(id)
            .or_insert_with(|| GotoTarget { label: self.builder.label(), guarded: None })
    }

    pub(super) fn reach_label(&mut self, id: LabelId) {
        let label = self.goto_target(id).label;
        self.builder.bind_for_later_jumps(label);
        self.labels.insert(id, GotoTarget { label, guarded: Some(self.guarded_blocks().count()) });
    }

    pub(super) fn goto(&mut self, id: LabelId) -> Result<()> {
        let target = self.goto_target(id);
        // A label that is still to come is in a variable's scope if it is in the variable's block.
        let kept = target.guarded.unwrap_or_else(|| {
            self.guarded_blocks().take_while(|&block| self.holds_label(block, id)).count()
        });
        let mut guarded = self.guarded_blocks().count();
        for cleanup in self.cleanups.clone().into_iter().rev() {
            if let Cleanup::RestoreStack { .. } | Cleanup::Call { .. } = cleanup {
                guarded -= 1;
                if guarded < kept {
                    break;
                }
            }
            self.run_cleanup(cleanup)?;
        }
        self.builder.jump(target.label);
        Ok(())
    }

    /// The block of each variable-length array and `cleanup` in scope, outermost first.
    fn guarded_blocks(&self) -> impl Iterator<Item = StmtId> {
        self.cleanups.iter().filter_map(|cleanup| match *cleanup {
            Cleanup::RestoreStack { block, .. } | Cleanup::Call { block, .. } => Some(block),
            Cleanup::EndLifetime(_) => None,
        })
    }

    fn holds_label(&self, block: StmtId, label: LabelId) -> bool {
        self.unit.any_within(Node::Stmt(block), &|node| match node {
            Node::Stmt(stmt) => {
                matches!(self.unit.stmts[stmt].kind, StmtKind::Label(id, _) if id == label)
            }
            Node::Expr(_) => false,
        })
    }
}
