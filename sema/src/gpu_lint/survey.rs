//! Finds the functions that a warning could be about, in one pass over the unit's expressions.

use amdcc_builtins::library::Group;
use amdcc_builtins::{BufferOperation, Builtin, Role, Typing};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::{Callee, ExprId, ExprKind, Function, FunctionId, Unit};

/// A function with no more expressions is entered for its result alone.
const SMALL: usize = 120;

pub(super) struct Survey<'a> {
    unit: &'a Unit,
    /// The functions that use the GPU's own features, or call one that does, each with such a use.
    concerned: FxHashMap<FunctionId, ExprId>,
    /// Those of them that a function in use calls.
    helpers: FxHashSet<FunctionId>,
}

impl<'a> Survey<'a> {
    pub fn new(unit: &'a Unit) -> Survey<'a> {
        let is_special = |function: &Function| {
            function.library.is_some_and(|it| it.collective() == Some(Group::WorkGroup))
                || buffer_intrinsic(unit, function).is_some()
        };
        let special: FxHashSet<_> =
            unit.functions.iter().filter(|it| is_special(it.1)).map(|it| it.0).collect();
        let (mut pending, mut calls) = (Vec::new(), Vec::new());
        for (id, function) in unit.functions.iter() {
            let Some(definition) = &function.definition else { continue };
            let is_use = |&expr: &ExprId| match unit.exprs[expr].kind {
                ExprKind::Variable(_) => unit.exprs[expr].ty.space.is_local(),
                ExprKind::Call(Callee::Builtin(builtin), _) => has_meaning(builtin),
                ExprKind::Call(Callee::Function(callee), _) => {
                    calls.push((callee, id));
                    special.contains(&callee)
                }
                _ => false,
            };
            // Every expression is visited, for the calls.
            let first = definition.exprs.clone().filter(is_use).reduce(|first, _| first);
            pending.extend(first.map(|expr| (id, expr)));
        }
        let mut concerned = FxHashMap::from_iter(pending.iter().copied());
        if !pending.is_empty() {
            calls.sort_unstable();
        }
        while let Some((callee, expr)) = pending.pop() {
            let first = calls.partition_point(|call| call.0 < callee);
            for &(_, caller) in calls[first..].iter().take_while(|call| call.0 == callee) {
                if concerned.insert(caller, expr).is_none() {
                    pending.push((caller, expr));
                }
            }
        }
        calls.retain(|(callee, caller)| callee != caller && concerned.contains_key(callee));
        let called = FxHashSet::from_iter(calls.iter().map(|call| call.0));
        calls.retain(|(_, caller)| unit.functions[*caller].is_root() || called.contains(caller));
        Survey { unit, concerned, helpers: calls.iter().map(|call| call.0).collect() }
    }

    /// The functions to trace, each with some expression of the unit. OpenCL programs seldom make
    /// their helpers `static`, so one that has callers is judged by what they pass.
    pub fn roots(&self) -> impl Iterator<Item = (FunctionId, ExprId)> {
        let roots = self.unit.functions.iter().filter(|(id, function)| {
            function.is_root() && (function.is_kernel() || !self.helpers.contains(id))
        });
        roots.filter_map(|(id, _)| Some((id, *self.concerned.get(&id)?)))
    }

    pub fn is_concerned(&self, id: FunctionId) -> bool {
        self.concerned.contains_key(&id)
    }

    /// The function's number of expressions, if it is worth entering.
    pub fn cost_of_entering(&self, id: FunctionId) -> Option<usize> {
        let size = self.unit.functions[id].definition.as_ref()?.exprs.len();
        (size <= SMALL || self.is_concerned(id)).then_some(size + 1)
    }
}

pub(super) fn buffer_intrinsic(
    unit: &Unit,
    function: &Function,
) -> Option<(BufferOperation, Vec<Role>)> {
    BufferOperation::of_intrinsic(unit.names.name(function.symbol.asm_label?))
}

fn has_meaning(builtin: Builtin) -> bool {
    let Typing::Prototype(prototype) = builtin.typing() else { return false };
    builtin.effect().is_some()
        || prototype.parameters().iter().any(|it| it.role().is_some() || it.is_uniform())
}
