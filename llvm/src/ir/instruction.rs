//! Where instructions are, and what they hold beside their operands.

use llvm_sys::core::*;

use super::Opcode::*;
use super::{
    AtomicOperation, Block, FloatPredicate, Function, IntegerPredicate, Ordering, Type, Value,
};

impl<'m> Value<'m> {
    /// The block that holds this instruction.
    pub fn block(self) -> Option<Block<'m>> {
        // SAFETY: the first call takes any value, and the second an instruction.
        unsafe {
            (!LLVMIsAInstruction(self.0).is_null())
                .then(|| Block::new(LLVMGetInstructionParent(self.0)))
        }
    }

    /// The function that holds this instruction.
    pub fn function(self) -> Option<Function<'m>> {
        // SAFETY: an instruction of a verified module is in a block of a function.
        self.is_instruction().then(|| unsafe {
            Function(Value::new(LLVMGetBasicBlockParent(LLVMGetInstructionParent(self.0))))
        })
    }

    /// The next instruction of the same block.
    pub fn next(self) -> Option<Value<'m>> {
        // SAFETY: the value is an instruction.
        let next = self.is_instruction().then(|| unsafe { LLVMGetNextInstruction(self.0) })?;
        (!next.is_null()).then(|| Value::new(next))
    }

    /// The values of a `phi`, each with the block that it comes from.
    pub fn incoming(self) -> impl Iterator<Item = (Value<'m>, Block<'m>)> {
        let is_phi = self.opcode() == Some(LLVMPHI);
        self.operands().take_while(move |_| is_phi).zip(0..).map(move |(value, index)| {
            // SAFETY: a `phi` has a block for each operand.
            (value, Block::new(unsafe { LLVMGetIncomingBlock(self.0, index) }))
        })
    }

    pub fn integer_predicate(self) -> Option<IntegerPredicate> {
        // SAFETY: the value is an `icmp`.
        (self.opcode()? == LLVMICmp).then(|| unsafe { LLVMGetICmpPredicate(self.0) })
    }

    pub fn float_predicate(self) -> Option<FloatPredicate> {
        // SAFETY: the value is an `fcmp`.
        (self.opcode()? == LLVMFCmp).then(|| unsafe { LLVMGetFCmpPredicate(self.0) })
    }

    pub fn allocated_type(self) -> Option<Type<'m>> {
        // SAFETY: the value is an `alloca`.
        (self.opcode()? == LLVMAlloca).then(|| Type::new(unsafe { LLVMGetAllocatedType(self.0) }))
    }

    /// The type that the indices of a `getelementptr` step through.
    pub fn indexed_type(self) -> Option<Type<'m>> {
        // SAFETY: the value is a `getelementptr`.
        (self.opcode()? == LLVMGetElementPtr)
            .then(|| Type::new(unsafe { LLVMGetGEPSourceElementType(self.0) }))
    }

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

    /// What such an access loads, stores, or combines or compares with memory.
    pub fn accessed_value(self) -> Option<Value<'m>> {
        match self.opcode()? {
            LLVMLoad => Some(self),
            LLVMStore => self.operand(0),
            LLVMAtomicRMW | LLVMAtomicCmpXchg => self.operand(1),
            _ => None,
        }
    }

    pub fn is_volatile(self) -> bool {
        // SAFETY: every access has the flag.
        self.accessed_pointer().is_some() && unsafe { LLVMGetVolatile(self.0) != 0 }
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

    pub fn atomic_operation(self) -> Option<AtomicOperation> {
        // SAFETY: the value is an `atomicrmw`.
        (self.opcode()? == LLVMAtomicRMW).then(|| unsafe { LLVMGetAtomicRMWBinOp(self.0) })
    }

    /// `None` unless this is a fence or an atomic access. For `cmpxchg`, the ordering on success.
    pub fn ordering(self) -> Option<Ordering> {
        // SAFETY: each call gets an instruction that it takes.
        let ordering = unsafe {
            match self.opcode()? {
                LLVMLoad | LLVMStore | LLVMFence | LLVMAtomicRMW => LLVMGetOrdering(self.0),
                LLVMAtomicCmpXchg => LLVMGetCmpXchgSuccessOrdering(self.0),
                _ => return None,
            }
        };
        (ordering != Ordering::LLVMAtomicOrderingNotAtomic).then_some(ordering)
    }

    /// The ordering of a `cmpxchg` that finds another value.
    pub fn failure_ordering(self) -> Option<Ordering> {
        // SAFETY: the value is a `cmpxchg`.
        (self.opcode()? == LLVMAtomicCmpXchg)
            .then(|| unsafe { LLVMGetCmpXchgFailureOrdering(self.0) })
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
