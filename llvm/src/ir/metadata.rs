//! Metadata nodes as trees of strings and constants.

use std::borrow::Cow;
use std::ptr;

use llvm_sys::LLVMValueKind::*;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::{Function, Value, bytes};

impl<'m> Value<'m> {
    /// The node that an instruction, a function or a variable has under `kind`, such as `mmra`.
    pub fn metadata(self, kind: &str) -> Option<Value<'m>> {
        let kind = self.metadata_kind(kind);
        match self.kind() {
            // SAFETY: the value is an instruction.
            LLVMInstructionValueKind => present(unsafe { LLVMGetMetadata(self.0, kind) }),
            LLVMFunctionValueKind | LLVMGlobalVariableValueKind => self.global_metadata(kind),
            _ => None,
        }
    }

    fn global_metadata(self, kind: u32) -> Option<Value<'m>> {
        let mut count = 0;
        // SAFETY: the entries are a copy, which is read in range before it is freed.
        unsafe {
            let entries = LLVMGlobalCopyAllMetadata(self.0, &mut count);
            let node = (0..count as u32)
                .find(|&index| LLVMValueMetadataEntriesGetKind(entries, index) == kind)
                .map(|index| LLVMValueMetadataEntriesGetMetadata(entries, index));
            LLVMDisposeValueMetadataEntries(entries);
            Some(Value::new(LLVMMetadataAsValue(self.ty().context(), node?)))
        }
    }

    /// Attaches an empty node to an instruction.
    pub fn mark(self, kind: &str) {
        assert!(self.is_instruction());
        // SAFETY: the value is an instruction, and the node is of its context.
        unsafe {
            let context = self.ty().context();
            let node =
                LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, ptr::null_mut(), 0));
            LLVMSetMetadata(self.0, self.metadata_kind(kind), node);
        }
    }

    /// Gives this instruction the node that `other` has under `kind`, if it has one.
    pub fn copy_metadata(self, other: Value<'m>, kind: &str) {
        if let Some(node) = other.metadata(kind).filter(|_| self.is_instruction()) {
            // SAFETY: the value is an instruction, and the node was attached to one.
            unsafe { LLVMSetMetadata(self.0, self.metadata_kind(kind), node.0) }
        }
    }

    pub fn remove_metadata(self, kind: &str) {
        assert!(self.is_instruction());
        // SAFETY: the value is an instruction, and null stands for no node.
        unsafe { LLVMSetMetadata(self.0, self.metadata_kind(kind), ptr::null_mut()) }
    }

    /// The operands of a metadata node, with `None` for `null`. Any other value has none.
    pub fn node_operands(self) -> Vec<Option<Value<'m>>> {
        // SAFETY: the value is a node, and the list has room for its operands.
        unsafe {
            if LLVMIsAMDNode(self.0).is_null() {
                return Vec::new();
            }
            let mut operands = vec![ptr::null_mut(); LLVMGetMDNodeNumOperands(self.0) as usize];
            LLVMGetMDNodeOperands(self.0, operands.as_mut_ptr());
            operands.into_iter().map(present).collect()
        }
    }

    /// The bytes of a metadata string.
    pub fn as_bytes(self) -> Option<&'m [u8]> {
        let mut len = 0;
        // SAFETY: the call takes any value, and the context owns the string.
        unsafe {
            let start = LLVMGetMDString(self.0, &mut len);
            (!start.is_null()).then(|| bytes(start, len as usize))
        }
    }

    /// The text of a metadata string.
    pub fn as_text(self) -> Option<Cow<'m, str>> {
        self.as_bytes().map(String::from_utf8_lossy)
    }

    pub(super) fn metadata_kind(self, kind: &str) -> u32 {
        // SAFETY: the length is the name's.
        unsafe {
            let context = LLVMGetTypeContext(self.ty().0);
            LLVMGetMDKindIDInContext(context, kind.as_ptr().cast(), kind.len() as u32)
        }
    }
}

impl<'m> Function<'m> {
    /// The operands of a named node of the function's module, such as `!llvm.printf.fmts`.
    pub fn module_metadata(self, name: &std::ffi::CStr) -> Vec<Value<'m>> {
        // SAFETY: a function is in a module, and the list has room for all the operands.
        unsafe {
            let module = LLVMGetGlobalParent(self.0.0);
            let count = LLVMGetNamedMetadataNumOperands(module, name.as_ptr());
            let mut nodes = vec![ptr::null_mut(); count as usize];
            LLVMGetNamedMetadataOperands(module, name.as_ptr(), nodes.as_mut_ptr());
            nodes.into_iter().map(Value::new).collect()
        }
    }

    /// The node that the function has under `kind`, such as `kernel_arg_type`.
    pub fn metadata(self, kind: &str) -> Option<Value<'m>> {
        self.0.metadata(kind)
    }

    /// Attaches a node of strings under `kind`.
    pub fn set_texts(self, kind: &str, texts: &[String]) {
        let context = self.0.ty().context();
        // SAFETY: each length is its text's or its list's.
        unsafe {
            let string =
                |text: &String| LLVMMDStringInContext2(context, text.as_ptr().cast(), text.len());
            let mut strings: Vec<_> = texts.iter().map(string).collect();
            let node = LLVMMDNodeInContext2(context, strings.as_mut_ptr(), strings.len());
            LLVMGlobalSetMetadata(self.0.0, self.0.metadata_kind(kind), node);
        }
    }
}

fn present<'m>(raw: LLVMValueRef) -> Option<Value<'m>> {
    (!raw.is_null()).then(|| Value::new(raw))
}
