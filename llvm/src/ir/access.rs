//! Loads, stores, atomics and fences: making them, and what they hold beside their operands.

use llvm_sys::core::*;

use super::builder::UNNAMED;
use super::{Builder, Opcode::*, Ordering, Type, Value};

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
}

fn aligned<'m>(instruction: llvm_sys::prelude::LLVMValueRef, bytes: u32) -> Value<'m> {
    assert!(bytes.is_power_of_two());
    // SAFETY: the callers pass an `alloca` or an access.
    unsafe { LLVMSetAlignment(instruction, bytes) };
    Value::new(instruction)
}

impl<'m> Value<'m> {
    /// The pointer and the `align` of a load, a store, an `atomicrmw` or a `cmpxchg`.
    pub fn accessed_pointer(self) -> Option<(Value<'m>, u32)> {
        let pointer = match self.opcode()? {
            LLVMLoad | LLVMAtomicRMW | LLVMAtomicCmpXchg => self.operand(0)?,
            LLVMStore => self.operand(1)?,
            _ => return None,
        };
        // SAFETY: all four have an alignment. The largest, 2^32, comes back as 0.
        Some((pointer, unsafe { LLVMGetAlignment(self.0) }.max(1)))
    }

    /// Panics unless this is a load, a store or an atomic.
    pub fn set_access_alignment(self, bytes: u32) {
        assert!(self.accessed_pointer().is_some());
        aligned(self.0, bytes);
    }

    /// The ordering of a `cmpxchg` that finds another value.
    pub fn failure_ordering(self) -> Option<Ordering> {
        // SAFETY: the value is a `cmpxchg`.
        (self.opcode()? == LLVMAtomicCmpXchg)
            .then(|| unsafe { LLVMGetCmpXchgFailureOrdering(self.0) })
    }

    /// Panics unless this is a load or a store.
    pub fn set_volatile(self, is_volatile: bool) {
        assert!(matches!(self.opcode(), Some(LLVMLoad | LLVMStore)));
        // SAFETY: both have the flag.
        unsafe { LLVMSetVolatile(self.0, is_volatile.into()) }
    }

    /// Gives this instruction the node that `other` has under `kind`, if it has one.
    pub fn copy_metadata(self, other: Value<'m>, kind: &str) {
        if let Some(node) = other.metadata(kind).filter(|_| self.is_instruction()) {
            // SAFETY: the value is an instruction, and the node was attached to one.
            unsafe { LLVMSetMetadata(self.0, self.metadata_kind(kind), node.0) }
        }
    }
}
