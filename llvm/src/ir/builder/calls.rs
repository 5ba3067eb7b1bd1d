//! Calls of functions and of intrinsics.

use llvm_sys::core::*;

use super::Builder;
use crate::ir::{Call, Function, Type, UNNAMED, Value, raw};

impl<'m> Builder<'m> {
    /// Panics unless the arguments have the types of the parameters.
    pub fn call(&self, callee: Function<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        assert!(arguments.iter().map(|it| it.ty()).eq(callee.parameters().map(Value::ty)));
        let (callee, count) = (callee.0.0, arguments.len() as u32);
        // SAFETY: the count is the list's.
        Value::new(unsafe {
            let ty = LLVMGlobalGetValueType(callee);
            LLVMBuildCall2(self.0, ty, callee, raw(arguments).as_mut_ptr(), count, UNNAMED)
        })
    }

    /// `overloads` are the types that complete the name. Panics if LLVM does not know it.
    pub fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type<'m>],
        arguments: &[Value<'m>],
    ) -> Call<'m> {
        let mut overloads = Vec::from_iter(overloads.iter().map(|ty| ty.0));
        let (count, mut arguments) = (arguments.len() as u32, raw(arguments));
        // SAFETY: the builder is in a function of a module, and each count is its list's.
        let call = unsafe {
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            assert_ne!(id, 0, "LLVM has no `{name}`");
            let module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(self.0)));
            let callee =
                LLVMGetIntrinsicDeclaration(module, id, overloads.as_mut_ptr(), overloads.len());
            let ty = LLVMGlobalGetValueType(callee);
            LLVMBuildCall2(self.0, ty, callee, arguments.as_mut_ptr(), count, UNNAMED)
        };
        Value::new(call).as_call().expect("a call is never folded")
    }
}
