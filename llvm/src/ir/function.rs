//! Functions and their blocks.

use std::borrow::Cow;
use std::marker::PhantomData;

use inkwell::module::Module;
use llvm_sys::LLVMCallConv;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMBasicBlockRef;

use super::{Call, Opcode, Type, Value, list};

/// The module's functions, declarations included.
pub fn functions<'m>(module: &'m Module) -> impl Iterator<Item = Function<'m>> {
    // SAFETY: the module is borrowed for as long as the handles last.
    unsafe {
        list(LLVMGetFirstFunction(module.as_mut_ptr()), |function| LLVMGetNextFunction(function))
            .map(|function| Function(Value::new(function)))
    }
}

/// Those that the module defines.
pub fn kernels<'m>(module: &'m Module) -> impl Iterator<Item = Function<'m>> {
    functions(module).filter(|function| function.is_kernel() && function.is_defined())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function<'m>(pub(super) Value<'m>);

impl<'m> Function<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    pub fn name(self) -> Cow<'m, str> {
        self.0.name()
    }

    /// The name, without the types that an overloaded intrinsic's ends in.
    pub fn base_name(self) -> Cow<'m, str> {
        let name = self.name();
        // SAFETY: the value is a function.
        let id = unsafe { LLVMGetIntrinsicID(self.0.0) };
        // SAFETY: the length is within the name.
        let names_it =
            |&len: &usize| unsafe { LLVMLookupIntrinsicID(name.as_ptr().cast(), len) == id };
        match name.match_indices('.').map(|(len, _)| len).find(|len| id != 0 && names_it(len)) {
            Some(len) => Cow::Owned(name[..len].to_owned()),
            None => name,
        }
    }

    pub fn is_kernel(self) -> bool {
        // SAFETY: the value is a function.
        let convention = unsafe { LLVMGetFunctionCallConv(self.0.0) };
        convention == LLVMCallConv::LLVMAMDGPUKERNELCallConv as u32
    }

    pub fn is_defined(self) -> bool {
        self.blocks().next().is_some()
    }

    /// Whether other modules can call it.
    pub fn is_exported(self) -> bool {
        self.0.is_exported()
    }

    pub fn parameters(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: the parameters of a live function are live.
        unsafe { list(LLVMGetFirstParam(self.0.0), |p| LLVMGetNextParam(p)).map(Value::new) }
    }

    pub fn is_variadic(self) -> bool {
        // SAFETY: a function's value type is a function type.
        unsafe { LLVMIsFunctionVarArg(LLVMGlobalGetValueType(self.0.0)) != 0 }
    }

    pub fn result_type(self) -> Type<'m> {
        // SAFETY: a function's value type is a function type.
        Type::new(unsafe { LLVMGetReturnType(LLVMGlobalGetValueType(self.0.0)) })
    }

    /// Whether LLVM knows the function by its name.
    pub fn is_intrinsic(self) -> bool {
        // SAFETY: the value is a function.
        unsafe { LLVMGetIntrinsicID(self.0.0) != 0 }
    }

    /// The entry block comes first. A declaration has none.
    pub fn blocks(self) -> impl Iterator<Item = Block<'m>> {
        // SAFETY: the blocks of a live function are live.
        unsafe {
            list(LLVMGetFirstBasicBlock(self.0.0), |block| LLVMGetNextBasicBlock(block))
                .map(Block::new)
        }
    }

    pub fn instructions(self) -> impl Iterator<Item = Value<'m>> {
        self.blocks().flat_map(Block::instructions)
    }

    /// The first instruction after the `alloca`s. Panics for a declaration.
    pub fn start(self) -> Value<'m> {
        self.instructions().find(|&it| !is_fixed_alloca(it)).expect("a block has a terminator")
    }

    /// The direct calls to this function.
    pub fn calls(self) -> impl Iterator<Item = Call<'m>> {
        self.0.users().filter_map(Value::as_call).filter(move |call| call.callee() == Some(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block<'m>(pub(super) LLVMBasicBlockRef, PhantomData<&'m ()>);

impl<'m> Block<'m> {
    pub(super) fn new(raw: LLVMBasicBlockRef) -> Block<'m> {
        Block(raw, PhantomData)
    }

    /// The block as an operand.
    pub fn label(self) -> Value<'m> {
        // SAFETY: the block is live.
        Value::new(unsafe { LLVMBasicBlockAsValue(self.0) })
    }

    pub fn instructions(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: the instructions of a live block are live.
        unsafe {
            list(LLVMGetFirstInstruction(self.0), |instruction| LLVMGetNextInstruction(instruction))
                .map(Value::new)
        }
    }

    pub fn terminator(self) -> Value<'m> {
        // SAFETY: the block is live.
        let terminator = unsafe { LLVMGetBasicBlockTerminator(self.0) };
        assert!(!terminator.is_null(), "every block of a verified module has a terminator");
        Value::new(terminator)
    }

    pub fn successors(self) -> impl Iterator<Item = Block<'m>> {
        let terminator = self.terminator().0;
        // SAFETY: the calls take a terminator, and the index is in range.
        unsafe {
            (0..LLVMGetNumSuccessors(terminator))
                .map(move |index| Block::new(LLVMGetSuccessor(terminator, index)))
        }
    }
}

pub(super) fn is_fixed_alloca(instruction: Value) -> bool {
    instruction.opcode() == Some(Opcode::LLVMAlloca)
        && instruction.operands().all(Value::is_constant)
}
