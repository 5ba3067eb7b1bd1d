//! Walks and rearranges the instructions of a function.

use llvm_sys::core::*;

use super::{Function, Opcode::*, Value};

impl<'m> Function<'m> {
    /// The first instruction after the `alloca`s. Panics for a declaration.
    pub fn start(self) -> Value<'m> {
        self.instructions().find(|&it| !is_fixed_alloca(it)).expect("a block has a terminator")
    }

    /// Puts the entry block's `alloca`s first, so that they stay there if the block is split.
    pub fn hoist_allocas(self) {
        let (start, entry) = (self.start(), self.blocks().take(1));
        let rest = entry.flat_map(|block| block.instructions()).skip_while(|&it| it != start);
        let at = super::Builder::before(start);
        for alloca in rest.filter(|&it| is_fixed_alloca(it)).collect::<Vec<_>>() {
            let name = alloca.name().into_owned();
            // SAFETY: the instruction is in no block when it is inserted.
            unsafe {
                LLVMInstructionRemoveFromParent(alloca.0);
                LLVMInsertIntoBuilder(at.0, alloca.0);
            }
            alloca.set_name(&name);
        }
    }

    /// Leaves a function that returns nothing with one `ret`, which it gives, unless it has none.
    pub fn join_returns(self) -> Option<Value<'m>> {
        let exits = self.blocks().map(|block| block.terminator());
        let returns: Vec<_> = exits.filter(|it| it.opcode() == Some(LLVMRet)).collect();
        let [first, _, ..] = returns[..] else { return returns.first().copied() };
        assert!(first.operand(0).is_none());
        let at = super::Builder::before(first);
        // SAFETY: the new block is in this function, and each branch takes the place of a `ret`.
        unsafe {
            let exit =
                LLVMAppendBasicBlockInContext(first.ty().context(), self.0.0, c"exit".as_ptr());
            LLVMPositionBuilderAtEnd(at.0, exit);
            let only = Value::new(LLVMBuildRetVoid(at.0));
            for old in returns {
                LLVMBuildBr(super::Builder::before(old).0, exit);
                old.erase();
            }
            Some(only)
        }
    }
}

fn is_fixed_alloca(instruction: Value) -> bool {
    instruction.opcode() == Some(LLVMAlloca) && instruction.operands().all(Value::is_constant)
}

impl<'m> Value<'m> {
    /// The next instruction of the same block.
    pub fn next(self) -> Option<Value<'m>> {
        // SAFETY: the value is an instruction.
        let next = self.is_instruction().then(|| unsafe { LLVMGetNextInstruction(self.0) })?;
        (!next.is_null()).then(|| Value::new(next))
    }

    /// Like [`Value::set_operand`], but the pointer may be of another address space. That suits a
    /// load, a store and an atomic as they are, and a call once it is redeclared.
    pub fn set_address(self, index: usize, pointer: Value<'m>) {
        let is_pointer = |value: Value| value.ty().address_space().is_some();
        assert!(
            self.is_instruction()
                && self.operand(index).is_some_and(is_pointer)
                && is_pointer(pointer)
        );
        // SAFETY: the instruction has this operand.
        unsafe { LLVMSetOperand(self.0, index as u32, pointer.0) }
    }

    /// Takes `inbounds` and its like off a `getelementptr` instruction, and ignores anything else.
    pub fn allow_out_of_bounds(self) {
        if self.is_instruction() && self.opcode() == Some(LLVMGetElementPtr) {
            // SAFETY: the value is a `getelementptr`.
            unsafe { LLVMGEPSetNoWrapFlags(self.0, 0) }
        }
    }
}
