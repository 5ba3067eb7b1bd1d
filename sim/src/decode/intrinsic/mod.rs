//! The intrinsics that every LLVM target has.

mod float;
mod integer;
mod memory;

use amdcc_llvm::ir::{Opcode, Opcode::*};

use super::arithmetic;
use crate::operation::{Decoded, Operation, Unsupported, first_that_knows};
use crate::value::Operand;

/// `name` is what follows `llvm.`, without the types that an overloaded name ends in.
pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    let families = [general, float::decode, integer::decode, memory::decode, reduction];
    first_that_knows(families.into_iter().map(|decode| decode(name, op)))
}

fn general(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "assume"
        | "codeview.annotation"
        | "debugtrap"
        | "donothing"
        | "fake.use"
        | "experimental.convergence.anchor"
        | "experimental.convergence.entry"
        | "experimental.convergence.loop"
        | "experimental.noalias.scope.decl"
        | "invariant.end"
        | "invariant.start"
        | "lifetime.end"
        | "lifetime.start"
        | "prefetch"
        | "pseudoprobe"
        | "sideeffect"
        | "va_end"
        | "var.annotation" => Ok(()),
        "annotation"
        | "arithmetic.fence"
        | "expect"
        | "expect.with.probability"
        | "launder.invariant.group"
        | "ptr.annotation"
        | "strip.invariant.group" => {
            let (result, value) = (op.result()?, op.arguments[0]);
            op.copy(result, value)
        }
        "trap" | "ubsantrap" => op.act(|wave| wave.trap()),
        "is.constant" => {
            let is_constant = op.instruction.operand(0).is_some_and(|value| value.is_constant());
            op.uniform(move |_| is_constant)
        }
        // The size is unknown, and the second argument asks for the least or the most it may be.
        "objectsize" => {
            let size = if op.immediate(1)? == 0 { u64::MAX } else { 0 };
            op.uniform(move |_| size)
        }
        "allow.runtime.check" | "allow.ubsan.check" => op.uniform(|_| true),
        // To nearest, with ties to even.
        "get.rounding" => op.uniform(|_| 1u32),
        "read_register" => execution_mask(op),
        _ => Err(Unsupported::Operation),
    }
}

fn execution_mask(op: &mut Operation) -> Decoded {
    let node = op.instruction.operand(0).map(|node| node.node_operands()).unwrap_or_default();
    match node.first().and_then(|name| (*name)?.as_text()).as_deref() {
        Some("exec" | "exec_lo") => op.uniform(|wave| wave.active().0),
        Some("exec_hi") => op.uniform(|wave| wave.active().0 >> 32),
        _ => Err(Unsupported::Operation),
    }
}

/// Folds from the first element to the last, which is the order that `fadd` and `fmul` require.
fn reduction(name: &str, op: &mut Operation) -> Decoded {
    let name = name.strip_prefix("vector.reduce.").ok_or(Unsupported::Operation)?;
    let result = op.result()?;
    let elements: Vec<Operand> = op.arguments.iter().flat_map(|it| it.elements()).collect();
    let so_far = op.temporary(result.scalar, 1);
    op.copy(result, elements[0])?;
    elements[1..].iter().try_for_each(|&element| {
        op.copy(so_far, result)?;
        let step = &mut op.with(result, &[so_far, element]);
        match (opcode(name), name) {
            (Some(opcode), _) => arithmetic::decode(opcode, step),
            (_, "fmax") => decode("maxnum", step),
            (_, "fmin") => decode("minnum", step),
            _ => decode(name.trim_start_matches('f'), step),
        }
    })
}

fn opcode(name: &str) -> Option<Opcode> {
    Some(match name {
        "add" => LLVMAdd,
        "mul" => LLVMMul,
        "and" => LLVMAnd,
        "or" => LLVMOr,
        "xor" => LLVMXor,
        "fadd" => LLVMFAdd,
        "fmul" => LLVMFMul,
        _ => return None,
    })
}
