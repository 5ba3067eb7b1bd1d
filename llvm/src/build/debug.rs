//! Debug information. inkwell's builder has no qualifiers, vectors, bit-fields or recursive types.
//!
//! Each call makes a node from nodes of the same builder, which is why it is safe.

use std::ffi::c_char;
use std::marker::PhantomData;
use std::ptr::{null, null_mut};

use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue, InstructionValue, PointerValue};
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

pub use llvm_sys::debuginfo::{
    LLVMDWARFEmissionKind as Emission, LLVMDWARFSourceLanguage as Language,
};

use crate::Context;

/// A file, scope, type, member, variable or location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Node<'ctx>(LLVMMetadataRef, PhantomData<&'ctx Context>);

/// Where something is declared, and as what.
#[derive(Clone, Copy, Debug)]
pub struct Declared<'a, 'ctx> {
    pub name: &'a str,
    pub scope: Node<'ctx>,
    pub file: Node<'ctx>,
    pub line: u32,
}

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

/// The address spaces of AMDGPU's DWARF.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Global = 0,
    Generic = 1,
    Local = 3,
    Private = 5,
}

/// The file that is compiled, and how.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub path: &'a str,
    pub directory: &'a str,
    pub producer: &'a str,
    pub is_optimized: bool,
}

#[derive(Debug)]
pub struct DebugBuilder<'ctx> {
    raw: LLVMDIBuilderRef,
    context: &'ctx Context,
    is_optimized: bool,
    pub unit: Node<'ctx>,
}

/// Calls a function of LLVM's `DIBuilder`.
macro_rules! make {
    ($builder:expr, $function:ident($($argument:expr),*)) => {
        // SAFETY: the builder and the nodes are live, and each text or list comes with its length.
        Node(unsafe { $function($builder, $($argument),*) }, PhantomData)
    };
}

impl<'ctx> Node<'ctx> {
    /// The type `void`.
    pub const VOID: Node<'ctx> = Node(null_mut(), PhantomData);

    /// Gives this location to what `builder` makes from now on.
    pub fn apply_to(self, builder: &Builder<'ctx>) {
        // SAFETY: both are live.
        unsafe { LLVMSetCurrentDebugLocation2(builder.as_mut_ptr(), self.0) }
    }

    pub fn locate(self, instruction: InstructionValue<'ctx>) {
        // SAFETY: both are live.
        unsafe { LLVMInstructionSetDebugLoc(instruction.as_value_ref(), self.0) }
    }
}

impl<'ctx> DebugBuilder<'ctx> {
    /// Dropping the builder completes the information, so that must come before `module` is used.
    pub fn new(
        context: &'ctx Context,
        module: &Module<'ctx>,
        Source { path, directory, producer, is_optimized }: Source,
        language: Language,
        emission: Emission,
    ) -> Self {
        // SAFETY: the module is live.
        let raw = unsafe { LLVMCreateDIBuilder(module.as_mut_ptr()) };
        let mut builder = DebugBuilder { raw, context, is_optimized, unit: Node::VOID };
        let (file, optimized) = (builder.file(path, directory).0, is_optimized.into());
        builder.unit = make!(
            raw,
            LLVMDIBuilderCreateCompileUnit(
                language,
                file,
                text(producer),
                producer.len(),
                optimized,
                null(),
                0,
                0,
                null(),
                0,
                emission,
                0,
                0,
                0,
                null(),
                0,
                null(),
                0
            )
        );
        builder
    }

