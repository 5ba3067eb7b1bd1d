//! The variables of the enclosing function that a block's body names (OpenCL C 6.14.4).
//!
//! Each stands for a `const` local variable of the body, which starts as a copy of the literal's.

use amdcc_syntax::ast::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprKind, Node, StmtId, Storage, Unit, Variable, VariableId};
use crate::types::{AddressSpace, Cvr};

pub(super) struct OpenBlock {
    /// Earlier variables were declared outside the block.
    first_variable: VariableId,
    /// By the variable that the name was declared as.
    captures: FxHashMap<VariableId, Capture>,
}

#[derive(Clone, Copy)]
pub(super) struct Capture {
    /// The variable, or the copy that the block around this one has of it.
    pub source: VariableId,
    pub copy: VariableId,
}

impl OpenBlock {
    pub fn new(unit: &Unit) -> OpenBlock {
        let first_variable = VariableId::from_raw((unit.variables.len() as u32).into());
        OpenBlock { first_variable, captures: FxHashMap::default() }
    }

    /// In order of first mention. One in `sizeof` leaves no trace in the tree, and does not count.
    pub fn captures_in(self, unit: &Unit, body: StmtId) -> Vec<Capture> {
        let exprs = unit.descendants(Node::Stmt(body)).filter_map(Node::expr);
        let mentioned =
            FxHashSet::from_iter(exprs.filter_map(|expr| match unit.exprs[expr].kind {
                ExprKind::Variable(id) => Some(id),
                _ => None,
            }));
        let mut captures = Vec::from_iter(self.captures.into_values());
        captures.retain(|capture| mentioned.contains(&capture.copy));
        captures.sort_unstable_by_key(|capture| capture.copy);
        captures
    }
}

impl Checker<'_> {
    /// What stands for the variable `id` here, where `name` mentions it.
    pub(in crate::check) fn captured(&mut self, id: VariableId, name: Name) -> Checked<VariableId> {
        let outside = self.blocks.open.partition_point(|block| block.first_variable <= id);
        if outside == self.blocks.open.len() || !self.needs_capture(&self.unit.variables[id]) {
            return Ok(id);
        }
        let ty = self.unit.variables[id].ty;
        if self.types().block(ty.id).is_some() {
            return self.fail(name.span, messages::BlockInBlock { name: self.name(name.symbol) });
        }
        self.complete(ty.id, "a captured variable", name.span)?;
        let ty = ty.with_cvr(Cvr::CONST).in_space(AddressSpace::Private);
        let mut source = id;
        for level in outside..self.blocks.open.len() {
            source = match self.blocks.open[level].captures.get(&id) {
                Some(known) => known.copy,
                None => {
                    let Variable { name, span, align, .. } = self.unit.variables[id];
                    let copy = self.add_variable(name, ty, span, Storage::Automatic);
                    self.unit.variables[copy].align = align;
                    self.watch.uses.variable(copy);
                    self.blocks.open[level].captures.insert(id, Capture { source, copy });
                    copy
                }
            };
        }
        Ok(source)
    }

    /// A constant number is never read from its variable. As in clang, `local` memory is copied.
    fn needs_capture(&self, variable: &Variable) -> bool {
        match variable.storage {
            Storage::Static(_) => variable.ty.space == AddressSpace::Local,
            _ => {
                variable.constant.is_none()
                    || variable.ty.is_volatile()
                    || !self.types().is_arithmetic(variable.ty.id)
            }
        }
    }

    /// Whether `id`, which a name has just given, belongs to a function around the current block.
    pub(in crate::check) fn is_capture(&self, id: VariableId) -> bool {
        self.blocks.open.last().is_some_and(|block| {
            block.captures.values().any(|capture| capture.copy == id)
                || id < block.first_variable && self.unit.variables[id].static_storage().is_none()
        })
    }
}
