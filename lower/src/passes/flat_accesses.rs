//! Finds accesses through flat pointers, for which gfx6 has no instructions.
//!
//! The back end would stop at the first, without a source line.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Value};

use crate::Finding;
use crate::messages::FlatAccess;
use crate::spaces::FLAT;

/// One finding for each function that has any, since one missing qualifier causes many.
pub(crate) fn find_flat_accesses(module: &Module, processor: &'static str) -> Vec<Finding> {
    let findings = ir::functions(module).filter_map(|function| {
        let access = function.instructions().find(|&instruction| is_flat_access(instruction))?;
        let function = function.name().into_owned();
        Some(Finding::new(access.position(), FlatAccess { function, processor }))
    });
    findings.collect()
}

fn is_flat_access(instruction: Value) -> bool {
    let is_flat = |pointer: Value| pointer.ty().address_space() == Some(FLAT);
    let callee = instruction.as_call().and_then(|call| call.callee());
    let is_transfer = callee.is_some_and(|callee| callee.name().starts_with("llvm.mem"));
    instruction.accessed_pointer().is_some_and(|(pointer, _)| is_flat(pointer))
        || is_transfer && instruction.operands().take(2).any(is_flat)
}
