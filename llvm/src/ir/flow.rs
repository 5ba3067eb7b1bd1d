//! The order of blocks, and changes to the way between them.

use llvm_sys::core::*;
use rustc_hash::FxHashSet;

use super::builder::UNNAMED;
use super::{Block, Builder, Function, Opcode, Value};

impl<'m> Function<'m> {
    /// The blocks that the entry reaches. Visits the last successor first, so that a `then` comes
    /// before its `else`.
    pub fn reverse_postorder(self) -> Vec<Block<'m>> {
        let entry = self.blocks().take(1);
        let mut path: Vec<(_, Vec<_>)> = entry.map(|it| (it, it.successors().collect())).collect();
        let (mut seen, mut finished) = (FxHashSet::default(), Vec::new());
        while let Some((_, unvisited)) = path.last_mut() {
            match unvisited.pop() {
                Some(next) if seen.insert(next) => path.push((next, next.successors().collect())),
                Some(_) => {}
                None => finished.extend(path.pop().map(|(block, _)| block)),
            }
        }
        finished.reverse();
        finished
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
