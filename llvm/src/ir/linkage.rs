//! What functions and variables both have: who can see them, and their other properties.

use llvm_sys::LLVMValueKind::*;
use llvm_sys::LLVMVisibility;
use llvm_sys::comdat::{LLVMGetComdat, LLVMSetComdat};
use llvm_sys::core::*;

use super::{Linkage, Value};
use crate::context::take_message;

impl<'m> Value<'m> {
    /// Panics unless this is a function, a variable or an alias.
    pub fn linkage(self) -> Linkage {
        assert!(self.is_global());
        // SAFETY: the value is a global.
        unsafe { LLVMGetLinkage(self.0) }.into()
    }

    /// Likewise.
    pub fn set_linkage(self, linkage: Linkage) {
        assert!(self.is_global());
        // SAFETY: the value is a global.
        unsafe { LLVMSetLinkage(self.0, linkage.into()) }
    }

    fn is_global(self) -> bool {
        matches!(
            self.kind(),
            LLVMFunctionValueKind | LLVMGlobalVariableValueKind | LLVMGlobalAliasValueKind
        )
    }

    pub(super) fn is_exported(self) -> bool {
        !matches!(self.linkage(), Linkage::Internal | Linkage::Private)
    }

    pub(super) fn copy_global_properties(self, to: Value<'m>) {
        let (old, new) = (self.0, to.0);
        // SAFETY: both are functions or both are variables, and the entries are read in range.
        unsafe {
            // The C API tells of `dso_local` only in print, and sets it only by hiding a symbol.
            let text = self.is_exported().then(|| take_message(LLVMPrintValueToString(old)));
            let line = text.iter().flat_map(|text| text.lines()).find(|it| it.contains('@'));
            if line.is_some_and(|line| line.split(' ').take(5).any(|word| word == "dso_local")) {
                LLVMSetVisibility(new, LLVMVisibility::LLVMHiddenVisibility);
            }
            LLVMSetVisibility(new, LLVMGetVisibility(old));
            LLVMSetLinkage(new, LLVMGetLinkage(old));
            LLVMSetUnnamedAddress(new, LLVMGetUnnamedAddress(old));
            LLVMSetAlignment(new, LLVMGetAlignment(old));
            LLVMSetComdat(new, LLVMGetComdat(old));
            if !LLVMGetSection(old).is_null() {
                LLVMSetSection(new, LLVMGetSection(old));
            }
            let mut count = 0;
            let entries = LLVMGlobalCopyAllMetadata(old, &mut count);
            for index in 0..count as u32 {
                let kind = LLVMValueMetadataEntriesGetKind(entries, index);
                LLVMGlobalSetMetadata(
                    new,
                    kind,
                    LLVMValueMetadataEntriesGetMetadata(entries, index),
                );
            }
            LLVMDisposeValueMetadataEntries(entries);
        }
    }
}
