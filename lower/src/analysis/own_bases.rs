//! Whether a resource that cannot be traced to one base is sure to have one of its function's.
//!
//! It is if it went only through registers, and through variables on the stack that hold nothing
//! else and whose addresses go nowhere else. Other memory, a call or an integer may give any.

use amdcc_llvm::ir::{Constant, Function, Layout, Opcode::*, Value};
use rustc_hash::FxHashSet;

use super::Maker;
use super::stack::stored_for;
use crate::buffer_access::is_buffer_pointer;

/// Each of the function's bases, with each instruction that uses it.
pub(super) fn uses(function: Function) -> impl Iterator<Item = (Value, Value)> {
    let operands =
        function.instructions().flat_map(|user| user.operands().map(move |it| (it, user)));
    operands.filter(|&(operand, _)| is_base(operand))
}

/// Whether `value` is a resource or a fat pointer that was made from one of those.
pub(super) fn include<'m>(value: Value<'m>, layout: Layout<'m>) -> bool {
    // A base itself is traced, however little is known of it.
    if !is_buffer_pointer(value.ty()) || is_base(value) {
        return false;
    }
    let (mut pending, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = pending.pop() {
        if seen.insert(value) && !is_base(value) {
            let Some(sources) = sources(value, layout) else { return false };
            pending.extend(sources);
        }
    }
    true
}

fn is_base(value: Value) -> bool {
    let is_global = || matches!(value.as_constant(), Some(Constant::Variable(_)));
    is_buffer_pointer(value.ty())
        && (value.as_parameter().is_some() || is_global() || Maker::of(value).is_some())
}

/// The values that the resources in `value` are copied from.
fn sources<'m>(value: Value<'m>, layout: Layout<'m>) -> Option<Vec<Value<'m>>> {
    if matches!(value.as_constant(), Some(Constant::Zero | Constant::Undefined)) {
        return Some(Vec::new());
    }
    match value.opcode().filter(|_| value.is_instruction())? {
        LLVMLoad if !value.is_volatile() => stored_for(value, layout),
        LLVMPHI | LLVMSelect | LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMExtractValue
        | LLVMInsertValue | LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector => {
            let operands =
                Vec::from_iter(value.operands().filter(|it| it.ty().contains(is_buffer_pointer)));
            (!operands.is_empty()).then_some(operands)
        }
        _ => None,
    }
}
