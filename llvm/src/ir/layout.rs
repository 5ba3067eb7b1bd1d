//! Turns the typed indices of `getelementptr` into bytes.

use std::marker::PhantomData;

use inkwell::module::Module;
use llvm_sys::LLVMTypeKind::LLVMStructTypeKind;
use llvm_sys::core::*;
use llvm_sys::target::*;

use super::{Opcode, Type, TypeKind, Value};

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

    /// The distance between neighbours in an array, or 0 for a type that has no size.
    pub fn size_of(self, ty: Type<'m>) -> u64 {
        // SAFETY: the size is asked of a type that has one.
        unsafe { if LLVMTypeIsSized(ty.0) != 0 { LLVMABISizeOfType(self.0, ty.0) } else { 0 } }
    }

    /// The bits of a value, without the padding after it, or 0 for a type that has no size.
    pub fn bits_of(self, ty: Type<'m>) -> u64 {
        // SAFETY: the size is asked of a type that has one.
        unsafe { if LLVMTypeIsSized(ty.0) != 0 { LLVMSizeOfTypeInBits(self.0, ty.0) } else { 0 } }
    }

    /// The bytes that a store writes, which for a vector of three leaves out the padding.
    pub fn stored_size_of(self, ty: Type<'m>) -> u64 {
        self.bits_of(ty).div_ceil(8)
    }

    pub fn alignment_of(self, ty: Type<'m>) -> u32 {
        // SAFETY: the alignment is asked of a type that has a size.
        unsafe { if LLVMTypeIsSized(ty.0) != 0 { LLVMABIAlignmentOfType(self.0, ty.0) } else { 1 } }
    }

    /// The fields of a struct or the elements of an array, each with its offset in bytes.
    pub fn members(self, ty: Type<'m>) -> Vec<(u64, Type<'m>)> {
        match ty.kind() {
            TypeKind::Struct(fields) => {
                // SAFETY: the type is a struct, and the index is in range.
                let offset = |field| unsafe { LLVMOffsetOfElement(self.0, ty.0, field) };
                (0..).zip(fields).map(|(index, field)| (offset(index), field)).collect()
            }
            TypeKind::Array(element, count) => {
                let size = self.size_of(element);
                (0..count).map(|index| (index * size, element)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a `getelementptr` of one pointer adds to its base.
    pub fn offset_of(self, gep: Value<'m>) -> Option<ByteOffset<'m>> {
        gep.ty().address_space().and_then(|_| self.offsets_of(gep))
    }

    /// The same for a `getelementptr` that may give a vector of pointers, and have vector indices.
    pub fn offsets_of(self, gep: Value<'m>) -> Option<ByteOffset<'m>> {
        if gep.opcode() != Some(Opcode::LLVMGetElementPtr) {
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
