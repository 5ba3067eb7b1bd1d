//! Which objects a pointer may point into, across calls.
//!
//! A pointer is followed back through offsets, casts, `phi`, `select`, parameters, results and
//! plain local variables. The trail ends at any other memory and at integers. What comes from
//! there may be any object that has *escaped*, which means that its address went there.

use amdcc_llvm::ir::{Constant, Function, Opcode::*, Value};
use rustc_hash::FxHashSet;

use super::{CallGraph, accesses_to, variable_at};
use crate::spaces::has_odd_null;

#[derive(Clone, Debug, Default)]
pub(crate) struct Origins<'m> {
    /// Global variables, `alloca`s and the parameters of kernels, each once.
    pub objects: Vec<Value<'m>>,
    pub may_be_null: bool,
    /// Whether it may point anywhere else, such as into what another module owns.
    pub may_be_other: bool,
}

pub(crate) struct PointerOrigins<'a, 'm> {
    graph: &'a CallGraph<'m>,
    scope: FxHashSet<Function<'m>>,
    escaped: Vec<Value<'m>>,
}

/// One step back from a pointer.
enum Source<'m> {
    Pointer(Value<'m>),
    Object,
    Null,
    Escaped,
    Other,
}

impl<'a, 'm> PointerOrigins<'a, 'm> {
    /// Looks only into the functions of `scope`, and keeps track only of the escaped objects that
    /// `is_of_interest`. Constants that are built on those must have been expanded.
    pub(crate) fn new(
        graph: &'a CallGraph<'m>,
        scope: &[Function<'m>],
        is_of_interest: impl Fn(Value<'m>) -> bool,
    ) -> Self {
        let mut analysis =
            PointerOrigins { graph, scope: scope.iter().copied().collect(), escaped: Vec::new() };
        let instructions = scope.iter().flat_map(|function| function.instructions());
        let escaping = instructions.flat_map(escaping_pointers).collect();
        analysis.escaped = analysis.of_any(escaping).objects;
        analysis.escaped.retain(|&object| is_of_interest(object));
        analysis
    }

    pub(crate) fn of(&self, pointer: Value<'m>) -> Origins<'m> {
        self.of_any(vec![pointer])
    }

    pub(crate) fn escaped(&self) -> &[Value<'m>] {
        &self.escaped
    }

    pub(crate) fn of_any(&self, mut pending: Vec<Value<'m>>) -> Origins<'m> {
        let (mut origins, mut seen) = (Origins::default(), FxHashSet::default());
        while let Some(pointer) = pending.pop() {
            if !seen.insert(pointer) {
                continue;
            }
            for source in self.sources(pointer) {
                match source {
                    Source::Pointer(earlier) => pending.push(earlier),
                    Source::Object => origins.objects.push(pointer),
                    Source::Null => origins.may_be_null = true,
                    Source::Other => origins.may_be_other = true,
                    Source::Escaped => {
                        origins.may_be_other = true;
                        pending.extend(&self.escaped);
                    }
                }
            }
        }
        origins
    }

    fn sources(&self, pointer: Value<'m>) -> Vec<Source<'m>> {
        let operands = pointer.operands().filter(|it| it.is_pointer()).map(Source::Pointer);
        match (pointer.opcode(), pointer.as_constant()) {
            (Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMBitCast), _)
            | (Some(LLVMFreeze | LLVMPHI | LLVMSelect), _) => operands.collect(),
            (Some(LLVMAlloca), _) | (_, Some(Constant::Variable(_))) => vec![Source::Object],
            (Some(LLVMLoad), _) => loaded(pointer),
            (Some(LLVMCall), _) => self.returned(pointer),
            (Some(_), _) => vec![Source::Escaped],
            (_, Some(Constant::Alias(target))) => vec![Source::Pointer(target)],
            (_, Some(Constant::Undefined)) => Vec::new(),
            (_, Some(Constant::Zero)) if !has_odd_null(pointer) => vec![Source::Null],
            (_, Some(_)) => vec![Source::Other],
            (None, None) => self.passed(pointer),
        }
    }

    fn passed(&self, parameter: Value<'m>) -> Vec<Source<'m>> {
        let (function, index) = parameter.as_parameter().expect("nothing else is left");
        if function.is_kernel() {
            return vec![Source::Object];
        }
        let arguments = self.graph.call_sites(function).iter().map(|call| {
            let is_seen = call.value().function().is_some_and(|it| self.scope.contains(&it));
            let argument = call.argument(index).filter(|&it| is_seen && it.is_pointer());
            argument.map_or(Source::Other, Source::Pointer)
        });
        let has_other_callers = function.is_exported() || self.graph.is_address_taken(function);
        arguments.chain(has_other_callers.then_some(Source::Other)).collect()
    }

    /// A function that is out of sight may give back any of its arguments.
    fn returned(&self, result: Value<'m>) -> Vec<Source<'m>> {
        let call = result.as_call().expect("it has that opcode");
        let targets = self.graph.targets(call);
        let seen = targets.iter().filter(|&target| self.scope.contains(target));
        let exits = seen.clone().flat_map(|it| it.blocks()).map(|block| block.terminator());
        let results =
            exits.filter(|it| it.opcode() == Some(LLVMRet)).filter_map(|it| it.operand(0));
        let mut sources: Vec<_> =
            results.filter(|it| it.is_pointer()).map(Source::Pointer).collect();
        if targets.is_empty() || seen.count() < targets.len() {
            sources.extend(call.arguments().filter(|it| it.is_pointer()).map(Source::Pointer));
            sources.push(Source::Other);
        }
        sources
    }
}

fn loaded(load: Value) -> Vec<Source> {
    match load.operand(0).and_then(stores_to_variable) {
        Some(stores) => stores.iter().filter_map(|it| it.operand(0)).map(Source::Pointer).collect(),
        None => vec![Source::Escaped],
    }
}

/// Every store to the `alloca` at `address`, if that is only loaded and stored whole.
fn stores_to_variable(address: Value) -> Option<Vec<Value>> {
    let mut accesses = variable_at(address).and_then(accesses_to)?;
    accesses.retain(|access| access.opcode() == Some(LLVMStore));
    Some(accesses)
}

/// The operands of `instruction` that go where they cannot be followed.
fn escaping_pointers(instruction: Value) -> impl Iterator<Item = Value> {
    let is_followed = |store: Value| store.operand(1).and_then(stores_to_variable).is_some();
    let range = match instruction.opcode() {
        Some(LLVMStore) if instruction.operand(0).is_some_and(Value::is_pointer) => {
            0..usize::from(!is_followed(instruction))
        }
        Some(LLVMAtomicRMW | LLVMAtomicCmpXchg) => 1..usize::MAX,
        Some(LLVMPtrToInt | LLVMPtrToAddr | LLVMInsertValue | LLVMInsertElement) => 0..usize::MAX,
        // They make a vector of pointers.
        Some(LLVMGetElementPtr | LLVMBitCast) if !instruction.is_pointer() => 0..1,
        _ => instruction.as_call().map_or(0..0, |call| {
            call.fixed_argument_count().map_or(0..0, |fixed| fixed..call.arguments().count())
        }),
    };
    instruction.operands().take(range.end).skip(range.start).filter(|it| it.is_pointer())
}
