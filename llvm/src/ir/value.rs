//! Anything that can be an operand: an instruction, an argument, a global or a constant.

use std::borrow::Cow;
use std::marker::PhantomData;

use llvm_sys::LLVMValueKind::{self, *};
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::{Function, Opcode, Type, bytes, list};
use crate::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value<'m>(pub(super) LLVMValueRef, PhantomData<&'m ()>);

impl<'m> Value<'m> {
    /// `raw` is live for `'m`, which every `unsafe` block in this module relies on.
    pub(super) fn new(raw: LLVMValueRef) -> Value<'m> {
        Value(raw, PhantomData)
    }

    pub(super) fn kind(self) -> LLVMValueKind {
        // SAFETY: any value has a kind.
        unsafe { LLVMGetValueKind(self.0) }
    }

    pub fn ty(self) -> Type<'m> {
        // SAFETY: any value has a type.
        Type::new(unsafe { LLVMTypeOf(self.0) })
    }

    pub fn is_instruction(self) -> bool {
        self.kind() == LLVMInstructionValueKind
    }

    /// A vector of pointers is not one.
    pub fn is_pointer(self) -> bool {
        self.ty().address_space().is_some()
    }

    /// Empty if the value has none.
    pub fn name(self) -> Cow<'m, str> {
        let mut len = 0;
        // SAFETY: the value owns its name.
        String::from_utf8_lossy(unsafe { bytes(LLVMGetValueName2(self.0, &mut len), len) })
    }

    /// The operation of an instruction or of a constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        // SAFETY: each call gets the kind of value that it takes.
        unsafe {
            match self.kind() {
                LLVMInstructionValueKind => Some(LLVMGetInstructionOpcode(self.0)),
                LLVMConstantExprValueKind => Some(LLVMGetConstOpcode(self.0)),
                _ => None,
            }
        }
    }

    /// The operands of an instruction or of a constant expression.
    pub fn operands(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: whatever has an opcode has operands.
        let count = self.opcode().map_or(0, |_| unsafe { LLVMGetNumOperands(self.0) });
        // SAFETY: the index is in range.
        (0..count as u32).map(move |index| Value::new(unsafe { LLVMGetOperand(self.0, index) }))
    }

    pub fn operand(self, index: usize) -> Option<Value<'m>> {
        self.operands().nth(index)
    }

    /// One item for each use. LLVM does not record the uses of plain constants.
    pub fn users(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: the uses of a live value are live.
        unsafe {
            list(LLVMGetFirstUse(self.0), |used| LLVMGetNextUse(used))
                .map(|used| Value::new(LLVMGetUser(used)))
        }
    }

    pub fn is_used(self) -> bool {
        self.users().next().is_some()
    }

    /// An integer constant of up to 64 bits, sign-extended.
    pub fn as_integer(self) -> Option<i64> {
        let fits = self.ty().integer_bits().is_some_and(|bits| bits <= 64);
        // SAFETY: the value is an integer constant that fits.
        (fits && self.kind() == LLVMConstantIntValueKind)
            .then(|| unsafe { LLVMConstIntGetSExtValue(self.0) })
    }

    /// The same, zero-extended.
    pub fn as_unsigned(self) -> Option<u64> {
        Some(self.as_integer()?.cast_unsigned() & u64::MAX >> (64 - self.ty().integer_bits()?))
    }

    /// Whether this is a constant with no bit set.
    pub fn is_zero(self) -> bool {
        // SAFETY: the call takes any value.
        unsafe { LLVMIsNull(self.0) != 0 }
    }

    /// The function that this is a parameter of, and its place there.
    pub fn as_parameter(self) -> Option<(Function<'m>, usize)> {
        // SAFETY: an argument belongs to a function.
        let function = (self.kind() == LLVMArgumentValueKind)
            .then(|| Function(Value::new(unsafe { LLVMGetParamParent(self.0) })))?;
        Some((function, function.parameters().position(|it| it == self)?))
    }

    /// The `align` written on a global variable, an `alloca`, a parameter or a call's result.
    pub fn declared_alignment(self) -> Option<u64> {
        if let Some((function, index)) = self.as_parameter() {
            return function.alignment_at(index as u32 + 1);
        }
        if self.kind() == LLVMGlobalVariableValueKind || self.opcode() == Some(Opcode::LLVMAlloca) {
            // SAFETY: both have an alignment, which is 0 if none is written.
            return Some(unsafe { LLVMGetAlignment(self.0) }.into()).filter(|&bytes| bytes != 0);
        }
        self.as_call()?.result_alignment()
    }

    /// The source of an instruction, a global variable or a function, if debug information gives it.
    pub fn position(self) -> Option<Position> {
        if !matches!(
            self.kind(),
            LLVMInstructionValueKind | LLVMGlobalVariableValueKind | LLVMFunctionValueKind
        ) {
            return None;
        }
        let mut len = 0;
        // SAFETY: the calls take all three, and the file's name lasts as long as the context.
        unsafe {
            let start = LLVMGetDebugLocFilename(self.0, &mut len);
            let file = String::from_utf8_lossy(bytes(start, len as usize)).into_owned();
            let (line, column) = (LLVMGetDebugLocLine(self.0), LLVMGetDebugLocColumn(self.0));
            (line != 0).then_some(Position { file, line, column })
        }
    }
}
