//! Which `llvm.assume(true) ["align"(pointer, bytes)]` calls hold at each instruction.
//!
//! One holds where every path from the entry has passed it: a forward data-flow problem over sets
//! of calls, met by intersection.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Function, Opcode, Value};
use rustc_hash::FxHashMap;

use super::Alignment;
use crate::spaces::has_odd_null;

/// A set of one function's assumptions. Those past the first 64 are not used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Assumed(u64);

#[derive(Debug, Default)]
pub(super) struct Assumptions<'m> {
    /// Has only the instructions of functions that assume something.
    before: FxHashMap<Value<'m>, Assumed>,
    /// Keyed by function too, since several may each assume something of one global.
    claims: FxHashMap<(Function<'m>, Value<'m>), Vec<(Assumed, Alignment)>>,
}

impl<'m> Assumptions<'m> {
    pub(super) fn new(module: &'m Module) -> Assumptions<'m> {
        let mut assumptions = Assumptions::default();
        let mut calls_in = FxHashMap::<Function, FxHashMap<Value, Assumed>>::default();
        let assume = ir::functions(module).find(|function| function.name() == "llvm.assume");
        for call in assume.into_iter().flat_map(Function::calls) {
            let claims: Vec<_> = call.bundles("align").iter().filter_map(|b| claim(b)).collect();
            let Some(function) = call.value().function().filter(|_| !claims.is_empty()) else {
                continue;
            };
            let calls = calls_in.entry(function).or_default();
            let Some(bit) = 1u64.checked_shl(calls.len() as u32).map(Assumed) else { continue };
            calls.insert(call.value(), bit);
            for (pointer, alignment) in claims {
                // A pointer is often cast to the generic space just to be assumed aligned.
                for pointer in [Some(pointer), uncast(pointer)].into_iter().flatten() {
                    assumptions
                        .claims
                        .entry((function, pointer))
                        .or_default()
                        .push((bit, alignment));
                }
            }
        }
        for (function, calls) in calls_in {
            assumptions.propagate(function, &calls);
        }
        assumptions
    }

    /// What holds just before `instruction`.
    pub(super) fn at(&self, instruction: Value<'m>) -> Assumed {
        self.before.get(&instruction).copied().unwrap_or_default()
    }

    /// The most that the members of `assumed` say of `value`.
    pub(super) fn about(
        &self,
        function: Function<'m>,
        value: Value<'m>,
        assumed: Assumed,
    ) -> Alignment {
        let claims = self.claims.get(&(function, value)).into_iter().flatten();
        let holding = claims.filter(|(bit, _)| assumed.0 & bit.0 != 0);
        holding.map(|&(_, alignment)| alignment).fold(Alignment::ONE, Alignment::max)
    }

    fn propagate(&mut self, function: Function<'m>, calls: &FxHashMap<Value<'m>, Assumed>) {
        let mut on_entry = FxHashMap::default();
        let mut pending = Vec::from_iter(function.blocks().next().map(|entry| (entry, 0)));
        while let Some((block, arriving)) = pending.pop() {
            let previous = on_entry.get(&block).copied();
            let mut holding = previous.unwrap_or(u64::MAX) & arriving;
            if on_entry.insert(block, holding) == Some(holding) {
                continue;
            }
            for instruction in block.instructions() {
                self.before.insert(instruction, Assumed(holding));
                holding |= calls.get(&instruction).map_or(0, |bit| bit.0);
            }
            pending.extend(block.successors().map(|successor| (successor, holding)));
        }
    }
}

/// A third operand is an offset: `pointer - offset` is what is aligned.
fn claim<'m>(bundle: &[Value<'m>]) -> Option<(Value<'m>, Alignment)> {
    let constant = |index: usize| bundle[index].as_integer().map(i64::cast_unsigned);
    let bytes = constant(1).filter(|bytes| bytes.is_power_of_two())?;
    let offset = if bundle.len() > 2 { constant(2)? } else { 0 };
    Some((bundle[0], Alignment::of(bytes | offset)))
}

fn uncast(pointer: Value) -> Option<Value> {
    let source = pointer.operand(0).filter(|_| pointer.opcode() == Some(Opcode::LLVMAddrSpaceCast));
    source.filter(|source| !has_odd_null(*source))
}
