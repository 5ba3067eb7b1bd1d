//! Functions and calls with other types. LLVM cannot change either in place.
//!
//! A parameter, an argument or a result keeps its attributes if it keeps its place and its type.

use std::ptr;

use llvm_sys::core::*;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeIndex};

use super::types::signature;
use super::{Builder, Call, Function, Type, UNNAMED, Value, raw};

impl<'m> Function<'m> {
    /// Moves the name, the properties and the body to a new function, which every user gets
    /// instead. Calls keep their old types, and so do the `ret`s. The body still uses each old
    /// parameter whose type changed; when it no longer does, [`Function::erase`] this one.
    #[must_use]
    pub fn with_signature(self, result: Type<'m>, parameters: &[Type<'m>]) -> Function<'m> {
        let (ty, name) =
            (signature(result, parameters, self.is_variadic()), self.name().into_owned());
        // SAFETY: the function is in a module, and each block is in no function when it is added.
        let new = unsafe {
            let new = LLVMAddFunction(LLVMGetGlobalParent(self.0.0), UNNAMED, ty);
            for block in self.blocks().collect::<Vec<_>>() {
                LLVMRemoveBasicBlockFromParent(block.0);
                LLVMAppendExistingBasicBlock(new, block.0);
            }
            Function(Value::new(new))
        };
        self.copy_properties(new);
        self.0.set_name("");
        new.0.set_name(&name);
        for (old, new) in self.parameters().zip(new.parameters()) {
            new.set_name(&old.name());
            if old.ty() == new.ty() {
                old.replace_uses_with(new);
            }
        }
        self.0.replace_uses_with(new.0);
        new
    }

    /// Deletes a function that nothing uses. No handle to it may be used afterwards.
    pub fn erase(self) {
        for parameter in self.parameters() {
            parameter.replace_uses_with(parameter.ty().poison());
        }
        assert!(!self.0.is_used());
        // SAFETY: nothing refers to the function or to its parameters.
        unsafe { LLVMDeleteFunction(self.0.0) }
    }

    fn copy_properties(self, to: Function<'m>) {
        let types =
            |it: Function<'m>| [it.result_type()].into_iter().chain(it.parameters().map(Value::ty));
        let (old, new) = (self.0.0, to.0.0);
        // SAFETY: both are functions of one context.
        unsafe {
            for index in kept_places(types(self), types(to)) {
                for attribute in self.attributes_at(index) {
                    LLVMAddAttributeAtIndex(new, index, attribute);
                }
            }
            LLVMSetFunctionCallConv(new, LLVMGetFunctionCallConv(old));
        }
        self.0.copy_global_properties(to.0);
    }
}

impl<'m> Builder<'m> {
    /// A call of what `old` calls, with its convention and bundles, and other types.
    pub fn call_like(&self, old: Call<'m>, result: Type<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        let (types, fixed) =
            (Vec::from_iter(arguments.iter().map(|it| it.ty())), old.fixed_argument_count());
        let ty = signature(result, &types[..fixed.unwrap_or(types.len())], fixed.is_some());
        let old_types = [old.value()].into_iter().chain(old.arguments()).map(Value::ty);
        let places = kept_places(old_types, [result].into_iter().chain(types));
        let (callee, old, mut arguments) = (old.called_value().0, old.value().0, raw(arguments));
        // SAFETY: both are calls, each count is its list's, and the bundles are copies of ours.
        unsafe {
            let bundle = |index| LLVMGetOperandBundleAtIndex(old, index);
            let mut bundles = Vec::from_iter((0..LLVMGetNumOperandBundles(old)).map(bundle));
            let new = LLVMBuildCallWithOperandBundles(
                self.0,
                ty,
                callee,
                arguments.as_mut_ptr(),
                arguments.len() as u32,
                bundles.as_mut_ptr(),
                bundles.len() as u32,
                UNNAMED,
            );
            bundles.into_iter().for_each(|bundle| LLVMDisposeOperandBundle(bundle));
            LLVMSetInstructionCallConv(new, LLVMGetInstructionCallConv(old));
            LLVMSetTailCall(new, LLVMIsTailCall(old));
            for index in places {
                let mut list =
                    vec![ptr::null_mut(); LLVMGetCallSiteAttributeCount(old, index) as usize];
                LLVMGetCallSiteAttributes(old, index, list.as_mut_ptr());
                list.into_iter().for_each(|it| LLVMAddCallSiteAttribute(new, index, it));
            }
            Value::new(new)
        }
    }
}

impl Call<'_> {
    /// Replaces a call of `llvm.memcpy`, `llvm.memmove` or `llvm.memset` with one of the overload
    /// for the pointers that it now has. No handle to it may be used afterwards.
    pub fn redeclare(self) {
        let (name, arguments) =
            (self.callee().expect("it is direct").base_name(), Vec::from_iter(self.arguments()));
        // The overloaded types are those of the pointers and of the length.
        let overloaded = (0..3).filter(|&at| at == 2 || arguments[at].is_pointer());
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

/// Each list has the result and then the parameters, which is how attributes are numbered.
fn kept_places<'m>(
    old: impl Iterator<Item = Type<'m>>,
    new: impl Iterator<Item = Type<'m>>,
) -> Vec<LLVMAttributeIndex> {
    let same = (0..).zip(old.zip(new)).filter(|(_, (old, new))| old == new);
    same.map(|(index, _)| index).chain([LLVMAttributeFunctionIndex]).collect()
}
