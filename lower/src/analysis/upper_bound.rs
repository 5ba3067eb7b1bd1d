//! The most that an integer can be, taken as unsigned.

use amdcc_llvm::ir::{Opcode::*, Value};

/// How many operations deep an expression is read.
const DEPTH: u32 = 8;

const WORK_ITEM_IDS: [&str; 3] =
    ["llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workitem.id.y", "llvm.amdgcn.workitem.id.z"];
const LAST_WORK_ITEM: u64 = 1023;

/// `value` has at most 64 bits.
pub(crate) fn upper_bound(value: Value) -> u64 {
    bound(value, DEPTH).expect("it is such an integer")
}

fn bound(value: Value, depth: u32) -> Option<u64> {
    let all_ones = u64::MAX >> 64u32.checked_sub(value.ty().integer_bits()?)?;
    let known = value.as_unsigned().or_else(|| from_operands(value, depth.checked_sub(1)?));
    // A result that may wrap may be anything.
    Some(known.map_or(all_ones, |known| known.min(all_ones)))
}

fn from_operands(value: Value, depth: u32) -> Option<u64> {
    let operand = |index| bound(value.operand(index)?, depth);
    let constant = || u32::try_from(value.operand(1)?.as_integer()?).ok();
    match value.opcode()? {
        LLVMZExt | LLVMTrunc => operand(0),
        LLVMAnd => Some(operand(0)?.min(operand(1)?)),
        LLVMAdd | LLVMOr | LLVMXor => operand(0)?.checked_add(operand(1)?),
        LLVMMul => operand(0)?.checked_mul(operand(1)?),
        LLVMShl => operand(0)?.checked_mul(1u64.checked_shl(constant()?)?),
        LLVMLShr => operand(0)?.checked_shr(constant()?),
        LLVMUDiv => operand(0)?.checked_div(constant()?.into()),
        LLVMURem => operand(1)?.checked_sub(1),
        LLVMSelect => Some(operand(1)?.max(operand(2)?)),
        _ if value.calls_intrinsic("llvm.umin") => Some(operand(0)?.min(operand(1)?)),
        _ if WORK_ITEM_IDS.iter().any(|name| value.calls_intrinsic(name)) => Some(LAST_WORK_ITEM),
        _ => None,
    }
}
