//! The attributes of functions and calls, by the names that they have in text IR.
//!
//! A *flag* is one that LLVM knows, such as `noinline`. These panic on a name that it does not.

use std::borrow::Cow;
use std::ffi::c_char;
use std::ptr;
use std::sync::LazyLock;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMAttributeRef;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeIndex, LLVMAttributeReturnIndex};

use super::{Call, Function, Type, bytes};
use crate::build::attributes::kind;

impl<'m> Function<'m> {
    pub fn has_flag(self, name: &str) -> bool {
        !self.flag(name).is_null()
    }

    /// Whether it has `memory(none)`.
    pub fn accesses_no_memory(self) -> bool {
        // SAFETY: the attribute has a value, with bits for each kind of access.
        self.has_flag("memory") && unsafe { LLVMGetEnumAttributeValue(self.flag("memory")) == 0 }
    }

    pub fn add_flag(self, name: &str) {
        // SAFETY: the value is a function, and the attribute is of its context.
        unsafe {
            let flag = LLVMCreateEnumAttribute(self.0.ty().context(), kind(name), 0);
            LLVMAddAttributeAtIndex(self.0.0, LLVMAttributeFunctionIndex, flag);
        }
    }

    pub fn remove_flag(self, name: &str) {
        // SAFETY: the value is a function.
        unsafe { LLVMRemoveEnumAttributeAtIndex(self.0.0, LLVMAttributeFunctionIndex, kind(name)) }
    }

    /// The value of a string attribute such as `"target-cpu"`.
    pub fn attribute(self, key: &str) -> Option<Cow<'m, str>> {
        let (index, len) = (LLVMAttributeFunctionIndex, key.len() as u32);
        // SAFETY: the length is the key's, and what has a key is a string attribute.
        unsafe {
            let found = LLVMGetStringAttributeAtIndex(self.0.0, index, key.as_ptr().cast(), len);
            (!found.is_null()).then(|| text_in(found, LLVMGetStringAttributeValue))
        }
    }

    /// The key and the value of each string attribute.
    pub fn attributes(self) -> Vec<(Cow<'m, str>, Cow<'m, str>)> {
        let all = self.attributes_at(LLVMAttributeFunctionIndex).into_iter();
        // SAFETY: only string attributes are asked for their texts.
        unsafe {
            all.filter(|&it| LLVMIsStringAttribute(it) != 0)
                .map(|it| {
                    (
                        text_in(it, LLVMGetStringAttributeKind),
                        text_in(it, LLVMGetStringAttributeValue),
                    )
                })
                .collect()
        }
    }

    pub fn set_attribute(self, key: &str, value: &str) {
        // SAFETY: each length is its text's, and the attribute is of the function's context.
        unsafe {
            let attribute = LLVMCreateStringAttribute(
                self.0.ty().context(),
                key.as_ptr().cast(),
                key.len() as u32,
                value.as_ptr().cast(),
                value.len() as u32,
            );
            LLVMAddAttributeAtIndex(self.0.0, LLVMAttributeFunctionIndex, attribute);
        }
    }

    pub fn remove_attribute(self, key: &str) {
        let (index, len) = (LLVMAttributeFunctionIndex, key.len() as u32);
        // SAFETY: the length is the key's.
        unsafe { LLVMRemoveStringAttributeAtIndex(self.0.0, index, key.as_ptr().cast(), len) }
    }

    pub fn parameter_has_flag(self, index: usize, name: &str) -> bool {
        // SAFETY: the value is a function, and gives null for an attribute that it lacks.
        !unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, index as u32 + 1, kind(name)) }.is_null()
    }

    pub fn remove_parameter_flag(self, index: usize, name: &str) {
        // SAFETY: the value is a function.
        unsafe { LLVMRemoveEnumAttributeAtIndex(self.0.0, index as u32 + 1, kind(name)) }
    }

    /// The type in an attribute of a parameter, such as `byref` or `byval`.
    pub fn parameter_type_attribute(self, index: usize, name: &str) -> Option<Type<'m>> {
        let kind = kind(name);
        // SAFETY: an index with no attribute gives null.
        type_in(unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, index as u32 + 1, kind) })
    }

    /// Writes an attribute such as `byref(ty)` on a parameter, in place of any other of its kind.
    pub fn set_parameter_type_attribute(self, index: usize, name: &str, ty: Type<'m>) {
        // SAFETY: the value is a function.
        unsafe { LLVMAddAttributeAtIndex(self.0.0, index as u32 + 1, type_attribute(name, ty)) }
    }

    pub(super) fn alignment_at(self, index: LLVMAttributeIndex) -> Option<u64> {
        // SAFETY: an index with no attribute gives null.
        alignment_in(unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, index, alignment_kind()) })
    }

    pub(super) fn attributes_at(self, index: LLVMAttributeIndex) -> Vec<LLVMAttributeRef> {
        // SAFETY: the value is a function, and the list has room for what is put in it.
        unsafe {
            let count = LLVMGetAttributeCountAtIndex(self.0.0, index);
            let mut list = vec![ptr::null_mut(); count as usize];
            LLVMGetAttributesAtIndex(self.0.0, index, list.as_mut_ptr());
            list
        }
    }

    fn flag(self, name: &str) -> LLVMAttributeRef {
        // SAFETY: the value is a function, and gives null for an attribute that it lacks.
        unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, LLVMAttributeFunctionIndex, kind(name)) }
    }
}

