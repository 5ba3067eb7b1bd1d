//! Adds to a module: constants, variables, calls, and the contents of another module.

use std::ffi::CString;
use std::marker::PhantomData;

use inkwell::module::{Linkage, Module};
use llvm_sys::core::*;
use llvm_sys::linker::LLVMLinkModules2;
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};

use super::builder::raw;
use super::{Builder, Call, Function, Type, Value};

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
        let other = std::mem::ManuallyDrop::new(other);
        // SAFETY: both are live, and the call frees the second.
        unsafe { LLVMLinkModules2(self.0, other.as_mut_ptr()) == 0 }
    }

    pub fn function(self, name: &str) -> Option<Function<'m>> {
        // SAFETY: the name ends in a NUL.
        let found = unsafe { LLVMGetNamedFunction(self.0, CString::new(name).ok()?.as_ptr()) };
        (!found.is_null()).then(|| Function(Value::new(found)))
    }

    /// Adds a function that returns nothing, and is defined elsewhere.
    pub fn declare(self, name: &str, parameters: &[Type<'m>]) -> Function<'m> {
        let mut types: Vec<_> = parameters.iter().map(|ty| ty.0).collect();
        // SAFETY: the count is the list's.
        let function = Value::new(unsafe {
            let void = LLVMVoidTypeInContext(self.context());
            let ty = LLVMFunctionType(void, types.as_mut_ptr(), types.len() as u32, 0);
            LLVMAddFunction(self.0, c"".as_ptr(), ty)
        });
        function.set_name(name);
        Function(function)
    }

    pub fn integer(self, bits: u32) -> Type<'m> {
        // SAFETY: the context is live.
        Type::new(unsafe { LLVMIntTypeInContext(self.context(), bits) })
    }

    /// An array of the text's bytes and a NUL.
    pub fn string(self, text: &str) -> Value<'m> {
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
            let global = LLVMAddGlobalInAddressSpace(self.0, contents.ty().0, c"".as_ptr(), space);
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

impl<'m> Value<'m> {
    /// Panics unless there are some elements, all constants of one type.
    pub fn array(elements: &[Value<'m>]) -> Value<'m> {
        let ty = elements[0].ty();
        assert!(elements.iter().all(|it| it.is_constant() && it.ty() == ty));
        // SAFETY: the count is the list's.
        Value::new(unsafe {
            LLVMConstArray2(ty.0, raw(elements).as_mut_ptr(), elements.len() as u64)
        })
    }

    /// Panics unless there are some fields, all constants.
    pub fn structure(fields: &[Value<'m>]) -> Value<'m> {
        assert!(fields.iter().all(|it| it.is_constant()));
        let (context, count) = (fields[0].ty().context(), fields.len() as u32);
        // SAFETY: the count is the list's.
        Value::new(unsafe { LLVMConstStructInContext(context, raw(fields).as_mut_ptr(), count, 0) })
    }
}

impl<'m> Builder<'m> {
    /// Panics unless the arguments have the types of the parameters.
    pub fn call(&self, callee: Function<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        assert!(arguments.iter().map(|it| it.ty()).eq(callee.parameters().map(Value::ty)));
        let (callee, count) = (callee.0.0, arguments.len() as u32);
        // SAFETY: the count is the list's.
        Value::new(unsafe {
            let ty = LLVMGlobalGetValueType(callee);
            LLVMBuildCall2(self.0, ty, callee, raw(arguments).as_mut_ptr(), count, c"".as_ptr())
        })
    }
}

impl Call<'_> {
    /// Replaces a call of `llvm.memcpy`, `llvm.memmove` or `llvm.memset` with one of the overload
    /// for the pointers that it now has. No handle to it may be used afterwards.
    pub fn redeclare(self) {
        let (name, arguments) =
            (self.callee().expect("it is direct").base_name(), Vec::from_iter(self.arguments()));
        // The overloaded types are those of the pointers and of the length.
        let overloaded =
            (0..3).filter(|&at| at == 2 || arguments[at].ty().address_space().is_some());
        let types: Vec<_> = overloaded.map(|at| arguments[at].ty()).collect();
        let new = Builder::before(self.value()).intrinsic(&name, &types, &arguments);
        for index in 0..2 {
            if let Some(bytes) = self.argument_alignment(index) {
                new.set_argument_alignment(index, bytes as u32);
            }
        }
        self.value().erase();
    }
}