    pub fn file(&self, path: &str, directory: &str) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateFile(text(path), path.len(), text(directory), directory.len())
        )
    }

    /// `types` are the result's and then the parameters'.
    pub fn subprogram(
        &self,
        Declared { name, scope, file, line }: Declared<'_, 'ctx>,
        types: &[Node<'ctx>],
        function: FunctionValue<'ctx>,
        is_local: bool,
    ) -> Node<'ctx> {
        let symbol = function.get_name().to_string_lossy();
        let symbol = if symbol == name { "" } else { &symbol };
        let (ty, optimized) = (self.function_type(types).0, self.is_optimized.into());
        let subprogram: Node = make!(
            self.raw,
            LLVMDIBuilderCreateFunction(
                scope.0,
                text(name),
                name.len(),
                text(symbol),
                symbol.len(),
                file.0,
                line,
                ty,
                is_local.into(),
                1,
                line,
                LLVMDIFlagPrototyped,
                optimized
            )
        );
        // SAFETY: both are live.
        unsafe { LLVMSetSubprogram(function.as_value_ref(), subprogram.0) };
        subprogram
    }

    pub fn block(&self, scope: Node<'ctx>, file: Node<'ctx>, line: u32, column: u32) -> Node<'ctx> {
        make!(self.raw, LLVMDIBuilderCreateLexicalBlock(scope.0, file.0, line, column))
    }

    /// A part of `scope` whose text is in another file.
    pub fn in_file(&self, scope: Node<'ctx>, file: Node<'ctx>) -> Node<'ctx> {
        make!(self.raw, LLVMDIBuilderCreateLexicalBlockFile(scope.0, file.0, 0))
    }

    pub fn location(&self, scope: Node<'ctx>, line: u32, column: u32) -> Node<'ctx> {
        make!(
            self.context.raw(),
            LLVMDIBuilderCreateDebugLocation(line, column, scope.0, null_mut())
        )
    }

    pub fn basic_type(&self, name: &str, bits: u64, encoding: Encoding) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateBasicType(text(name), name.len(), bits, encoding as u32, 0)
        )
    }

    pub fn qualified(&self, qualifier: Tag, ty: Node<'ctx>) -> Node<'ctx> {
        make!(self.raw, LLVMDIBuilderCreateQualifiedType(qualifier as u32, ty.0))
    }

    pub fn pointer(&self, pointee: Node<'ctx>, bits: u64, space: Space) -> Node<'ctx> {
        make!(self.raw, LLVMDIBuilderCreatePointerType(pointee.0, bits, 0, space as u32, null(), 0))
    }

    pub fn typedef(&self, at: Declared<'_, 'ctx>, ty: Node<'ctx>) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateTypedef(
                ty.0,
                text(at.name),
                at.name.len(),
                at.file.0,
                at.line,
                at.scope.0,
                0
            )
        )
    }

    /// A length is `None` if it is not a constant.
    pub fn array(&self, element: Node<'ctx>, length: Option<u64>, bits: u64) -> Node<'ctx> {
        let mut range = self.range(length).0;
        make!(self.raw, LLVMDIBuilderCreateArrayType(bits, 0, element.0, &mut range, 1))
    }

    pub fn vector(&self, element: Node<'ctx>, lanes: u32, bits: u64) -> Node<'ctx> {
        let mut range = self.range(Some(lanes.into())).0;
        make!(self.raw, LLVMDIBuilderCreateVectorType(bits, 0, element.0, &mut range, 1))
    }

    pub fn function_type(&self, types: &[Node<'ctx>]) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateSubroutineType(null_mut(), list(types), types.len() as u32, 0)
        )
    }

    pub fn enumerator(&self, name: &str, value: i128) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateEnumerator(
                text(name),
                name.len(),
                value as i64,
                (value >= 0).into()
            )
        )
    }

    pub fn enumeration(
        &self,
        at: Declared<'_, 'ctx>,
        bits: u64,
        values: &[Node<'ctx>],
        underlying: Node<'ctx>,
    ) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateEnumerationType(
                at.scope.0,
                text(at.name),
                at.name.len(),
                at.file.0,
                at.line,
                bits,
                0,
                list(values),
                values.len() as u32,
                underlying.0
            )
        )
    }

    pub fn incomplete(&self, tag: Tag, at: Declared<'_, 'ctx>) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateForwardDecl(
                tag as u32,
                text(at.name),
                at.name.len(),
                at.scope.0,
                at.file.0,
                at.line,
                0,
                0,
                0,
                null(),
                0
            )
        )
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
        let stand_in = make!(
            self.raw,
            LLVMDIBuilderCreateReplaceableCompositeType(
                tag as u32,
                name,
                length,
                scope,
                file,
                at.line,
                0,
                bits,
                0,
                0,
                null(),
                0
            )
        );
        let members = members(stand_in);
        let (members, count) = (list(&members), members.len() as u32);
        let record: Node = match tag {
            Tag::Union => make!(
                self.raw,
                LLVMDIBuilderCreateUnionType(
                    scope,
                    name,
                    length,
                    file,
                    at.line,
                    bits,
                    0,
                    0,
                    members,
                    count,
                    0,
                    null(),
                    0
                )
            ),
            _ => make!(
                self.raw,
                LLVMDIBuilderCreateStructType(
                    scope,
                    name,
                    length,
                    file,
                    at.line,
                    bits,
                    0,
                    0,
                    null_mut(),
                    members,
                    count,
                    0,
                    null_mut(),
                    null(),
                    0
                )
            ),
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
        make!(
            self.raw,
            LLVMDIBuilderCreateMemberType(
                at.scope.0,
                text(at.name),
                at.name.len(),
                at.file.0,
                at.line,
                bits,
                0,
                offset,
                0,
                ty.0
            )
        )
    }

    pub fn bit_field(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        offset: u64,
        bits: u64,
    ) -> Node<'ctx> {
        make!(
            self.raw,
            LLVMDIBuilderCreateBitFieldMemberType(
                at.scope.0,
                text(at.name),
                at.name.len(),
                at.file.0,
                at.line,
                bits,
                offset,
                offset / 8 * 8,
                0,
                ty.0
            )
        )
    }

    /// `position` counts parameters from 1.
    pub fn local(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        position: Option<u32>,
    ) -> Node<'ctx> {
        let (name, length, kept) = (text(at.name), at.name.len(), self.is_optimized.into());
        match position {
            Some(position) => make!(
                self.raw,
                LLVMDIBuilderCreateParameterVariable(
                    at.scope.0, name, length, position, at.file.0, at.line, ty.0, kept, 0
                )
            ),
            None => make!(
                self.raw,
                LLVMDIBuilderCreateAutoVariable(
                    at.scope.0, name, length, at.file.0, at.line, ty.0, kept, 0, 0
                )
            ),
        }
    }

    /// Says at the end of `block` that `variable` lives in `slot`.
    pub fn declare(
        &self,
        variable: Node<'ctx>,
        slot: PointerValue<'ctx>,
        location: Node<'ctx>,
        block: BasicBlock<'ctx>,
    ) {
        let (slot, block, place) =
            (slot.as_value_ref(), block.as_mut_ptr(), self.place_in(Space::Private));
        // SAFETY: all are live.
        unsafe {
            LLVMDIBuilderInsertDeclareRecordAtEnd(
                self.raw, slot, variable.0, place.0, location.0, block,
            )
        };
    }

    pub fn global(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        global: GlobalValue<'ctx>,
        space: Space,
    ) {
        let is_local = global.get_linkage() == inkwell::module::Linkage::Internal;
        let place = self.place_in(space);
        let entry: Node = make!(
            self.raw,
            LLVMDIBuilderCreateGlobalVariableExpression(
                at.scope.0,
                text(at.name),
                at.name.len(),
                null(),
                0,
                at.file.0,
                at.line,
                ty.0,
                is_local.into(),
                place.0,
                null_mut(),
                0
            )
        );
        // SAFETY: both are live.
        unsafe {
            LLVMGlobalSetMetadata(global.as_value_ref(), self.context.get_kind_id("dbg"), entry.0)
        }
    }

    fn range(&self, length: Option<u64>) -> Node<'ctx> {
        make!(self.raw, LLVMDIBuilderGetOrCreateSubrange(0, length.map_or(-1, |it| it as i64)))
    }

    /// The expression that reads an address as one in `space`.
    fn place_in(&self, space: Space) -> Node<'ctx> {
        const CONSTU: u64 = 0x10;
        const SWAP: u64 = 0x16;
        const XDEREF: u64 = 0x18;
        let mut steps = [CONSTU, space as u64, SWAP, XDEREF];
        let count = if space == Space::Global { 0 } else { steps.len() };
        make!(self.raw, LLVMDIBuilderCreateExpression(steps.as_mut_ptr(), count))
    }
}

impl Drop for DebugBuilder<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is not used again.
        unsafe {
            LLVMDIBuilderFinalize(self.raw);
            LLVMDisposeDIBuilder(self.raw);
        }
    }
}

fn text(text: &str) -> *const c_char {
    text.as_ptr().cast()
}

/// LLVM only reads the list.
fn list(nodes: &[Node]) -> *mut LLVMMetadataRef {
    nodes.as_ptr().cast_mut().cast()
}
