//! Debug information. inkwell's builder has no qualifiers, vectors, bit-fields or recursive types.
//!
//! Each call makes a node from nodes of the same builder, which is why it is safe.

mod types;
mod variables;

use std::ffi::c_char;
use std::marker::PhantomData;
use std::ptr::{null, null_mut};

use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue, InstructionValue};
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

pub use llvm_sys::debuginfo::{
    LLVMDWARFEmissionKind as Emission, LLVMDWARFSourceLanguage as Language,
};

pub use self::types::{Encoding, Tag};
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

/// Calls a function of LLVM's `DIBuilder`. In braces, its many arguments can share lines.
macro_rules! make {
    ($builder:expr, $function:ident($($argument:expr),*)) => {
        // SAFETY: the builder and the nodes are live, and each text or list comes with its length.
        Node(unsafe { $function($builder, $($argument),*) }, std::marker::PhantomData)
    };
}
use make;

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
        builder.unit = make! { raw, LLVMDIBuilderCreateCompileUnit(
            language, file, text(producer), producer.len(), optimized, null(), 0, 0, null(), 0,
            emission, 0, 0, 0, null(), 0, null(), 0
        ) };
        builder
    }

    pub fn file(&self, path: &str, directory: &str) -> Node<'ctx> {
        make! { self.raw,
            LLVMDIBuilderCreateFile(text(path), path.len(), text(directory), directory.len())
        }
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
        let subprogram: Node = make! { self.raw, LLVMDIBuilderCreateFunction(
            scope.0, text(name), name.len(), text(symbol), symbol.len(), file.0, line, ty,
            is_local.into(), 1, line, LLVMDIFlagPrototyped, optimized
        ) };
        // SAFETY: both are live.
        unsafe { LLVMSetSubprogram(function.as_value_ref(), subprogram.0) };
        subprogram
    }

    pub fn block(&self, scope: Node<'ctx>, file: Node<'ctx>, line: u32, column: u32) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateLexicalBlock(scope.0, file.0, line, column) }
    }

    /// A part of `scope` whose text is in another file.
    pub fn in_file(&self, scope: Node<'ctx>, file: Node<'ctx>) -> Node<'ctx> {
        make! { self.raw, LLVMDIBuilderCreateLexicalBlockFile(scope.0, file.0, 0) }
    }

    pub fn location(&self, scope: Node<'ctx>, line: u32, column: u32) -> Node<'ctx> {
        make! { self.context.raw(),
            LLVMDIBuilderCreateDebugLocation(line, column, scope.0, null_mut())
        }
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
