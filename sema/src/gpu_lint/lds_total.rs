//! Refuses a kernel whose work-group memory is more than the processor has.

use amdcc_builtins::Processor;
use amdcc_diagnostics::Diagnostics;
use rustc_hash::FxHashSet;

use super::survey::is_local;
use super::{Program, messages};
use crate::tree::{
    Callee, Definition, ExprId, ExprKind, FunctionId, Node, StmtId, Unit, VariableId,
};

pub(super) fn check(program: &Program, diagnostics: &mut Diagnostics) {
    let (unit, target) = (program.unit, program.target);
    let size = |id: VariableId| unit.types.layout(unit.variables[id].ty.id).map_or(0, |it| it.size);
    let sum = |ids: &[VariableId]| ids.iter().map(|&id| size(id)).fold(0, u64::saturating_add);
    let fits = |bytes| target.ask(|it| bytes <= it.processor().lds_bytes().into());
    let all =
        Vec::from_iter(unit.variables.iter().filter(|it| is_local(it.1.ty.space)).map(|it| it.0));
    if Processor::all().all(|it| sum(&all) <= it.lds_bytes().into()) {
        return;
    }
    for (id, _) in program.survey.roots().filter(|&(id, _)| unit.functions[id].is_kernel()) {
        if fits(sum(&local_variables(program, id, |it| it.exprs.clone()))) {
            continue;
        }
        // LLVM allocates nothing for dead code, which takes longer to tell.
        let mut used = local_variables(program, id, |it| live_exprs(unit, it.body));
        used.sort_by_key(|&id| (u64::MAX - size(id), id));
        let total = sum(&used);
        if !fits(total) {
            let (limit, processor) = (target.ask(|it| it.processor().lds_bytes()), target.name());
            let kernel = unit.names.name(unit.functions[id].name).to_owned();
            let message = messages::LdsOverLimit { kernel, total, limit, processor };
            let error = diagnostics.report(unit.variables[used[0]].span, message);
            for id in used {
                error.note(
                    unit.variables[id].span,
                    format!("`{}` takes {} bytes", name(unit, id), size(id)),
                );
            }
        }
    }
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
                ExprKind::Variable(id) if is_local(unit.exprs[expr].ty.space) => used.extend([id]),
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

fn live_exprs(unit: &Unit, body: StmtId) -> impl Iterator<Item = ExprId> + use<> {
    unit.live_nodes(body).into_iter().filter_map(|node| match node {
        Node::Expr(expr) => Some(expr),
        Node::Stmt(_) => None,
    })
}

pub(super) fn name(unit: &Unit, variable: VariableId) -> String {
    unit.variables[variable].name.map_or("", |name| unit.names.name(name)).to_owned()
}
