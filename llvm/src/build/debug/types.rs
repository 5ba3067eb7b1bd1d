//! Types, and the members of records.

use std::ptr::{null, null_mut};

use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMMetadataRef;

use super::{DebugBuilder, Declared, Node, Space, make, text};

/// The discriminants are DWARF's `DW_ATE_*`.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Boolean = 2,
    ComplexFloat = 3,
    Float = 4,
    Signed = 5,
    SignedChar = 6,
    Unsigned = 7,
    UnsignedChar = 8,
    /// The first of the vendors' range, as in GCC and clang.
    ComplexInteger = 0x80,
}

/// The discriminants are DWARF's `DW_TAG_*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    Enum = 0x04,
    Struct = 0x13,
    Union = 0x17,
    Const = 0x26,
    Volatile = 0x35,
    Restrict = 0x37,
    Atomic = 0x47,
}

impl<'ctx> DebugBuilder<'ctx> {
    pub fn basic_type(&self, name: &str, bits: u64, encoding: Encoding) -> Node<'ctx> {
        make! { self.raw,
            LLVMDIBuilderCreateBasicType(text(name), name.len(), bits, encoding as u32, 0)
        }
    }

    pub fn qualified(&self, qualifier: Tag, ty: Node<'ctx>) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateQualifiedType(qualifier as u32, ty.0) }
    }

    pub fn pointer(&self, pointee: Node<'ctx>, bits: u64, space: Space) -> Node<'ctx> {
        make! { self.raw,
            LLVMDIBuilderCreatePointerType(pointee.0, bits, 0, space as u32, null(), 0)
        }
    }

    pub fn typedef(&self, at: Declared<'_, 'ctx>, ty: Node<'ctx>) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateTypedef(
            ty.0, text(at.name), at.name.len(), at.file.0, at.line, at.scope.0, 0
        ) }
    }

    /// A length is `None` if it is not a constant.
    pub fn array(&self, element: Node<'ctx>, length: Option<u64>, bits: u64) -> Node<'ctx> {
        let mut range = self.range(length).0;
        make! { self.raw, LLVMDIBuilderCreateArrayType(bits, 0, element.0, &mut range, 1) }
    }

    pub fn vector(&self, element: Node<'ctx>, lanes: u32, bits: u64) -> Node<'ctx> {
        let mut range = self.range(Some(lanes.into())).0;
        make! { self.raw, LLVMDIBuilderCreateVectorType(bits, 0, element.0, &mut range, 1) }
    }

    pub fn function_type(&self, types: &[Node<'ctx>]) -> Node<'ctx> {
        make! { self.raw,
            LLVMDIBuilderCreateSubroutineType(null_mut(), list(types), types.len() as u32, 0)
        }
    }

    pub fn enumerator(&self, name: &str, value: i128) -> Node<'ctx> {
        make! { self.raw,
            LLVMDIBuilderCreateEnumerator(text(name), name.len(), value as i64, (value >= 0).into())
        }
    }

    pub fn enumeration(
        &self,
        at: Declared<'_, 'ctx>,
        bits: u64,
        values: &[Node<'ctx>],
        underlying: Node<'ctx>,
    ) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateEnumerationType(
            at.scope.0, text(at.name), at.name.len(), at.file.0, at.line, bits, 0, list(values),
            values.len() as u32, underlying.0
        ) }
    }

    pub fn incomplete(&self, tag: Tag, at: Declared<'_, 'ctx>) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateForwardDecl(
            tag as u32, text(at.name), at.name.len(), at.scope.0, at.file.0, at.line, 0, 0, 0,
            null(), 0
        ) }
    }

    /// A struct or a union. `members` gets a node that stands for it until it is complete.
    pub fn record(
        &self,
        tag: Tag,
        at: Declared<'_, 'ctx>,
        bits: u64,
        members: impl FnOnce(Node<'ctx>) -> Vec<Node<'ctx>>,
    ) -> Node<'ctx> {
        let (name, length, scope, file) = (text(at.name), at.name.len(), at.scope.0, at.file.0);
        let stand_in = make! { self.raw, LLVMDIBuilderCreateReplaceableCompositeType(
            tag as u32, name, length, scope, file, at.line, 0, bits, 0, 0, null(), 0
        ) };
        let members = members(stand_in);
        let (members, count) = (list(&members), members.len() as u32);
        let record: Node = match tag {
            Tag::Union => make! { self.raw, LLVMDIBuilderCreateUnionType(
                scope, name, length, file, at.line, bits, 0, 0, members, count, 0, null(), 0
            ) },
            _ => make! { self.raw, LLVMDIBuilderCreateStructType(
                scope, name, length, file, at.line, bits, 0, 0, null_mut(), members, count, 0,
                null_mut(), null(), 0
            ) },
        };
        // SAFETY: the stand-in is temporary. The nodes that refer to it are new, so none of them
        // becomes equal to an older one and is freed.
        unsafe { LLVMMetadataReplaceAllUsesWith(stand_in.0, record.0) };
        record
    }

    /// `offset` is in bits.
    pub fn member(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        offset: u64,
        bits: u64,
    ) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateMemberType(
            at.scope.0, text(at.name), at.name.len(), at.file.0, at.line, bits, 0, offset, 0, ty.0
        ) }
    }

    pub fn bit_field(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        offset: u64,
        bits: u64,
    ) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateBitFieldMemberType(
            at.scope.0, text(at.name), at.name.len(), at.file.0, at.line, bits, offset,
            offset / 8 * 8, 0, ty.0
        ) }
    }

    fn range(&self, length: Option<u64>) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderGetOrCreateSubrange(0, length.map_or(-1, |it| it as i64)) }
    }
}

/// LLVM only reads the list.
fn list(nodes: &[Node]) -> *mut LLVMMetadataRef {
    nodes.as_ptr().cast_mut().cast()
}
