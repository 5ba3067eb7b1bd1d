//! Call instructions: callees, arguments and operand bundles.

use std::borrow::Cow;

use llvm_sys::LLVMValueKind::{LLVMFunctionValueKind, LLVMInlineAsmValueKind};
use llvm_sys::core::*;

use super::{Constant, Function, Opcode, Value, bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call<'m>(pub(super) Value<'m>);

#[derive(Clone, Debug)]
pub struct InlineAssembly<'m> {
    pub text: Cow<'m, str>,
    /// As in IR: `=v,0,~{memory}`.
    pub constraints: Cow<'m, str>,
}

impl<'m> Value<'m> {
    pub fn as_call(self) -> Option<Call<'m>> {
        (self.opcode() == Some(Opcode::LLVMCall)).then_some(Call(self))
    }

    /// `name` is without the types of an overload.
    pub fn calls_intrinsic(self, name: &str) -> bool {
        let callee = self.as_call().and_then(Call::callee);
        callee.is_some_and(|it| it.is_intrinsic() && it.base_name() == name)
    }

    pub fn is_lifetime_marker(self) -> bool {
        let callee = self.as_call().and_then(Call::callee);
        callee.is_some_and(|it| it.name().starts_with("llvm.lifetime."))
    }
}

impl<'m> Call<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    /// `None` for an indirect call and for inline assembly.
    pub fn callee(self) -> Option<Function<'m>> {
        let callee = self.called_value();
        (callee.kind() == LLVMFunctionValueKind).then_some(Function(callee))
    }

    pub fn called_value(self) -> Value<'m> {
        // SAFETY: the value is a call.
        Value::new(unsafe { LLVMGetCalledValue(self.0.0) })
    }

    /// The called value, with aliases seen through.
    pub fn target(self) -> Value<'m> {
        let mut target = self.called_value();
        while let Some(Constant::Alias(other)) = target.as_constant() {
            target = other;
        }
        target
    }

    pub fn is_inline_assembly(self) -> bool {
        self.called_value().kind() == LLVMInlineAsmValueKind
    }

    pub fn inline_assembly(self) -> Option<InlineAssembly<'m>> {
        let assembly = self.is_inline_assembly().then(|| self.called_value().0)?;
        let string = |get: unsafe extern "C" fn(_, *mut usize) -> _| {
            let mut len = 0;
            // SAFETY: the value is inline assembly, whose strings the context owns.
            String::from_utf8_lossy(unsafe { bytes(get(assembly, &mut len), len) })
        };
        let constraints = string(LLVMGetInlineAsmConstraintString);
        Some(InlineAssembly { text: string(LLVMGetInlineAsmAsmString), constraints })
    }

    /// How many arguments come before the `...`, if the callee takes a variable number.
    pub fn fixed_argument_count(self) -> Option<usize> {
        // SAFETY: a call has a function type.
        unsafe {
            let ty = LLVMGetCalledFunctionType(self.0.0);
            (LLVMIsFunctionVarArg(ty) != 0).then(|| LLVMCountParamTypes(ty) as usize)
        }
    }

    pub fn argument(self, index: usize) -> Option<Value<'m>> {
        self.arguments().nth(index)
    }

    pub fn arguments(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: the value is a call.
        let count = unsafe { LLVMGetNumArgOperands(self.0.0) };
        self.0.operands().take(count as usize)
    }

    /// The operands of each bundle with this tag.
    pub fn bundles(self, tag: &str) -> Vec<Vec<Value<'m>>> {
        let mut found = Vec::new();
        // SAFETY: each bundle is a copy, which is read before it is freed.
        unsafe {
            for index in 0..LLVMGetNumOperandBundles(self.0.0) {
                let (bundle, mut len) = (LLVMGetOperandBundleAtIndex(self.0.0, index), 0);
                if bytes(LLVMGetOperandBundleTag(bundle, &mut len), len) == tag.as_bytes() {
                    let operand = |index| Value::new(LLVMGetOperandBundleArgAtIndex(bundle, index));
                    found.push((0..LLVMGetNumOperandBundleArgs(bundle)).map(operand).collect());
                }
                LLVMDisposeOperandBundle(bundle);
            }
        }
        found
    }
}
