//! What a type is made of.

use std::fmt;

use llvm_sys::LLVMTypeKind::*;
use llvm_sys::core::*;

use super::Type;
use crate::context::take_message;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind<'m> {
    Void,
    Integer(u32),
    Half,
    BFloat,
    Float,
    Double,
    /// With its address space.
    Pointer(u32),
    Vector(Type<'m>, u32),
    Array(Type<'m>, u64),
    Struct(Vec<Type<'m>>),
    Metadata,
    Token,
    /// Labels, functions, opaque structs, and the types of other targets.
    Other,
}

impl<'m> Type<'m> {
    pub fn kind(self) -> TypeKind<'m> {
        // SAFETY: each call gets the kind of type that it takes, and each index is in range.
        unsafe {
            let element = || Type::new(LLVMGetElementType(self.0));
            match LLVMGetTypeKind(self.0) {
                LLVMVoidTypeKind => TypeKind::Void,
                LLVMIntegerTypeKind => TypeKind::Integer(LLVMGetIntTypeWidth(self.0)),
                LLVMHalfTypeKind => TypeKind::Half,
                LLVMBFloatTypeKind => TypeKind::BFloat,
                LLVMFloatTypeKind => TypeKind::Float,
                LLVMDoubleTypeKind => TypeKind::Double,
                LLVMPointerTypeKind => TypeKind::Pointer(LLVMGetPointerAddressSpace(self.0)),
                LLVMVectorTypeKind => TypeKind::Vector(element(), LLVMGetVectorSize(self.0)),
                LLVMArrayTypeKind => TypeKind::Array(element(), LLVMGetArrayLength2(self.0)),
                LLVMStructTypeKind if LLVMIsOpaqueStruct(self.0) == 0 => TypeKind::Struct(
                    (0..LLVMCountStructElementTypes(self.0))
                        .map(|field| Type::new(LLVMStructGetTypeAtIndex(self.0, field)))
                        .collect(),
                ),
                LLVMMetadataTypeKind => TypeKind::Metadata,
                LLVMTokenTypeKind => TypeKind::Token,
                _ => TypeKind::Other,
            }
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the text is allocated for the caller.
        let text = unsafe { take_message(LLVMPrintTypeToString(self.0)) };
        // A named struct is printed with its definition.
        f.write_str(text.split_once(" = type ").map_or(&text, |(name, _)| name))
    }
}
