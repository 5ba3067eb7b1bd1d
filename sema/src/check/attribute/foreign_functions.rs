//! Functions whose `target` attribute asks for what the unit's processor lacks.
//!
//! Portable code calls one only after a test, which may take the optimizer or a launch to decide.
//! LLVM drops such a function and leaves a call of address 0. Here its body becomes a trap.

use amdcc_builtins::{Builtin, TargetError};
use rustc_hash::FxHashSet;
use thin_vec::ThinVec;

use crate::check::{Checker, messages};
use crate::tree::{Callee, ExprId, ExprKind, FunctionId, Node, Stmt, StmtKind, Unit};
use crate::types::TypeId;

impl Checker<'_> {
    pub(in crate::check) fn settle_foreign_functions(&mut self) {
        let foreign = self.unit.functions.iter().filter_map(|(id, function)| {
            let own = function.target.as_ref().filter(|own| !own.lacks_block_saves())?;
            Some((id, function.definition.as_ref()?.body, own.span, own.conflict.clone()?))
        });
        let foreign = Vec::from_iter(foreign);
        if foreign.is_empty() || self.options.stops_at_ir {
            return;
        }
        let references =
            Vec::from_iter(self.unit.exprs.iter().filter_map(|(id, expr)| match expr.kind {
                ExprKind::Call(Callee::Function(to), _) | ExprKind::Function(to) => Some((id, to)),
                _ => None,
            }));
        let unguarded = unguarded_functions(&self.unit, &references);
        for (id, body, span, reason) in foreign {
            let is_for_others = matches!(
                reason,
                TargetError::UnsupportedFeature { .. } | TargetError::OtherProcessor { .. }
            );
            if !is_for_others || unguarded.contains(&id) {
                self.defer(Node::Stmt(body), span, messages::ForeignTarget { reason });
                continue;
            }
            let trap = Builtin::from_name("__builtin_trap").expect("it is in the table");
            let trap = ExprKind::Call(Callee::Builtin(trap), ThinVec::new());
            let kind = StmtKind::Expr(self.add(trap, TypeId::VOID, span));
            let stmts = Box::new([self.unit.stmts.alloc(Stmt { kind, span })]);
            if let StmtKind::Block(block) = &mut self.unit.stmts[body].kind {
                block.stmts = stmts;
            }
            self.unit.functions[id].target = None;
            for &(expr, _) in references.iter().filter(|&&(_, to)| to == id) {
                let name = self.unit.mention(id);
                let message = messages::ForeignCall { name, reason: reason.clone() };
                self.defer(Node::Expr(expr), self.span_of(expr), message);
            }
        }
    }
}

/// The entries of the unit, and the functions that those call before any branch.
fn unguarded_functions(unit: &Unit, references: &[(ExprId, FunctionId)]) -> FxHashSet<FunctionId> {
    let referenced = FxHashSet::from_iter(references.iter().map(|&(_, to)| to));
    let entries = (unit.functions.iter())
        .filter(|(id, it)| it.is_kernel() || it.is_root() && !referenced.contains(id));
    let mut pending = Vec::from_iter(entries.map(|(id, _)| id));
    let mut reached = FxHashSet::default();
    while let Some(id) = pending.pop() {
        if reached.insert(id)
            && let Some(definition) = &unit.functions[id].definition
        {
            follow_straight_line(unit, Node::Stmt(definition.body), &mut pending);
        }
    }
    reached
}

/// Collects the calls up to the first statement that may jump, and tells whether there was none.
fn follow_straight_line(unit: &Unit, node: Node, callees: &mut Vec<FunctionId>) -> bool {
    let (mut goes_on, mut returns) = (true, false);
    match node {
        Node::Stmt(stmt) => match unit.stmts[stmt].kind {
            StmtKind::Empty | StmtKind::Block(_) | StmtKind::Sequence(_) => {}
            StmtKind::Declare(_) | StmtKind::Expr(_) => {}
            StmtKind::Return(_) => returns = true,
            _ => return false,
        },
        Node::Expr(expr) => match unit.exprs[expr].kind {
            ExprKind::Conditional { .. } | ExprKind::Logical(..) => return true,
            ExprKind::Call(Callee::Function(id), _) => callees.push(id),
            _ => {}
        },
    }
    unit.for_each_child(node, |child| {
        goes_on = goes_on && follow_straight_line(unit, child, callees);
    });
    goes_on && !returns
}
