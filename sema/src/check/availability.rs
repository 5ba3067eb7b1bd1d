//! Refuses builtins that the target lacks, but only where they would be compiled.
//!
//! Portable headers keep such calls in unused static functions and behind constant conditions, and
//! clang accepts that. So this walks as code generation will: from the roots, along live branches.

use amdcc_builtins::{Builtin, Processor};
use rustc_hash::FxHashSet;

use super::{Checker, messages};
use crate::tree::{
    Callee, ExprId, ExprKind, FunctionId, LogicalOp, Node, StmtKind, Unit, VariableId,
};

impl Checker<'_> {
    pub(super) fn report_unavailable_builtins(&mut self) {
        if self.unavailable_calls.is_empty() {
            return;
        }
        let compiled = compiled_builtin_calls(&self.unit);
        for call in std::mem::take(&mut self.unavailable_calls) {
            if let ExprKind::Call(Callee::Builtin(builtin), _) = self.unit.exprs[call].kind
                && compiled.contains(&call)
            {
                self.report_unavailable(builtin, call);
            }
        }
    }

    fn report_unavailable(&mut self, builtin: Builtin, call: ExprId) {
        let requirement = builtin.requires();
        let able: Vec<_> = Processor::all()
            .filter(|processor| requirement.is_met_by(processor.features()))
            .map(Processor::name)
            .collect();
        let message = messages::UnavailableBuiltin {
            name: builtin.name(),
            processor: self.target.cpu_name(),
            requirement: requirement.to_string(),
        };
        let report = self.diagnostics.report(self.unit.exprs[call].span, message);
        if !able.is_empty() {
            report.help(format!("these processors have it: {}", able.join(", ")));
        }
    }
}

#[derive(Default)]
struct Walk {
    pending: Vec<Node>,
    functions: FxHashSet<FunctionId>,
    variables: FxHashSet<VariableId>,
}

fn compiled_builtin_calls(unit: &Unit) -> FxHashSet<ExprId> {
    let mut walk = Walk::default();
    for (id, _) in unit.functions.iter().filter(|(_, function)| function.is_root()) {
        walk.reach_function(unit, id);
    }
    for (id, _) in unit.variables.iter().filter(|(_, variable)| variable.is_root()) {
        walk.reach_variable(unit, id);
    }
    let mut calls = FxHashSet::default();
    while let Some(node) = walk.pending.pop() {
        if let Node::Expr(expr) = node {
            match unit.exprs[expr].kind {
                ExprKind::Call(Callee::Builtin(_), _) => drop(calls.insert(expr)),
                ExprKind::Call(Callee::Function(id), _) | ExprKind::Function(id) => {
                    walk.reach_function(unit, id)
                }
                ExprKind::Variable(id) => walk.reach_variable(unit, id),
                _ => {}
            }
        }
        let dead = dead_child(unit, node);
        unit.for_each_child(node, |child| {
            walk.pending.extend((Some(child) != dead).then_some(child))
        });
    }
    calls
}

impl Walk {
    fn reach_function(&mut self, unit: &Unit, id: FunctionId) {
        if self.functions.insert(id) {
            self.pending.extend(
                unit.functions[id]
                    .definition
                    .as_ref()
                    .map(|definition| Node::Stmt(definition.body)),
            );
        }
    }

    /// A static variable's initializer may hold the address of a function.
    fn reach_variable(&mut self, unit: &Unit, id: VariableId) {
        let variable = &unit.variables[id];
        if variable.static_storage().is_some() && self.variables.insert(id) {
            self.pending.extend(variable.initializer.map(Node::Expr));
        }
    }
}

/// The child of `node` that a constant condition keeps from ever running.
fn dead_child(unit: &Unit, node: Node) -> Option<Node> {
    let dead = match node {
        Node::Stmt(stmt) => match unit.stmts[stmt].kind {
            StmtKind::If { condition, then, otherwise } => {
                Node::Stmt(if unit.known_condition(condition)? { otherwise? } else { then })
            }
            _ => return None,
        },
        Node::Expr(expr) => match unit.exprs[expr].kind {
            ExprKind::Conditional { condition, then, otherwise } => {
                Node::Expr(if unit.known_condition(condition)? { otherwise } else { then })
            }
            ExprKind::Logical(op, first, second)
                if unit.known_condition(first)? == (op == LogicalOp::Or) =>
            {
                Node::Expr(second)
            }
            _ => return None,
        },
    };
    (!matches!(dead, Node::Stmt(stmt) if unit.contains_label(stmt))).then_some(dead)
}
