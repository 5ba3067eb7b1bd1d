//! Constants and constant expressions.

use inkwell::types::BasicType;
use inkwell::values::{
    AsValueRef, BasicValue, BasicValueEnum, InstructionOpcode, IntValue, PointerValue,
};
use llvm_sys::core::*;

use super::{GepFlags, raw_values};
use crate::Context;

impl Context {
    pub fn const_gep<'ctx>(
        &self,
        element: impl BasicType<'ctx>,
        base: PointerValue<'ctx>,
        indices: &[IntValue<'ctx>],
        flags: GepFlags,
    ) -> PointerValue<'ctx> {
        assert!(base.is_const() && indices.iter().all(|index| index.is_const()));
        let mut indices = raw_values(indices);
        // SAFETY: every operand is a constant, and the count is the list's.
        unsafe {
            PointerValue::new(LLVMConstGEPWithNoWrapFlags(
                element.as_type_ref(),
                base.as_value_ref(),
                indices.as_mut_ptr(),
                indices.len() as u32,
                flags.bits(),
            ))
        }
    }

    /// The result of a cast as a constant, if LLVM has one for it. An address has no `zext`.
    pub fn const_cast<'ctx>(
        &'ctx self,
        cast: InstructionOpcode,
        value: impl BasicValue<'ctx>,
        to: impl BasicType<'ctx>,
    ) -> Option<BasicValueEnum<'ctx>> {
        let builder = self.create_builder();
        let (value, to) = (value.as_value_ref(), to.as_type_ref());
        // SAFETY: a builder with no position folds the cast or makes an instruction that is in no
        // block and has no user, which is then ours to delete.
        unsafe {
            let result = LLVMBuildCast(builder.as_mut_ptr(), cast.into(), value, to, c"".as_ptr());
            if LLVMIsConstant(result) != 0 {
                return Some(BasicValueEnum::new(result));
            }
            if result != value {
                LLVMDeleteInstruction(result);
            }
            None
        }
    }
}
