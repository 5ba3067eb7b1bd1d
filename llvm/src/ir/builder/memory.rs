//! Addresses, accesses and fences.

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;
use llvm_sys::{LLVMGEPFlagInBounds, LLVMGEPNoWrapFlags};

use super::Builder;
use crate::ir::{Opcode, Ordering, Type, UNNAMED, Value, raw};

impl<'m> Builder<'m> {
    pub fn alloca(&self, ty: Type<'m>, count: Value<'m>, alignment: u32) -> Value<'m> {
        // SAFETY: the operands are live.
        aligned(unsafe { LLVMBuildArrayAlloca(self.0, ty.0, count.0, UNNAMED) }, alignment)
    }

    pub fn load(&self, ty: Type<'m>, pointer: Value<'m>, alignment: u32) -> Value<'m> {
        // SAFETY: the operands are live.
        aligned(unsafe { LLVMBuildLoad2(self.0, ty.0, pointer.0, UNNAMED) }, alignment)
    }

    pub fn store(&self, value: Value<'m>, pointer: Value<'m>, alignment: u32) -> Value<'m> {
        // SAFETY: the operands are live.
        aligned(unsafe { LLVMBuildStore(self.0, value.0, pointer.0) }, alignment)
    }

    /// A fence with the scope of `atomic`.
    pub fn fence_for(&self, atomic: Value<'m>, ordering: Ordering) -> Value<'m> {
        assert!(atomic.ordering().is_some());
        // SAFETY: whatever has an ordering has a scope.
        Value::new(unsafe {
            LLVMBuildFenceSyncScope(self.0, ordering, LLVMGetAtomicSyncScopeID(atomic.0), UNNAMED)
        })
    }

    /// A `getelementptr` that promises nothing about bounds.
    pub fn gep(&self, element: Type<'m>, base: Value<'m>, indices: &[Value<'m>]) -> Value<'m> {
        self.flagged_gep(element, base, indices, 0)
    }

    pub fn gep_in_bounds(&self, element: Type<'m>, base: Value<'m>, index: Value<'m>) -> Value<'m> {
        self.flagged_gep(element, base, &[index], LLVMGEPFlagInBounds)
    }

    /// A `getelementptr` with the operands and the promises of `old`, over a type of the same layout.
    pub fn gep_like(&self, old: Value<'m>, element: Type<'m>) -> Value<'m> {
        let operands: Vec<_> = old.operands().collect();
        self.flagged_gep(element, operands[0], &operands[1..], flags_of(old))
    }

    pub(super) fn flagged_gep(
        &self,
        element: Type<'m>,
        base: Value<'m>,
        indices: &[Value<'m>],
        flags: LLVMGEPNoWrapFlags,
    ) -> Value<'m> {
        let (mut indices, count) = (raw(indices), indices.len() as u32);
        let indices = indices.as_mut_ptr();
        // SAFETY: the operands are live, and the count is the list's.
        Value::new(unsafe {
            LLVMBuildGEPWithNoWrapFlags(self.0, element.0, base.0, indices, count, UNNAMED, flags)
        })
    }
}

fn aligned<'m>(instruction: LLVMValueRef, bytes: u32) -> Value<'m> {
    assert!(bytes.is_power_of_two());
    // SAFETY: the callers pass an `alloca` or an access.
    unsafe { LLVMSetAlignment(instruction, bytes) };
    Value::new(instruction)
}

pub(super) fn flags_of(gep: Value) -> LLVMGEPNoWrapFlags {
    assert_eq!(gep.opcode(), Some(Opcode::LLVMGetElementPtr));
    // SAFETY: the value is a `getelementptr`.
    unsafe { LLVMGEPGetNoWrapFlags(gep.0) }
}
