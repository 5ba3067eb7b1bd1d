//! Calls of functions, of intrinsics and of empty assembly.

use llvm_sys::LLVMInlineAsmDialect::LLVMInlineAsmDialectATT;
use llvm_sys::core::*;

use super::Builder;
use crate::ir::types::signature;
use crate::ir::{Block, Call, Function, Type, TypeKind, UNNAMED, Value, raw};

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

    /// An `asm` with no text, which stays where it is put.
    pub fn empty_assembly(&self) {
        // SAFETY: the builder is in a block.
        let context = Block::new(unsafe { LLVMGetInsertBlock(self.0) }).label().ty().context();
        // SAFETY: the context is live.
        let void = Type::new(unsafe { LLVMVoidTypeInContext(context) });
        self.assembly(void, "", &[]);
    }

    /// Passes `value` through an `asm` with no text, so that LLVM knows nothing of the result.
    pub fn hide(&self, value: Value<'m>, constraints: &str) -> Value<'m> {
        self.assembly(value.ty(), constraints, &[value])
    }

    /// One with no result is said to have side effects, or it would be dropped.
    fn assembly(&self, result: Type<'m>, constraints: &str, inputs: &[Value<'m>]) -> Value<'m> {
        let ty = signature(result, &Vec::from_iter(inputs.iter().map(|it| it.ty())), false);
        let has_effects = (result.kind() == TypeKind::Void).into();
        let (start, len) = (constraints.as_ptr().cast(), constraints.len());
        // SAFETY: each length is its text's or its list's.
        Value::new(unsafe {
            let callee = LLVMGetInlineAsm(
                ty,
                c"".as_ptr(),
                0,
                start,
                len,
                has_effects,
                0,
                LLVMInlineAsmDialectATT,
                0,
            );
            LLVMBuildCall2(
                self.0,
                ty,
                callee,
                raw(inputs).as_mut_ptr(),
                inputs.len() as u32,
                UNNAMED,
            )
        })
    }
}
