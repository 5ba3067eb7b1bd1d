//! Finds accesses through flat pointers, for which gfx6 has no instructions.
//!
//! The back end would stop at the first, without a source line.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Opcode, Value};

use crate::Finding;
use crate::messages::FlatAccess;
use crate::spaces::FLAT;

/// One finding for each function that has any, since one missing qualifier causes many.
pub(crate) fn find_flat_accesses(module: &Module, processor: &'static str) -> Vec<Finding> {
    let findings = ir::functions(module).filter_map(|function| {
        let mut instructions = function.blocks().flat_map(|block| block.instructions());
        let access = instructions.find(|&instruction| is_flat_access(instruction))?;
        let function = function.name().into_owned();
        Some(Finding::new(access.position(), FlatAccess { function, processor }))
    });
    findings.collect()
}

fn is_flat_access(instruction: Value) -> bool {
    let is_flat = |operand| {
        instruction
            .operand(operand)
            .is_some_and(|pointer| pointer.ty().address_space() == Some(FLAT))
    };
    match instruction.opcode() {
        Some(Opcode::LLVMLoad | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg) => is_flat(0),
        Some(Opcode::LLVMStore) => is_flat(1),
        _ => {
            let callee = instruction.as_call().and_then(|call| call.callee());
            callee.is_some_and(|callee| callee.name().starts_with("llvm.mem"))
                && (is_flat(0) || is_flat(1))
        }
    }
}
