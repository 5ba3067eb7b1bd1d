//! Global variables: who can see them, and making one in another's place.

use llvm_sys::LLVMLinkage::{LLVMInternalLinkage, LLVMPrivateLinkage};
use llvm_sys::LLVMVisibility;
use llvm_sys::comdat::{LLVMGetComdat, LLVMSetComdat};
use llvm_sys::core::*;

use super::builder::UNNAMED;
use super::{Type, Value, Variable};
use crate::context::take_message;

impl<'m> Variable<'m> {
    /// Whether the host or another module may reach its bytes.
    pub fn is_visible(self) -> bool {
        let raw = self.value().0;
        // SAFETY: the value is a global variable.
        self.value().is_exported()
            || unsafe { LLVMIsExternallyInitialized(raw) != 0 || !LLVMGetSection(raw).is_null() }
    }

    /// Whether it has no symbol at all, as with what a front end makes for itself.
    pub fn is_private(self) -> bool {
        // SAFETY: the value is a global.
        unsafe { LLVMGetLinkage(self.value().0) == LLVMPrivateLinkage }
    }

    /// An unnamed variable with the linkage, the metadata and the other properties of this one.
    pub fn add_like(
        self,
        ty: Type<'m>,
        space: u32,
        initializer: Option<Value<'m>>,
        alignment: u32,
    ) -> Variable<'m> {
        assert!(initializer.is_none_or(|it| it.is_constant() && it.ty() == ty));
        let old = self.value().0;
        // SAFETY: both are global variables, and the initializer has the new one's type.
        unsafe {
            let new = LLVMAddGlobalInAddressSpace(LLVMGetGlobalParent(old), ty.0, UNNAMED, space);
            initializer.into_iter().for_each(|it| LLVMSetInitializer(new, it.0));
            self.value().copy_global_properties(Value::new(new));
            LLVMSetAlignment(new, alignment);
            LLVMSetGlobalConstant(new, LLVMIsGlobalConstant(old));
            LLVMSetExternallyInitialized(new, LLVMIsExternallyInitialized(old));
            LLVMSetThreadLocalMode(new, LLVMGetThreadLocalMode(old));
            Variable(Value::new(new))
        }
    }

    pub fn remove_debug_info(self) {
        // SAFETY: the value is a global.
        unsafe { LLVMGlobalEraseMetadata(self.value().0, self.value().metadata_kind("dbg")) }
    }

    /// Deletes a variable that nothing uses. No handle to it may be used afterwards.
    pub fn erase(self) {
        assert!(self.value().live_users().next().is_none());
        // SAFETY: LLVM deletes the dead constants that still refer to it.
        unsafe { LLVMDeleteGlobal(self.value().0) }
    }
}

impl<'m> Value<'m> {
    pub(super) fn is_exported(self) -> bool {
        // SAFETY: the callers pass a global.
        !matches!(unsafe { LLVMGetLinkage(self.0) }, LLVMInternalLinkage | LLVMPrivateLinkage)
    }

    /// What functions and variables both have.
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
