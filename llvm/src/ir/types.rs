//! Types: what one is made of, and making others in its context.

use std::fmt;
use std::marker::PhantomData;

use llvm_sys::LLVMTypeKind::*;
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMContextRef, LLVMTypeRef};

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
    /// `target("name")`, which only the back end understands.
    Target,
    /// Labels, functions, opaque structs, and the numbers of other processors.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type<'m>(pub(super) LLVMTypeRef, PhantomData<&'m ()>);

/// How a struct places its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Aligned,
    Packed,
}

impl<'m> Type<'m> {
    pub(super) fn new(raw: LLVMTypeRef) -> Type<'m> {
        Type(raw, PhantomData)
    }

    pub fn integer_bits(self) -> Option<u32> {
        // SAFETY: the width is asked of an integer type only.
        unsafe {
            (LLVMGetTypeKind(self.0) == LLVMIntegerTypeKind).then(|| LLVMGetIntTypeWidth(self.0))
        }
    }

    pub fn address_space(self) -> Option<u32> {
        // SAFETY: the address space is asked of a pointer type only.
        unsafe {
            (LLVMGetTypeKind(self.0) == LLVMPointerTypeKind)
                .then(|| LLVMGetPointerAddressSpace(self.0))
        }
    }

    /// `None` unless this is a vector.
    pub fn lanes(self) -> Option<u32> {
        if let TypeKind::Vector(_, lanes) = self.kind() { Some(lanes) } else { None }
    }

    /// The element of a vector, and any other type itself.
    pub fn lane_type(self) -> Type<'m> {
        if let TypeKind::Vector(lane, _) = self.kind() { lane } else { self }
    }

    /// Whether `test` holds of this type, or of a lane or a member at any depth.
    pub fn contains(self, test: fn(Type<'m>) -> bool) -> bool {
        test(self)
            || match self.kind() {
                TypeKind::Vector(element, _) | TypeKind::Array(element, _) => {
                    element.contains(test)
                }
                TypeKind::Struct(fields) => fields.into_iter().any(|field| field.contains(test)),
                _ => false,
            }
    }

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
                LLVMTargetExtTypeKind => TypeKind::Target,
                _ => TypeKind::Other,
            }
        }
    }

    /// The integer type of that width, in this type's context.
    pub fn integer(self, bits: u32) -> Type<'m> {
        // SAFETY: the context is live.
        Type::new(unsafe { LLVMIntTypeInContext(self.context(), bits) })
    }

    /// The pointer type of that address space, in this type's context.
    pub fn pointer(self, space: u32) -> Type<'m> {
        // SAFETY: the context is live.
        Type::new(unsafe { LLVMPointerTypeInContext(self.context(), space) })
    }

    pub fn vector(self, lanes: u32) -> Type<'m> {
        assert!(lanes > 0);
        // SAFETY: the type is live.
        Type::new(unsafe { LLVMVectorType(self.0, lanes) })
    }

    pub fn array(self, length: u64) -> Type<'m> {
        // SAFETY: the type is live.
        Type::new(unsafe { LLVMArrayType2(self.0, length) })
    }

    pub fn packing(self) -> Packing {
        let is_struct = matches!(self.kind(), TypeKind::Struct(_));
        // SAFETY: only a struct is asked.
        let is_packed = is_struct && unsafe { LLVMIsPackedStruct(self.0) } != 0;
        if is_packed { Packing::Packed } else { Packing::Aligned }
    }

    /// A struct with no name, which is packed if this type is a packed struct.
    pub fn with_fields(self, fields: &[Type<'m>]) -> Type<'m> {
        let mut fields = Vec::from_iter(fields.iter().map(|ty| ty.0));
        let (count, packed) = (fields.len() as u32, (self.packing() == Packing::Packed).into());
        // SAFETY: the count is the list's.
        Type::new(unsafe {
            LLVMStructTypeInContext(self.context(), fields.as_mut_ptr(), count, packed)
        })
    }

    pub(super) fn context(self) -> LLVMContextRef {
        // SAFETY: the type is live.
        unsafe { LLVMGetTypeContext(self.0) }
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

pub(super) fn signature(result: Type, parameters: &[Type], is_variadic: bool) -> LLVMTypeRef {
    let mut parameters = Vec::from_iter(parameters.iter().map(|it| it.0));
    // SAFETY: the count is the list's.
    unsafe {
        LLVMFunctionType(
            result.0,
            parameters.as_mut_ptr(),
            parameters.len() as u32,
            is_variadic.into(),
        )
    }
}
