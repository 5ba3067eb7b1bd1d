//! Functions and their blocks.

use std::borrow::Cow;
use std::marker::PhantomData;

use inkwell::module::Module;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMBasicBlockRef;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeIndex};

use super::call::{alignment_in, alignment_kind};
use super::{Call, Value, bytes, list};

/// The module's functions, declarations included.
pub fn functions<'m>(module: &'m Module) -> impl Iterator<Item = Function<'m>> {
    // SAFETY: the module is borrowed for as long as the handles last.
    unsafe {
        list(LLVMGetFirstFunction(module.as_mut_ptr()), |function| LLVMGetNextFunction(function))
            .map(|function| Function(Value::new(function)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function<'m>(pub(super) Value<'m>);

impl<'m> Function<'m> {
    pub fn name(self) -> Cow<'m, str> {
        let mut len = 0;
        // SAFETY: the function owns its name.
        String::from_utf8_lossy(unsafe { bytes(LLVMGetValueName2(self.0.0, &mut len), len) })
    }

    /// Whether LLVM knows the function by its name.
    pub fn is_intrinsic(self) -> bool {
        // SAFETY: the value is a function.
        unsafe { LLVMGetIntrinsicID(self.0.0) != 0 }
    }

    /// The value of a string attribute such as `"target-cpu"`.
    pub fn attribute(self, key: &str) -> Option<Cow<'m, str>> {
        let (index, mut len) = (LLVMAttributeFunctionIndex, 0);
        // SAFETY: the length is the key's, and the context owns the attribute's text.
        unsafe {
            let found =
                LLVMGetStringAttributeAtIndex(self.0.0, index, key.as_ptr().cast(), key.len() as _);
            let start = (!found.is_null()).then(|| LLVMGetStringAttributeValue(found, &mut len))?;
            Some(String::from_utf8_lossy(bytes(start, len as usize)))
        }
    }

    /// The entry block comes first. A declaration has none.
    pub fn blocks(self) -> impl Iterator<Item = Block<'m>> {
        // SAFETY: the blocks of a live function are live.
        unsafe {
            list(LLVMGetFirstBasicBlock(self.0.0), |block| LLVMGetNextBasicBlock(block))
                .map(Block::new)
        }
    }

    /// The direct calls to this function.
    pub fn calls(self) -> impl Iterator<Item = Call<'m>> {
        self.0.users().filter_map(Value::as_call).filter(move |call| call.callee() == Some(self))
    }

    pub(super) fn parameter_alignment(self, parameter: Value) -> Option<u64> {
        // SAFETY: the parameters of a live function are live.
        let mut parameters = unsafe { list(LLVMGetFirstParam(self.0.0), |p| LLVMGetNextParam(p)) };
        self.alignment_at(parameters.position(|raw| raw == parameter.0)? as u32 + 1)
    }

    pub(super) fn alignment_at(self, index: LLVMAttributeIndex) -> Option<u64> {
        // SAFETY: an index with no attribute gives null.
        alignment_in(unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, index, alignment_kind()) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block<'m>(LLVMBasicBlockRef, PhantomData<&'m ()>);

impl<'m> Block<'m> {
    pub(super) fn new(raw: LLVMBasicBlockRef) -> Block<'m> {
        Block(raw, PhantomData)
    }

    pub fn instructions(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: the instructions of a live block are live.
        unsafe {
            list(LLVMGetFirstInstruction(self.0), |instruction| LLVMGetNextInstruction(instruction))
                .map(Value::new)
        }
    }

    pub fn terminator(self) -> Value<'m> {
        // SAFETY: the block is live.
        let terminator = unsafe { LLVMGetBasicBlockTerminator(self.0) };
        assert!(!terminator.is_null(), "every block of a verified module has a terminator");
        Value::new(terminator)
    }

    pub fn successors(self) -> impl Iterator<Item = Block<'m>> {
        let terminator = self.terminator().0;
        // SAFETY: the calls take a terminator, and the index is in range.
        unsafe {
            (0..LLVMGetNumSuccessors(terminator))
                .map(move |index| Block::new(LLVMGetSuccessor(terminator, index)))
        }
    }
}
