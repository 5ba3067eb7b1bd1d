//! What messages call instructions.

use amdcc_llvm::ir;

pub(super) fn operation(instruction: ir::Value) -> String {
    if let Some(callee) = instruction.as_call().and_then(ir::Call::callee) {
        return format!("`{}`", callee.source_name());
    }
    let opcode = instruction.opcode().map(|opcode| format!("{opcode:?}")).unwrap_or_default();
    let ty = instruction.operand(0).unwrap_or(instruction).ty();
    format!("`{}` on `{ty}`", opcode.trim_start_matches("LLVM").to_lowercase())
}
