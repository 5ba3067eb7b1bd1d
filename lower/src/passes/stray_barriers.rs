//! Hides named barriers from the functions that no kernel reaches, such as one inlined everywhere.
//!
//! Only a kernel gives a barrier its number, and the back end crashes on one that has none. For
//! ordinary LDS in such a function it warns and traps, so that takes the barrier's place.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Globals, Linkage, Value};

use crate::analysis::{CallGraph, is_named_barrier};
use crate::constant_expressions::expand_constants_using;
use crate::spaces::LDS;

pub(crate) fn replace_stray_barriers(module: &Module) {
    let barriers = ir::variables(module).filter(|&it| is_named_barrier(it));
    let barriers = Vec::from_iter(barriers.map(|it| it.value()));
    if barriers.is_empty() {
        return;
    }
    expand_constants_using(barriers.iter().copied());
    let reached = CallGraph::new(module).reached_from(ir::kernels(module), |_| true);
    let is_stray = |user: &Value| user.function().is_some_and(|it| !reached.contains(&it));
    let globals = Globals::of(module);
    for barrier in barriers {
        for user in Vec::from_iter(barrier.users().filter(is_stray)) {
            let contents = globals.integer(32).poison();
            let data = globals.define("stray", LDS, Linkage::Internal, contents);
            user.replace_operand(barrier, data);
        }
    }
}
