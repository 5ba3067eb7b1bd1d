//! Metadata that inkwell cannot make or attach.

use std::{iter, ptr};

use inkwell::values::{AsValueRef, FunctionValue, MetadataValue};
use llvm_sys::core::*;
use llvm_sys::debuginfo::{LLVMMetadataReplaceAllUsesWith, LLVMTemporaryMDNode};

use crate::Context;

impl Context {
    /// `!0 = distinct !{!0, properties…}`, the form that `!llvm.loop` takes.
    pub fn loop_metadata<'ctx>(&self, properties: &[MetadataValue<'ctx>]) -> MetadataValue<'ctx> {
        // SAFETY: replacing the placeholder also frees it. The node then refers to itself, which
        // makes LLVM keep it as a distinct node.
        unsafe {
            let placeholder = LLVMTemporaryMDNode(self.raw(), ptr::null_mut(), 0);
            let properties = properties.iter().map(|node| LLVMValueAsMetadata(node.as_value_ref()));
            let mut operands: Vec<_> = iter::once(placeholder).chain(properties).collect();
            let node = LLVMMDNodeInContext2(self.raw(), operands.as_mut_ptr(), operands.len());
            LLVMMetadataReplaceAllUsesWith(placeholder, node);
            MetadataValue::new(LLVMMetadataAsValue(self.raw(), node))
        }
    }

    /// Attaches `node` to `function` as `!kind`. LLVM holds the value of a node with one constant as
    /// the bare constant, which inkwell would attach in the node's place.
    pub fn attach_to_function(&self, function: FunctionValue, kind: &str, node: MetadataValue) {
        // SAFETY: both values are alive in this context, and what is attached is a node.
        unsafe {
            let mut metadata = LLVMValueAsMetadata(node.as_value_ref());
            if !LLVMIsAValueAsMetadata(node.as_value_ref()).is_null() {
                metadata = LLVMMDNodeInContext2(self.raw(), &raw mut metadata, 1);
            }
            LLVMGlobalSetMetadata(function.as_value_ref(), self.get_kind_id(kind), metadata);
        }
    }
}
