//! Which statements and expressions are compiled.
//!
//! Portable headers keep what a target lacks in unused static functions and behind constant
//! conditions, and clang accepts that. So this walks what code generation will: from the roots,
//! along live branches.

mod trial;

use std::slice::from_ref;

use rustc_hash::FxHashSet;

use crate::tree::{
    Callee, ExprKind, FunctionId, Global, LogicalOp, Node, NodeSet, StmtId, StmtKind, Unit,
    VariableId,
};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    AtStart,
    AtLabels,
}

#[derive(Default)]
struct Walk {
    pending: Vec<Node>,
    functions: FxHashSet<FunctionId>,
    variables: FxHashSet<VariableId>,
}

impl Unit {
    /// The answers are found once, so nothing may ask before the tree is whole.
    pub(crate) fn is_compiled(&self, node: Node) -> bool {
        self.compiled.get_or_init(|| self.walk_from_roots()).contains(node)
    }

    fn walk_from_roots(&self) -> NodeSet {
        let mut walk = Walk::default();
        for (id, _) in self.functions.iter().filter(|(_, function)| function.is_root()) {
            walk.reach_function(self, id);
        }
        for (id, _) in self.variables.iter().filter(|(_, variable)| variable.is_root()) {
            walk.reach_variable(self, id);
        }
        for alias in &self.aliases {
            match alias.target {
                Global::Function(id) => walk.reach_function(self, id),
                Global::Variable(id) => walk.reach_variable(self, id),
            }
        }
        let mut nodes = NodeSet::none_of(self);
        while let Some(node) = walk.pending.pop() {
            nodes.insert(node);
            if let Node::Expr(expr) = node {
                match self.exprs[expr].kind {
                    ExprKind::Call(Callee::Function(id), _) | ExprKind::Function(id) => {
                        walk.reach_function(self, id)
                    }
                    ExprKind::Variable(id) => walk.reach_variable(self, id),
                    _ => {}
                }
            }
            self.for_each_live_child(node, |child| walk.pending.push(child));
        }
        nodes
    }

    /// The nodes in a function's `body` that can run when it is called.
    pub(crate) fn live_nodes(&self, body: StmtId) -> FxHashSet<Node> {
        let (mut nodes, mut pending) = (FxHashSet::default(), vec![Node::Stmt(body)]);
        while let Some(node) = pending.pop() {
            nodes.insert(node);
            self.for_each_live_child(node, |child| pending.push(child));
        }
        nodes
    }

    fn for_each_live_child(&self, node: Node, mut visit: impl FnMut(Node)) {
        let (stmts, entry) = match node {
            Node::Stmt(stmt) if let StmtKind::Switch(switch) = &self.stmts[stmt].kind => {
                visit(Node::Expr(switch.value));
                (sequence(self, switch.body).unwrap_or(from_ref(&switch.body)), Entry::AtLabels)
            }
            Node::Stmt(stmt) if let Some(stmts) = sequence(self, stmt) => (stmts, Entry::AtStart),
            _ => {
                let dead = dead_child(self, node);
                return self.for_each_child(node, |child| {
                    if Some(child) != dead {
                        visit(child);
                    }
                });
            }
        };
        follow(self, stmts, entry, &mut |stmt| visit(Node::Stmt(stmt)));
    }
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

/// Visits those of `stmts` that no jump before them cuts off, and tells whether control may pass
/// the last.
fn follow(unit: &Unit, stmts: &[StmtId], entry: Entry, visit: &mut dyn FnMut(StmtId)) -> bool {
    let mut is_open = entry == Entry::AtStart;
    for &stmt in stmts {
        if is_open || unit.contains_label(stmt) {
            visit(stmt);
            is_open = may_complete(unit, stmt);
        }
    }
    is_open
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
        _ => {
            sequence(unit, stmt).is_none_or(|stmts| follow(unit, stmts, Entry::AtStart, &mut drop))
        }
    }
}
