//! Turns the typed indices of `getelementptr` into bytes.

use std::marker::PhantomData;

use inkwell::module::Module;
use llvm_sys::LLVMTypeKind::LLVMStructTypeKind;
use llvm_sys::core::*;
use llvm_sys::target::*;

use super::{Opcode, Value};

/// A module's data layout.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'m>(LLVMTargetDataRef, PhantomData<&'m ()>);

/// `constant` plus each index times its scale, in wrapping arithmetic.
#[derive(Debug, Default)]
pub struct ByteOffset<'m> {
    pub constant: u64,
    pub scaled: Vec<(Value<'m>, u64)>,
}

impl<'m> Layout<'m> {
    pub fn of(module: &'m Module) -> Layout<'m> {
        // SAFETY: the module owns its layout.
        Layout(unsafe { LLVMGetModuleDataLayout(module.as_mut_ptr()) }, PhantomData)
    }

    /// What a `getelementptr` of one pointer adds to its base.
    pub fn offset_of(self, gep: Value<'m>) -> Option<ByteOffset<'m>> {
        if gep.opcode() != Some(Opcode::LLVMGetElementPtr) || gep.ty().address_space().is_none() {
            return None;
        }
        let mut offset = ByteOffset::default();
        // SAFETY: in verified IR each index after the first picks a field of a struct by a
        // constant in range, or an element of an array or a vector; all these types have a size.
        unsafe {
            let mut ty = LLVMGetGEPSourceElementType(gep.0);
            for (depth, index) in gep.operands().skip(1).enumerate() {
                if depth > 0 && LLVMGetTypeKind(ty) == LLVMStructTypeKind {
                    let field = index.as_integer()? as u32;
                    offset.add_constant(LLVMOffsetOfElement(self.0, ty, field));
                    ty = LLVMStructGetTypeAtIndex(ty, field);
                } else {
                    ty = if depth > 0 { LLVMGetElementType(ty) } else { ty };
                    offset.add_scaled(index, LLVMABISizeOfType(self.0, ty));
                }
            }
        }
        Some(offset)
    }
}

impl<'m> ByteOffset<'m> {
    fn add_constant(&mut self, bytes: u64) {
        self.constant = self.constant.wrapping_add(bytes);
    }

    fn add_scaled(&mut self, index: Value<'m>, scale: u64) {
        match index.as_integer() {
            Some(count) => self.add_constant(scale.wrapping_mul(count.cast_unsigned())),
            None => self.scaled.push((index, scale)),
        }
    }
}
