//! Variables and functions that nothing uses.
//!
//! Uses are counted as names are looked up, since one in `sizeof` leaves no trace in the tree.

use amdcc_diagnostics::Span;
use la_arena::ArenaMap;

use crate::check::{Checker, messages};
use crate::tree::{
    ExprId, ExprKind, Function, FunctionFlags, FunctionId, Global, Linkage, Storage, Variable,
    VariableId,
};

#[derive(Default)]
pub(in crate::check) struct Uses {
    variables: ArenaMap<VariableId, Count>,
    functions: ArenaMap<FunctionId, ()>,
    pub takes_function_address: bool,
}

#[derive(Clone, Copy, Default)]
struct Count {
    mentions: u32,
    /// The mentions that only change the variable.
    writes: u32,
}

impl Uses {
    pub fn variable(&mut self, id: VariableId) {
        self.variables.entry(id).or_default().mentions += 1;
    }

    pub fn function(&mut self, id: FunctionId) {
        self.functions.insert(id, ());
    }
}

impl Checker<'_> {
    /// Notes that the value of `expr` is not wanted.
    pub(in crate::check) fn count_write(&mut self, expr: ExprId) {
        if let ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } =
            self.unit.exprs[expr].kind
            && let ExprKind::Variable(id) = self.unit.exprs[target].kind
        {
            self.watch.uses.variables.entry(id).or_default().writes += 1;
        }
    }

    pub(super) fn warn_of_unused(&mut self) {
        for alias in &self.unit.aliases {
            match alias.target {
                Global::Function(id) => self.watch.uses.function(id),
                Global::Variable(id) => self.watch.uses.variable(id),
            }
        }
        for id in Vec::from_iter(self.unit.variables.iter().map(|(id, _)| id)) {
            self.warn_of_unused_variable(id);
        }
        for id in Vec::from_iter(self.unit.functions.iter().map(|(id, _)| id)) {
            self.warn_of_unused_function(id);
        }
    }

    fn warn_of_unused_variable(&mut self, id: VariableId) {
        let variable @ &Variable { name: Some(name), ty, span, .. } = &self.unit.variables[id]
        else {
            return;
        };
        let Count { mentions, writes } =
            self.watch.uses.variables.get(id).copied().unwrap_or_default();
        let is_of_file = match &variable.storage {
            _ if mentions > writes || variable.is_root() => return,
            Storage::Parameter => return,
            Storage::Static(storage) if storage.linkage != Linkage::Internal => return,
            Storage::Static(storage) => storage.owner.is_none(),
            Storage::Automatic | Storage::Register => false,
        };
        let name = self.name(name);
        match (mentions, is_of_file) {
            (0, true) if ty.is_const() && self.is_in_header(span) => return,
            (0, true) if ty.is_const() => self.report(span, messages::UnusedConstant { name }),
            (0, _) => self.report(span, messages::UnusedVariable { name }),
            (_, false) => self.report(span, messages::OnlySet { name }),
            _ => return,
        };
    }

    /// A header offers its inline functions to every unit that includes it.
    fn warn_of_unused_function(&mut self, id: FunctionId) {
        let function @ &Function { name, span, flags, .. } = &self.unit.functions[id];
        let is_offered = flags.contains(FunctionFlags::INLINE) && self.is_in_header(span);
        let is_used = function.is_root() || self.watch.uses.functions.contains_idx(id);
        if function.linkage == Linkage::Internal && !is_used && !is_offered {
            self.report(span, messages::UnusedFunction { name: self.name(name) });
        }
    }

    fn is_in_header(&self, span: Span) -> bool {
        self.sources.includes(span.start).next().is_some()
    }
}
