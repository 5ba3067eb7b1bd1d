//! Refuses a kernel whose work-group memory is more than the processor has.

use std::cmp::Reverse;

use amdcc_builtins::Processor;
use amdcc_diagnostics::Diagnostic;
use rustc_hash::FxHashSet;

use super::{Program, messages};
use crate::tree::{Callee, Definition, ExprId, ExprKind, FunctionId, Node, Unit, VariableId};

pub(super) fn check(program: &Program) -> Vec<Diagnostic> {
    let unit = program.unit;
    let all = unit.variables.iter().filter(|(_, variable)| variable.ty.space.is_local());
    let most = total(unit, &Vec::from_iter(all.map(|(id, _)| id)));
    if Processor::all().all(|it| most <= it.lds_bytes().into()) {
        return Vec::new();
    }
    let kernels = program.survey.roots().filter(|&(id, _)| unit.functions[id].is_kernel());
    kernels.filter_map(|(id, _)| check_kernel(program, id)).collect()
}

fn check_kernel(program: &Program, kernel: FunctionId) -> Option<Diagnostic> {
    let (unit, target) = (program.unit, program.target);
    let fits = |bytes| target.ask(|it| bytes <= it.processor().lds_bytes().into());
    if fits(total(unit, &local_variables(program, kernel, |it| it.exprs.clone()))) {
        return None;
    }
    // LLVM allocates nothing for dead code, which takes longer to tell.
    let live = |it: &Definition| unit.live_nodes(it.body).into_iter().filter_map(Node::expr);
    let mut used = local_variables(program, kernel, live);
    let total = total(unit, &used);
    if fits(total) {
        return None;
    }
    used.sort_by_key(|&id| (Reverse(size(unit, id)), id));
    let (limit, processor) = (target.ask(|it| it.processor().lds_bytes()), target.name());
    let kernel = unit.names.name(unit.functions[kernel].name).to_owned();
    let message = messages::LdsOverLimit { kernel, total, limit, processor };
    let mut error = Diagnostic::new(unit.variables[used[0]].span, message);
    for id in used {
        let note = format!("`{}` takes {} bytes", unit.variable_name(id), size(unit, id));
        error.note(unit.variables[id].span, note);
    }
    Some(error)
}

fn size(unit: &Unit, variable: VariableId) -> u64 {
    unit.types.size_or_zero(unit.variables[variable].ty.id)
}

fn total(unit: &Unit, variables: &[VariableId]) -> u64 {
    variables.iter().map(|&id| size(unit, id)).fold(0, u64::saturating_add)
}

/// Those that the kernel and its callees refer to, in the expressions that `exprs_of` picks.
fn local_variables<Exprs: Iterator<Item = ExprId>>(
    program: &Program,
    kernel: FunctionId,
    exprs_of: impl Fn(&Definition) -> Exprs,
) -> Vec<VariableId> {
    let (unit, mut used) = (program.unit, FxHashSet::default());
    let (mut pending, mut reached) = (vec![kernel], FxHashSet::from_iter([kernel]));
    while let Some(function) = pending.pop() {
        for expr in unit.functions[function].definition.iter().flat_map(&exprs_of) {
            match unit.exprs[expr].kind {
                ExprKind::Variable(id) if unit.exprs[expr].ty.space.is_local() => used.extend([id]),
                ExprKind::Call(Callee::Function(id), _)
                    if program.survey.is_concerned(id) && reached.insert(id) =>
                {
                    pending.push(id);
                }
                _ => {}
            }
        }
    }
    Vec::from_iter(used)
}
