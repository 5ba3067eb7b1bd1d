//! Makes whatever ordered accesses to LDS order global memory too, now that the data is there.

use amdcc_builtins::library::Symbol;
use amdcc_llvm::ir::{Builder, Call, Function, Opcode, Ordering::*, Value};
use rustc_hash::FxHashSet;

use super::calls;
use super::helpers::Helpers;

/// Hand-made barriers wait for LDS alone, and a library's may be told to.
const SYNCHRONIZING: [&str; 10] = [
    "llvm.amdgcn.s.barrier",
    "llvm.amdgcn.s.waitcnt",
    "llvm.amdgcn.s.wait.dscnt",
    "llvm.amdgcn.ds.atomic.",
    "barrier",
    "work_group_barrier",
    "mem_fence",
    "read_mem_fence",
    "write_mem_fence",
    "atomic_work_item_fence",
];

pub(super) fn widen_synchronization<'m>(
    functions: impl Iterator<Item = Function<'m>>,
    helpers: &Helpers<'m>,
) {
    let mut seen = FxHashSet::default();
    let instructions = functions.filter(|&it| seen.insert(it)).flat_map(Function::instructions);
    for instruction in instructions.collect::<Vec<_>>() {
        if instruction.opcode() == Some(Opcode::LLVMFence) {
            // It is what limits a fence to some address spaces.
            instruction.remove_metadata("mmra");
        } else if let Some(next) = instruction.next().filter(|_| may_synchronize(instruction)) {
            helpers.call(&Builder::before(instruction), "amdcc.block.release", &[]);
            helpers.call(&Builder::before(next), "amdcc.block.acquire", &[]);
        }
    }
}

/// An atomic access may be limited to its own address space, which some of the data has left.
fn may_synchronize(instruction: Value) -> bool {
    let is_relaxed = |it| matches!(it, LLVMAtomicOrderingUnordered | LLVMAtomicOrderingMonotonic);
    instruction.ordering().is_some_and(|it| !is_relaxed(it))
        || instruction.as_call().is_some_and(call_may_synchronize)
}

fn call_may_synchronize(call: Call) -> bool {
    let Some(callee) = call.callee() else { return call.is_inline_assembly() };
    let name = callee.name();
    let is_listed = SYNCHRONIZING.iter().any(|it| Symbol::parse(&name).name.starts_with(it));
    !callee.is_defined() && (is_listed || !calls::is_known(callee))
}
