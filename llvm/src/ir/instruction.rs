//! What instructions hold beside their operands.

use llvm_sys::core::*;
use llvm_sys::{LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMIntPredicate, LLVMRealPredicate};

use super::Opcode::*;
use super::{Block, Type, Value};

impl<'m> Value<'m> {
    /// The block that holds this instruction.
    pub fn block(self) -> Option<Block<'m>> {
        // SAFETY: the first call takes any value, and the second an instruction.
        unsafe {
            (!LLVMIsAInstruction(self.0).is_null())
                .then(|| Block::new(LLVMGetInstructionParent(self.0)))
        }
    }

    pub fn integer_predicate(self) -> Option<LLVMIntPredicate> {
        // SAFETY: the value is an `icmp`.
        (self.opcode()? == LLVMICmp).then(|| unsafe { LLVMGetICmpPredicate(self.0) })
    }

    pub fn float_predicate(self) -> Option<LLVMRealPredicate> {
        // SAFETY: the value is an `fcmp`.
        (self.opcode()? == LLVMFCmp).then(|| unsafe { LLVMGetFCmpPredicate(self.0) })
    }

    pub fn allocated_type(self) -> Option<Type<'m>> {
        // SAFETY: the value is an `alloca`.
        (self.opcode()? == LLVMAlloca).then(|| Type::new(unsafe { LLVMGetAllocatedType(self.0) }))
    }

    /// The path of an `extractvalue` or an `insertvalue`.
    pub fn field_indices(self) -> Option<&'m [u32]> {
        // SAFETY: both own a list of at least one index.
        matches!(self.opcode()?, LLVMExtractValue | LLVMInsertValue).then(|| unsafe {
            std::slice::from_raw_parts(LLVMGetIndices(self.0), LLVMGetNumIndices(self.0) as usize)
        })
    }

    /// The element that a `shufflevector` picks for each of its result's, or `None` for poison.
    pub fn shuffle_mask(self) -> Option<Vec<Option<u32>>> {
        // SAFETY: the value is a `shufflevector`, and the index is in range.
        (self.opcode()? == LLVMShuffleVector).then(|| unsafe {
            (0..LLVMGetNumMaskElements(self.0))
                .map(|index| LLVMGetMaskValue(self.0, index).try_into().ok())
                .collect()
        })
    }

    /// The constants of a `switch`, in the order of its successors after the default.
    pub fn case_values(self) -> Option<Vec<Value<'m>>> {
        // SAFETY: the value is a `switch`, whose cases are counted from 1.
        (self.opcode()? == LLVMSwitch).then(|| unsafe {
            (1..LLVMGetNumSuccessors(self.0))
                .map(|case| Value::new(LLVMGetSwitchCaseValue(self.0, case)))
                .collect()
        })
    }

    pub fn atomic_operation(self) -> Option<LLVMAtomicRMWBinOp> {
        // SAFETY: the value is an `atomicrmw`.
        (self.opcode()? == LLVMAtomicRMW).then(|| unsafe { LLVMGetAtomicRMWBinOp(self.0) })
    }

    /// `None` unless this is a fence or an atomic access. For `cmpxchg`, the ordering on success.
    pub fn ordering(self) -> Option<LLVMAtomicOrdering> {
        // SAFETY: each call gets an instruction that it takes.
        let ordering = unsafe {
            match self.opcode()? {
                LLVMLoad | LLVMStore | LLVMFence | LLVMAtomicRMW => LLVMGetOrdering(self.0),
                LLVMAtomicCmpXchg => LLVMGetCmpXchgSuccessOrdering(self.0),
                _ => return None,
            }
        };
        (ordering != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic).then_some(ordering)
    }

    /// Whether this is a fence or an atomic access with that `syncscope`.
    pub fn has_sync_scope(self, name: &str) -> bool {
        // SAFETY: whatever has an ordering has a scope, and the length is the name's.
        self.ordering().is_some()
            && unsafe {
                let context = LLVMGetTypeContext(self.ty().0);
                let scope = LLVMGetSyncScopeID(context, name.as_ptr().cast(), name.len());
                LLVMGetAtomicSyncScopeID(self.0) == scope
            }
    }
}
