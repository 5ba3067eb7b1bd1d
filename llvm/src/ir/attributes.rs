//! Attributes and linkage, by the names that they have in text IR.

use inkwell::values::FunctionValue;
use llvm_sys::LLVMAttributeFunctionIndex;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMAttributeRef;

use super::{Call, Function};
use crate::build::attributes::kind;

impl<'m> Function<'m> {
    /// For editing with inkwell.
    pub fn inkwell(self) -> FunctionValue<'m> {
        // SAFETY: the value is a function.
        unsafe { FunctionValue::new(self.0.0) }.expect("it is not null")
    }

    /// Whether other modules can call it.
    pub fn is_exported(self) -> bool {
        self.0.is_exported()
    }

    /// Whether the function has an attribute that LLVM knows, such as `noinline`.
    pub fn has_flag(self, name: &str) -> bool {
        !self.flag(name).is_null()
    }

    /// Whether it has `memory(none)`.
    pub fn accesses_no_memory(self) -> bool {
        // SAFETY: the attribute has a value, with bits for each kind of access.
        self.has_flag("memory") && unsafe { LLVMGetEnumAttributeValue(self.flag("memory")) == 0 }
    }

    pub fn remove_flag(self, name: &str) {
        // SAFETY: the value is a function.
        unsafe { LLVMRemoveEnumAttributeAtIndex(self.0.0, LLVMAttributeFunctionIndex, kind(name)) }
    }

    pub fn parameter_has_flag(self, index: usize, name: &str) -> bool {
        // SAFETY: the value is a function, and gives null for an attribute that it lacks.
        !unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, index as u32 + 1, kind(name)) }.is_null()
    }

    pub fn remove_parameter_flag(self, index: usize, name: &str) {
        // SAFETY: the value is a function.
        unsafe { LLVMRemoveEnumAttributeAtIndex(self.0.0, index as u32 + 1, kind(name)) }
    }

    fn flag(self, name: &str) -> LLVMAttributeRef {
        // SAFETY: the value is a function, and gives null for an attribute that it lacks.
        unsafe { LLVMGetEnumAttributeAtIndex(self.0.0, LLVMAttributeFunctionIndex, kind(name)) }
    }
}

impl Call<'_> {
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
}
