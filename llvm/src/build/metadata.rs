//! Metadata nodes that must not be merged with equal ones.

use std::{iter, ptr};

use inkwell::values::{AsValueRef, MetadataValue};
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
}
