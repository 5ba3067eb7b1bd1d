//! The mode that `-cl-denorms-are-zero` sets: `float` arithmetic takes a subnormal operand or result
//! for a zero of the same sign. What only moves bits, such as `fneg` or a store, keeps it.

use amdcc_llvm::ir::{Opcode, Opcode::*};

use crate::operation::{Decoded, Operation};
use crate::value::Scalar;

const INSTRUCTIONS: [Opcode; 8] =
    [LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMFRem, LLVMFCmp, LLVMFPExt, LLVMFPTrunc];

/// Those whose result can differ by more than an approximation may.
const INTRINSICS: [&str; 16] = [
    "canonicalize",
    "ceil",
    "floor",
    "fma",
    "fmuladd",
    "ldexp",
    "log",
    "log10",
    "log2",
    "maximum",
    "maximumnum",
    "maxnum",
    "minimum",
    "minimumnum",
    "minnum",
    "sqrt",
];

pub(super) fn instruction(
    opcode: Opcode,
    op: &mut Operation,
    decode: impl FnOnce(&mut Operation) -> Decoded,
) -> Decoded {
    if INSTRUCTIONS.contains(&opcode) { in_mode(op, decode) } else { decode(op) }
}

pub(super) fn intrinsic(
    name: &str,
    op: &mut Operation,
    decode: impl FnOnce(&mut Operation) -> Decoded,
) -> Decoded {
    if INTRINSICS.contains(&name) { in_mode(op, decode) } else { decode(op) }
}

fn in_mode(op: &mut Operation, decode: impl FnOnce(&mut Operation) -> Decoded) -> Decoded {
    let mode = op.instruction.function().and_then(|function| {
        function
            .attribute("denormal-fp-math-f32")
            .or_else(|| function.attribute("denormal-fp-math"))
    });
    if !mode.is_some_and(|mode| mode.starts_with("preserve-sign")) {
        return decode(op);
    }
    let flush = |x: f32| if x.is_subnormal() { 0f32.copysign(x) } else { x };
    for (index, argument) in op.arguments.clone().into_iter().enumerate() {
        if argument.scalar == Scalar::Float {
            let flushed = op.temporary(Scalar::Float, argument.len);
            op.sweep(flushed, &[argument], flush)?;
            op.arguments[index] = flushed;
        }
    }
    decode(op)?;
    match op.result()? {
        result if result.scalar == Scalar::Float => op.sweep(result, &[result], flush),
        _ => Ok(()),
    }
}
