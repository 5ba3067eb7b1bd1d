//! Address arithmetic with wrap flags, atomics with scopes, and fast-math flags.

use inkwell::builder::Builder;
use inkwell::types::BasicType;
use inkwell::values::{
    AsValueRef, BasicValue, BasicValueEnum, FastMathFlags, InstructionOpcode, InstructionValue,
    IntValue, PointerValue, StructValue,
};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMBuilderRef;

use super::raw_values;
use crate::Context;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct GepFlags: u32 {
        const INBOUNDS = llvm_sys::LLVMGEPFlagInBounds;
        const NUW = llvm_sys::LLVMGEPFlagNUW;
    }
}

/// The set of threads that an atomic operation synchronizes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyncScope(u32);

impl Context {
    /// The scope `syncscope("name")`. The empty name is the whole system.
    pub fn sync_scope(&self, name: &str) -> SyncScope {
        // SAFETY: the length is the name's.
        SyncScope(unsafe { LLVMGetSyncScopeID(self.raw(), name.as_ptr().cast(), name.len()) })
    }
}

/// These panic if the builder has no position.
pub trait BuilderExt<'ctx> {
    fn gep(
        &self,
        element: impl BasicType<'ctx>,
        base: PointerValue<'ctx>,
        indices: &[IntValue<'ctx>],
        flags: GepFlags,
    ) -> PointerValue<'ctx>;

    /// Gives the old value. Unlike inkwell's, it takes floats, vectors and pointers too.
    fn atomic_rmw(
        &self,
        operation: AtomicRMWBinOp,
        address: PointerValue<'ctx>,
        value: impl BasicValue<'ctx>,
        ordering: AtomicOrdering,
        scope: SyncScope,
    ) -> BasicValueEnum<'ctx>;

    /// Gives the old value and whether it was replaced.
    fn compare_exchange(
        &self,
        address: PointerValue<'ctx>,
        expected: impl BasicValue<'ctx>,
        new: impl BasicValue<'ctx>,
        success: AtomicOrdering,
        failure: AtomicOrdering,
        scope: SyncScope,
    ) -> StructValue<'ctx>;

    fn fence(&self, ordering: AtomicOrdering, scope: SyncScope) -> InstructionValue<'ctx>;
}

impl<'ctx> BuilderExt<'ctx> for Builder<'ctx> {
    fn gep(
        &self,
        element: impl BasicType<'ctx>,
        base: PointerValue<'ctx>,
        indices: &[IntValue<'ctx>],
        flags: GepFlags,
    ) -> PointerValue<'ctx> {
        let mut indices = raw_values(indices);
        // SAFETY: the operands are live, and the count is the list's.
        unsafe {
            PointerValue::new(LLVMBuildGEPWithNoWrapFlags(
                positioned(self),
                element.as_type_ref(),
                base.as_value_ref(),
                indices.as_mut_ptr(),
                indices.len() as u32,
                c"".as_ptr(),
                flags.bits(),
            ))
        }
    }

    fn atomic_rmw(
        &self,
        operation: AtomicRMWBinOp,
        address: PointerValue<'ctx>,
        value: impl BasicValue<'ctx>,
        ordering: AtomicOrdering,
        scope: SyncScope,
    ) -> BasicValueEnum<'ctx> {
        // SAFETY: the operands are live, and the result has the type of `value`.
        unsafe {
            BasicValueEnum::new(LLVMBuildAtomicRMWSyncScope(
                positioned(self),
                operation.into(),
                address.as_value_ref(),
                value.as_value_ref(),
                ordering.into(),
                scope.0,
            ))
        }
    }

    fn compare_exchange(
        &self,
        address: PointerValue<'ctx>,
        expected: impl BasicValue<'ctx>,
        new: impl BasicValue<'ctx>,
        success: AtomicOrdering,
        failure: AtomicOrdering,
        scope: SyncScope,
    ) -> StructValue<'ctx> {
        // SAFETY: the operands are live, and the result is a pair.
        unsafe {
            StructValue::new(LLVMBuildAtomicCmpXchgSyncScope(
                positioned(self),
                address.as_value_ref(),
                expected.as_value_ref(),
                new.as_value_ref(),
                success.into(),
                failure.into(),
                scope.0,
            ))
        }
    }

    fn fence(&self, ordering: AtomicOrdering, scope: SyncScope) -> InstructionValue<'ctx> {
        let builder = positioned(self);
        // SAFETY: a fence is never folded, so the result is an instruction.
        unsafe {
            let fence = LLVMBuildFenceSyncScope(builder, ordering.into(), scope.0, c"".as_ptr());
            InstructionValue::new(fence)
        }
    }
}

fn positioned(builder: &Builder) -> LLVMBuilderRef {
    assert!(builder.get_insert_block().is_some(), "the builder has no position");
    builder.as_mut_ptr()
}

/// Makes a load or a store atomic.
pub fn set_atomic(access: InstructionValue, ordering: AtomicOrdering, scope: SyncScope) {
    assert!(matches!(access.get_opcode(), InstructionOpcode::Load | InstructionOpcode::Store));
    // SAFETY: both calls take a load or a store.
    unsafe {
        LLVMSetOrdering(access.as_value_ref(), ordering.into());
        LLVMSetAtomicSyncScopeID(access.as_value_ref(), scope.0);
    }
}

/// Lets a `cmpxchg` fail spuriously.
pub fn set_weak(exchange: InstructionValue) {
    assert_eq!(exchange.get_opcode(), InstructionOpcode::AtomicCmpXchg);
    // SAFETY: the instruction is a `cmpxchg`.
    unsafe { LLVMSetWeak(exchange.as_value_ref(), 1) }
}

/// Adds the flags if `value` is an instruction that takes them; a folded constant is not.
pub fn set_fast_math<'ctx>(value: impl BasicValue<'ctx>, flags: FastMathFlags) {
    if let Some(instruction) = value.as_instruction_value().filter(|i| i.can_use_fast_math_flags())
    {
        // SAFETY: the instruction takes fast-math flags.
        unsafe { LLVMSetFastMathFlags(instruction.as_value_ref(), flags.bits()) }
    }
}
