//! Refuses builtins and arguments that the target cannot take, but only where they would be compiled.
//!
//! Portable headers keep such calls in unused static functions and behind constant conditions, and
//! clang accepts that. So this walks as code generation will: from the roots, along live branches.

use amdcc_builtins::{Builtin, Feature, FeatureSet};
use rustc_hash::FxHashSet;

use super::{Checker, messages};
use crate::tree::{
    Callee, ExprId, ExprKind, FunctionId, LogicalOp, Node, StmtId, StmtKind, Unit, VariableId,
};

impl Checker<'_> {
    pub(super) fn check_compiled_builtin_calls(&mut self) {
        if self.doubtful_calls.is_empty() {
            return;
        }
        let compiled = compiled_builtin_calls(&self.unit);
        for (call, features) in std::mem::take(&mut self.doubtful_calls) {
            match self.unit.exprs[call].kind {
                _ if !compiled.contains(&call) => {}
                ExprKind::Call(Callee::Builtin(builtin), _)
                    if !builtin.requires().is_met_by(features) =>
                {
                    self.report_unavailable(builtin, call, features);
                }
                ExprKind::Call(Callee::Builtin(builtin), ref arguments) => {
                    let _ = self.check_constraints(builtin, &arguments.clone(), features);
                }
                _ => {}
            }
        }
    }

    fn report_unavailable(&mut self, builtin: Builtin, call: ExprId, features: FeatureSet) {
        let (name, processor) = (builtin.name(), self.target.cpu_name());
        let (span, requires) = (self.unit.exprs[call].span, builtin.requires());
        let requirement = requires.missing_from(features);
        let (report, remedy) = match requires.attainable_on(self.target.processor()) {
            Some(needed) => {
                let flags = needed.iter().filter(|&feature| !features.contains(feature)).map(flag);
                let remedy = format!("compile with {}", flags.collect::<Vec<_>>().join(" and "));
                (self.report(span, messages::DisabledBuiltin { name, requirement }), remedy)
            }
            None => {
                let able = requires.processors().unwrap_or_else(|| "no processor".to_owned());
                let message = messages::UnavailableBuiltin { name, requirement, processor };
                (self.report(span, message), format!("it is available on {able}"))
            }
        };
        report.help(match builtin.counterpart(features) {
            Some(other) => format!("{remedy}; the closest here is `{}`", other.name()),
            None => remedy,
        });
    }
}

fn flag(feature: Feature) -> String {
    match feature {
        Feature::Wavefrontsize64 => "`-mwavefrontsize64`".to_owned(),
        _ => format!("`-target-feature +{feature}`"),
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
        if let Node::Stmt(stmt) = node
            && let Some(stmts) = sequence(unit, stmt)
        {
            walk.pending.extend(reachable(unit, stmts).0.into_iter().map(Node::Stmt));
            continue;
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

fn sequence(unit: &Unit, stmt: StmtId) -> Option<&[StmtId]> {
    match &unit.stmts[stmt].kind {
        StmtKind::Block(block) => Some(&block.stmts),
        StmtKind::Sequence(stmts) => Some(stmts),
        _ => None,
    }
}

/// Those of `stmts` that no jump before them cuts off, and whether control may pass the last.
fn reachable(unit: &Unit, stmts: &[StmtId]) -> (Vec<StmtId>, bool) {
    let (mut reached, mut is_open) = (Vec::new(), true);
    for &stmt in stmts {
        if is_open || unit.contains_label(stmt) {
            reached.push(stmt);
            is_open = may_complete(unit, stmt);
        }
    }
    (reached, is_open)
}

fn may_complete(unit: &Unit, stmt: StmtId) -> bool {
    match unit.stmts[stmt].kind {
        StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue => false,
        StmtKind::Label(_, inner) => may_complete(unit, inner),
        StmtKind::If { condition, then, otherwise } => {
            let known = unit.known_condition(condition).filter(|_| !unit.contains_label(stmt));
            known != Some(false) && may_complete(unit, then)
                || known != Some(true) && otherwise.is_none_or(|it| may_complete(unit, it))
        }
        _ => sequence(unit, stmt).is_none_or(|stmts| reachable(unit, stmts).1),
    }
}
