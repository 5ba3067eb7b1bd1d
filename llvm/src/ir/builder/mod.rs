//! Makes instructions out of handles, for passes over IR of any origin.
//!
//! As with inkwell, operands must have the types that the language reference asks for.

mod calls;
mod members;
mod memory;
mod unfold;

use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMInstructionGetDebugLoc;
use llvm_sys::prelude::LLVMBuilderRef;

use super::{IntegerPredicate, Opcode, Type, UNNAMED, Value};

/// Adds code before one instruction, at that instruction's source line. An operation on constants
/// gives a constant.
#[derive(Debug)]
pub struct Builder<'m>(pub(super) LLVMBuilderRef, PhantomData<&'m ()>);

impl<'m> Builder<'m> {
    pub fn before(instruction: Value<'m>) -> Builder<'m> {
        assert!(instruction.is_instruction());
        // SAFETY: the value is an instruction. With no location, the builder is given null.
        unsafe {
            let builder = LLVMCreateBuilderInContext(instruction.ty().context());
            LLVMPositionBuilderBefore(builder, instruction.0);
            LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction.0));
            Builder(builder, PhantomData)
        }
    }

    pub fn binary(&self, opcode: Opcode, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildBinOp(self.0, opcode, left.0, right.0, UNNAMED) })
    }

    /// Gives `value` itself if it has the type already.
    pub fn cast(&self, opcode: Opcode, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildCast(self.0, opcode, value.0, to.0, UNNAMED) })
    }

    /// Cuts an integer to the width of `to`, or widens it with the cast `extension`.
    pub fn resize(&self, value: Value<'m>, to: Type<'m>, extension: Opcode) -> Value<'m> {
        let is_wider = to.integer_bits() > value.ty().integer_bits();
        self.cast(if is_wider { extension } else { Opcode::LLVMTrunc }, value, to)
    }

    pub fn compare(&self, by: IntegerPredicate, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildICmp(self.0, by, left.0, right.0, UNNAMED) })
    }

    pub fn select(&self, condition: Value<'m>, then: Value<'m>, otherwise: Value<'m>) -> Value<'m> {
        if then == otherwise {
            return then;
        }
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildSelect(self.0, condition.0, then.0, otherwise.0, UNNAMED) })
    }

    /// A `select` between two poisons, which are to be replaced as its operands.
    pub fn open_select(&self, condition: Value<'m>, ty: Type<'m>) -> Value<'m> {
        // With an operand that is no constant, it is not folded.
        let stand_in = self.freeze(ty.poison());
        let select = self.select(condition, stand_in, ty.poison());
        stand_in.erase();
        select
    }

    pub fn freeze(&self, value: Value<'m>) -> Value<'m> {
        // SAFETY: the operand is live.
        Value::new(unsafe { LLVMBuildFreeze(self.0, value.0, UNNAMED) })
    }

    /// A second instruction that does the same.
    pub fn copy(&self, instruction: Value<'m>) -> Value<'m> {
        assert!(instruction.is_instruction());
        // SAFETY: the clone is in no block.
        Value::new(unsafe {
            let clone = LLVMInstructionClone(instruction.0);
            LLVMInsertIntoBuilder(self.0, clone);
            clone
        })
    }

    /// A `phi` with no incoming value yet.
    pub fn phi(&self, ty: Type<'m>) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMBuildPhi(self.0, ty.0, UNNAMED) })
    }

    /// Leaves a `ret` that the caller must take the old one out for.
    pub fn ret(&self, value: Value<'m>) -> Value<'m> {
        // SAFETY: the value is live.
        Value::new(unsafe { LLVMBuildRet(self.0, value.0) })
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is ours.
        unsafe { LLVMDisposeBuilder(self.0) }
    }
}
