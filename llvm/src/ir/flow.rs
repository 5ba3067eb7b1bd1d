//! Changes to blocks, and to the way between them.

use llvm_sys::core::*;

use super::function::is_fixed_alloca;
use super::{Block, Builder, Function, Opcode, UNNAMED, Value};

impl<'m> Function<'m> {
    /// Puts the entry block's `alloca`s first, so that they stay there if the block is split.
    pub fn hoist_allocas(self) {
        let (start, entry) = (self.start(), self.blocks().take(1));
        let rest = entry.flat_map(|block| block.instructions()).skip_while(|&it| it != start);
        let at = Builder::before(start);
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
        let returns: Vec<_> = exits.filter(|it| it.opcode() == Some(Opcode::LLVMRet)).collect();
        let [first, _, ..] = returns[..] else { return returns.first().copied() };
        assert!(first.operand(0).is_none());
        let at = Builder::before(first);
        // SAFETY: the new block is in this function, and each branch takes the place of a `ret`.
        unsafe {
            let exit =
                LLVMAppendBasicBlockInContext(first.ty().context(), self.0.0, c"exit".as_ptr());
            LLVMPositionBuilderAtEnd(at.0, exit);
            let only = Value::new(LLVMBuildRetVoid(at.0));
            for old in returns {
                LLVMBuildBr(Builder::before(old).0, exit);
                old.erase();
            }
            Some(only)
        }
    }
}

impl<'m> Value<'m> {
    /// Moves what comes before this instruction into a new block, which is entered in its block's
    /// place and then branches there. Gives the new block.
    pub fn split_block(self) -> Block<'m> {
        assert!(self.opcode() != Some(Opcode::LLVMPHI));
        let tail = self.block().expect("it is an instruction");
        let moved: Vec<_> = tail.instructions().take_while(|&it| it != self).collect();
        let (builder, terminator) = (Builder::before(self), tail.terminator());
        // SAFETY: each instruction that is taken out is put back. Replacing a block would also
        // change the `phi`s of its successors, so for that moment it has none.
        unsafe {
            let head = LLVMInsertBasicBlockInContext(self.ty().context(), tail.0, UNNAMED);
            LLVMInstructionRemoveFromParent(terminator.0);
            tail.label().replace_uses_with(Block::new(head).label());
            Block::append(tail, terminator);
            for instruction in moved {
                LLVMInstructionRemoveFromParent(instruction.0);
                Block::new(head).append(instruction);
            }
            LLVMPositionBuilderAtEnd(builder.0, head);
            LLVMBuildBr(builder.0, tail.0);
            Block::new(head)
        }
    }
}

impl<'m> Block<'m> {
    /// Ends the block with a conditional branch instead. No `phi` is changed.
    pub fn set_branch(self, condition: Value<'m>, then: Block<'m>, otherwise: Block<'m>) {
        let old = self.terminator();
        // SAFETY: the operands are live.
        unsafe { LLVMBuildCondBr(Builder::before(old).0, condition.0, then.0, otherwise.0) };
        old.erase();
    }

    /// # Safety
    ///
    /// `instruction` is in no block.
    unsafe fn append(self, instruction: Value<'m>) {
        let name = instruction.name().into_owned();
        // SAFETY: the caller's promise. A builder with no source line keeps the instruction's.
        unsafe {
            let builder = LLVMCreateBuilderInContext(instruction.ty().context());
            LLVMPositionBuilderAtEnd(builder, self.0);
            LLVMInsertIntoBuilder(builder, instruction.0);
            LLVMDisposeBuilder(builder);
        }
        if !name.is_empty() {
            instruction.set_name(&name);
        }
    }
}
