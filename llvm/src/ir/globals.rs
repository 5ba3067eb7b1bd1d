//! Adds to a module: functions, variables, and the contents of another module.

use std::ffi::{CStr, CString};
use std::marker::PhantomData;

use inkwell::module::Module;
use llvm_sys::core::*;
use llvm_sys::linker::LLVMLinkModules2;
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};

use super::types::signature;
use super::{Function, Linkage, Type, UNNAMED, Value, Variable};

/// A module's functions and variables.
#[derive(Clone, Copy, Debug)]
pub struct Globals<'m>(LLVMModuleRef, PhantomData<&'m ()>);

impl<'m> Globals<'m> {
    pub fn of(module: &'m Module) -> Globals<'m> {
        Globals(module.as_mut_ptr(), PhantomData)
    }

    /// Takes in a module of the same context. A declaration that `other` defines is replaced, and
    /// no handle to it may be used afterwards. A conflict is among the context's reports.
    #[must_use]
    pub fn link(self, other: Module) -> bool {
        // inkwell's own way to link leaves the context with a dangling diagnostic handler.
        let other = std::mem::ManuallyDrop::new(other);
        // SAFETY: both are live, and the call frees the second.
        unsafe { LLVMLinkModules2(self.0, other.as_mut_ptr()) == 0 }
    }

    pub fn function(self, name: &str) -> Option<Function<'m>> {
        // SAFETY: the name ends in a NUL.
        let found = unsafe { LLVMGetNamedFunction(self.0, CString::new(name).ok()?.as_ptr()) };
        (!found.is_null()).then(|| Function(Value::new(found)))
    }

    pub fn variable(self, name: &str) -> Option<Variable<'m>> {
        // SAFETY: the name ends in a NUL.
        let found = unsafe { LLVMGetNamedGlobal(self.0, CString::new(name).ok()?.as_ptr()) };
        (!found.is_null()).then(|| Variable(Value::new(found)))
    }

    /// Adds a function that returns nothing, and is defined elsewhere.
    pub fn declare(self, name: &str, parameters: &[Type<'m>]) -> Function<'m> {
        // SAFETY: the module is live.
        let function = Value::new(unsafe {
            let void = Type::new(LLVMVoidTypeInContext(self.context()));
            LLVMAddFunction(self.0, UNNAMED, signature(void, parameters, false))
        });
        function.set_name(name);
        Function(function)
    }

    /// Adds a node of one string, which need not be text, to the named metadata.
    pub fn add_metadata(self, name: &CStr, bytes: &[u8]) {
        let context = self.context();
        // SAFETY: the length is that of the bytes, and the node is of the module's context.
        unsafe {
            let mut string = LLVMMDStringInContext2(context, bytes.as_ptr().cast(), bytes.len());
            let node = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &mut string, 1));
            LLVMAddNamedMetadataOperand(self.0, name.as_ptr(), node);
        }
    }

    pub fn integer(self, bits: u32) -> Type<'m> {
        // SAFETY: the context is live.
        Type::new(unsafe { LLVMIntTypeInContext(self.context(), bits) })
    }

    /// An array of the text's bytes and a NUL.
    pub fn string(self, text: &[u8]) -> Value<'m> {
        // SAFETY: the length is the text's.
        Value::new(unsafe {
            LLVMConstStringInContext2(self.context(), text.as_ptr().cast(), text.len(), 0)
        })
    }

    /// A variable that starts as `contents`. In `addrspace(4)` it is constant.
    pub fn define(
        self,
        name: &str,
        space: u32,
        linkage: Linkage,
        contents: Value<'m>,
    ) -> Value<'m> {
        assert!(contents.is_constant());
        // SAFETY: the new global has the type of its initializer.
        let global = Value::new(unsafe {
            let global = LLVMAddGlobalInAddressSpace(self.0, contents.ty().0, UNNAMED, space);
            LLVMSetInitializer(global, contents.0);
            LLVMSetGlobalConstant(global, (space == 4).into());
            LLVMSetLinkage(global, linkage.into());
            if !matches!(linkage, Linkage::Private | Linkage::Internal) {
                LLVMSetVisibility(global, llvm_sys::LLVMVisibility::LLVMProtectedVisibility);
            }
            global
        });
        global.set_name(name);
        global
    }

    fn context(self) -> LLVMContextRef {
        // SAFETY: the module is live.
        unsafe { LLVMGetModuleContext(self.0) }
    }
}
