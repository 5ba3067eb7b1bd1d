//! A set that may hold most of a unit's nodes, for which hashing would cost more than the walk.

use la_arena::Idx;

use super::{Node, Unit};

#[derive(Debug)]
pub(crate) struct NodeSet {
    exprs: Vec<bool>,
    stmts: Vec<bool>,
}

impl NodeSet {
    pub fn none_of(unit: &Unit) -> NodeSet {
        NodeSet { exprs: vec![false; unit.exprs.len()], stmts: vec![false; unit.stmts.len()] }
    }

    pub fn insert(&mut self, node: Node) {
        match node {
            Node::Expr(id) => self.exprs[index(id)] = true,
            Node::Stmt(id) => self.stmts[index(id)] = true,
        }
    }

    pub fn contains(&self, node: Node) -> bool {
        match node {
            Node::Expr(id) => self.exprs[index(id)],
            Node::Stmt(id) => self.stmts[index(id)],
        }
    }
}

fn index<T>(id: Idx<T>) -> usize {
    id.into_raw().into_u32() as usize
}
