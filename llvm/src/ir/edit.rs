//! Changes to values that exist already.

use llvm_sys::core::*;

use super::{Block, Opcode::*, Value};

impl<'m> Value<'m> {
    /// Panics unless this is an instruction with an operand of that type there.
    pub fn set_operand(self, index: usize, value: Value<'m>) {
        assert!(self.is_instruction() && self.operand(index).map(Value::ty) == Some(value.ty()));
        // SAFETY: the instruction has this operand.
        unsafe { LLVMSetOperand(self.0, index as u32, value.0) }
    }

    /// Gives this instruction `new` wherever it has `old`.
    pub fn replace_operand(self, old: Value<'m>, new: Value<'m>) {
        let places = self.operands().enumerate().filter(|&(_, operand)| operand == old);
        places.for_each(|(index, _)| self.set_operand(index, new));
    }

    /// Like [`Value::set_operand`], but the pointer may be of another address space. That suits a
    /// load, a store and an atomic as they are, and a call once it is redeclared.
    pub fn set_address(self, index: usize, pointer: Value<'m>) {
        assert!(
            self.is_instruction()
                && self.operand(index).is_some_and(Value::is_pointer)
                && pointer.is_pointer()
        );
        // SAFETY: the instruction has this operand.
        unsafe { LLVMSetOperand(self.0, index as u32, pointer.0) }
    }

    /// As LLVM rebuilds each constant that contains this value, no handle to one may be kept.
    pub fn replace_uses_with(self, new: Value<'m>) {
        assert!(self != new && self.ty() == new.ty());
        // SAFETY: the two are distinct values of one type.
        unsafe { LLVMReplaceAllUsesWith(self.0, new.0) }
    }

    /// Deletes an instruction, whose users get poison. No handle to it may be used afterwards.
    pub fn erase(self) {
        assert!(self.is_instruction());
        if self.is_used() {
            self.replace_uses_with(self.ty().poison());
        }
        // SAFETY: the value is an instruction that nothing uses.
        unsafe { LLVMInstructionEraseFromParent(self.0) }
    }

    /// LLVM adds a number to a name that is taken, and ignores a name for a plain constant.
    pub fn set_name(self, name: &str) {
        // SAFETY: the length is the name's.
        unsafe { LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()) }
    }

    /// Panics unless this is a `phi` of the value's type.
    pub fn add_incoming(self, value: Value<'m>, from: Block<'m>) {
        assert!(self.opcode() == Some(LLVMPHI) && self.ty() == value.ty());
        // SAFETY: both lists have one entry.
        unsafe { LLVMAddIncoming(self.0, [value.0].as_mut_ptr(), [from.0].as_mut_ptr(), 1) }
    }

    /// Panics unless this is a load, a store or an atomic.
    pub fn set_access_alignment(self, bytes: u32) {
        assert!(self.accessed_pointer().is_some() && bytes.is_power_of_two());
        // SAFETY: all of these have an alignment.
        unsafe { LLVMSetAlignment(self.0, bytes) }
    }

    /// Panics unless this is a load or a store.
    pub fn set_volatile(self, is_volatile: bool) {
        assert!(matches!(self.opcode(), Some(LLVMLoad | LLVMStore)));
        // SAFETY: both have the flag.
        unsafe { LLVMSetVolatile(self.0, is_volatile.into()) }
    }

    /// Takes `inbounds` and its like off a `getelementptr` instruction, and ignores anything else.
    pub fn allow_out_of_bounds(self) {
        if self.is_instruction() && self.opcode() == Some(LLVMGetElementPtr) {
            // SAFETY: the value is a `getelementptr`.
            unsafe { LLVMGEPSetNoWrapFlags(self.0, 0) }
        }
    }
}