impl<'m> Call<'m> {
    pub fn add_flag(self, name: &str) {
        let call = self.value();
        // SAFETY: the value is a call, and the attribute is of its context.
        unsafe {
            let flag = LLVMCreateEnumAttribute(call.ty().context(), kind(name), 0);
            LLVMAddCallSiteAttribute(call.0, LLVMAttributeFunctionIndex, flag);
        }
    }

    pub fn remove_flag(self, name: &str) {
        let call = self.value().0;
        // SAFETY: the value is a call.
        unsafe { LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, kind(name)) }
    }

    /// The `align` that this call writes on an argument.
    pub fn argument_alignment(self, index: usize) -> Option<u64> {
        self.alignment_at(index as u32 + 1)
    }

    /// Writes `align bytes` on a pointer argument, in place of any other.
    pub fn set_argument_alignment(self, index: usize, bytes: u32) {
        assert!(bytes.is_power_of_two() && self.argument(index).is_some());
        // SAFETY: the call has this argument, and the alignment is valid.
        unsafe { LLVMSetInstrParamAlignment(self.0.0, index as u32 + 1, bytes) }
    }

    /// The type in an attribute that this call writes on an argument, such as `byref`.
    pub fn argument_type_attribute(self, index: usize, name: &str) -> Option<Type<'m>> {
        let kind = kind(name);
        // SAFETY: the value is a call, and an index with no attribute gives null.
        type_in(unsafe { LLVMGetCallSiteEnumAttribute(self.0.0, index as u32 + 1, kind) })
    }

    /// Writes an attribute such as `byref(ty)` on an argument, in place of any other of its kind.
    pub fn set_argument_type_attribute(self, index: usize, name: &str, ty: Type<'m>) {
        let attribute = type_attribute(name, ty);
        // SAFETY: the value is a call.
        unsafe { LLVMAddCallSiteAttribute(self.value().0, index as u32 + 1, attribute) }
    }

    pub(super) fn result_alignment(self) -> Option<u64> {
        let declared = self.callee().and_then(|f| f.alignment_at(LLVMAttributeReturnIndex));
        self.alignment_at(LLVMAttributeReturnIndex).max(declared)
    }

    fn alignment_at(self, index: u32) -> Option<u64> {
        // SAFETY: the value is a call, and an index with no attribute gives null.
        alignment_in(unsafe { LLVMGetCallSiteEnumAttribute(self.0.0, index, alignment_kind()) })
    }
}

fn alignment_kind() -> u32 {
    static KIND: LazyLock<u32> = LazyLock::new(|| kind("align"));
    *KIND
}

fn alignment_in(attribute: LLVMAttributeRef) -> Option<u64> {
    // SAFETY: an `align` attribute has a value.
    (!attribute.is_null()).then(|| unsafe { LLVMGetEnumAttributeValue(attribute) })
}

fn type_in<'m>(attribute: LLVMAttributeRef) -> Option<Type<'m>> {
    // SAFETY: the type is asked of an attribute that has one.
    unsafe {
        (!attribute.is_null() && LLVMIsTypeAttribute(attribute) != 0)
            .then(|| Type::new(LLVMGetTypeAttributeValue(attribute)))
    }
}

fn type_attribute(name: &str, ty: Type) -> LLVMAttributeRef {
    // SAFETY: the type is live.
    unsafe { LLVMCreateTypeAttribute(ty.context(), kind(name), ty.0) }
}

/// # Safety
///
/// `attribute` is a string attribute of a context that lasts for `'m`.
unsafe fn text_in<'m>(
    attribute: LLVMAttributeRef,
    part: unsafe extern "C" fn(LLVMAttributeRef, *mut u32) -> *const c_char,
) -> Cow<'m, str> {
    let mut len = 0;
    // SAFETY: the context owns the text.
    String::from_utf8_lossy(unsafe { bytes(part(attribute, &mut len), len as usize) })
}
