//! Makes instructions, types and constants out of handles, for passes over IR of any origin.
//!
//! As with inkwell, operands must have the types that the language reference asks for.

use std::ffi::c_char;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMInstructionGetDebugLoc;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMContextRef, LLVMValueRef};
use llvm_sys::{LLVMGEPFlagInBounds, LLVMGEPNoWrapFlags};

use super::{Constant, Opcode, Type, TypeKind, Value};

pub(super) const UNNAMED: *const c_char = c"".as_ptr();

/// Adds code before one instruction, at that instruction's source line. An operation on constants
/// gives a constant.
#[derive(Debug)]
pub struct Builder<'m>(pub(super) LLVMBuilderRef, PhantomData<&'m ()>);

impl<'m> Builder<'m> {
    pub fn before(instruction: Value<'m>) -> Builder<'m> {
        assert!(instruction.is_instruction());
        // SAFETY: the value is an instruction. With no location, the builder is given null.
        unsafe {
            let builder = LLVMCreateBuilderInContext(instruction.ty().context());
            LLVMPositionBuilderBefore(builder, instruction.0);
            LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction.0));
            Builder(builder, PhantomData)
        }
    }

    pub fn binary(&self, opcode: Opcode, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildBinOp(self.0, opcode, left.0, right.0, UNNAMED) })
    }

    /// Gives `value` itself if it has the type already.
    pub fn cast(&self, opcode: Opcode, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildCast(self.0, opcode, value.0, to.0, UNNAMED) })
    }

    /// A `getelementptr` that promises nothing about bounds.
    pub fn gep(&self, element: Type<'m>, base: Value<'m>, indices: &[Value<'m>]) -> Value<'m> {
        self.flagged_gep(element, base, indices, 0)
    }

    pub fn gep_in_bounds(&self, element: Type<'m>, base: Value<'m>, index: Value<'m>) -> Value<'m> {
        self.flagged_gep(element, base, &[index], LLVMGEPFlagInBounds)
    }

    /// A `getelementptr` with the operands and the promises of `old`, over a type of the same layout.
    pub fn gep_like(&self, old: Value<'m>, element: Type<'m>) -> Value<'m> {
        let operands: Vec<_> = old.operands().collect();
        self.flagged_gep(element, operands[0], &operands[1..], flags_of(old))
    }

    fn flagged_gep(
        &self,
        element: Type<'m>,
        base: Value<'m>,
        indices: &[Value<'m>],
        flags: LLVMGEPNoWrapFlags,
    ) -> Value<'m> {
        let (mut indices, count) = (raw(indices), indices.len() as u32);
        let indices = indices.as_mut_ptr();
        // SAFETY: the operands are live, and the count is the list's.
        Value::new(unsafe {
            LLVMBuildGEPWithNoWrapFlags(self.0, element.0, base.0, indices, count, UNNAMED, flags)
        })
    }

    /// A second instruction that does the same.
    pub fn copy(&self, instruction: Value<'m>) -> Value<'m> {
        assert!(instruction.is_instruction());
        // SAFETY: the clone is in no block.
        Value::new(unsafe {
            let clone = LLVMInstructionClone(instruction.0);
            LLVMInsertIntoBuilder(self.0, clone);
            clone
        })
    }

    /// A `select` between two poisons, which are to be replaced as its operands.
    pub fn open_select(&self, condition: Value<'m>, ty: Type<'m>) -> Value<'m> {
        // With an operand that is no constant, it is not folded.
        let stand_in = self.freeze(ty.poison());
        let select = self.select(condition, stand_in, ty.poison());
        stand_in.erase();
        select
    }

    pub fn extract_element(&self, vector: Value<'m>, index: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildExtractElement(self.0, vector.0, index.0, UNNAMED) })
    }

    pub fn insert_element(&self, vector: Value<'m>, lane: Value<'m>, at: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildInsertElement(self.0, vector.0, lane.0, at.0, UNNAMED) })
    }

    /// A vector, an array or a struct, with `member` in place of the one at `index`.
    pub fn insert_member(&self, whole: Value<'m>, member: Value<'m>, index: u32) -> Value<'m> {
        if let TypeKind::Vector(..) = whole.ty().kind() {
            return self.insert_element(
                whole,
                member,
                whole.ty().integer(32).constant(index.into()),
            );
        }
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildInsertValue(self.0, whole.0, member.0, index, UNNAMED) })
    }

    /// A `phi` with no incoming value yet.
    pub fn phi(&self, ty: Type<'m>) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMBuildPhi(self.0, ty.0, UNNAMED) })
    }

    /// Instructions that compute a constant expression or aggregate from its own operands, which
    /// stay constants. The last gives the value.
    pub fn unfold(&self, constant: Value<'m>) -> Vec<Value<'m>> {
        // An operand that is no constant keeps LLVM from folding what is built.
        let with_first = |first: Value<'m>, build: &dyn Fn(Value<'m>) -> Vec<Value<'m>>| {
            let stand_in = self.freeze(first);
            let instructions = build(stand_in);
            stand_in.replace_uses_with(first);
            stand_in.erase();
            instructions
        };
        match (constant.as_constant(), constant.operand(0)) {
            (Some(Constant::Elements(members)), _) => {
                with_first(constant.ty().poison(), &|empty| {
                    let insert = |whole: &mut Value<'m>, (&member, index)| {
                        *whole = self.insert_member(*whole, member, index);
                        Some(*whole)
                    };
                    members.iter().zip(0..).scan(empty, insert).collect()
                })
            }
            (Some(Constant::Expression), Some(first)) => {
                with_first(first, &|first| vec![self.operation(constant, first)])
            }
            _ => panic!("only an expression or an aggregate has operands"),
        }
    }

    /// What `expression` does, to another first operand. A shuffle of constants is always folded.
    fn operation(&self, expression: Value<'m>, first: Value<'m>) -> Value<'m> {
        let others: Vec<_> = expression.operands().skip(1).collect();
        match (expression.opcode().expect("it is an expression"), &others[..]) {
            (Opcode::LLVMGetElementPtr, indices) => {
                let element = expression.indexed_type().expect("it is a `getelementptr`");
                self.flagged_gep(element, first, indices, flags_of(expression))
            }
            (Opcode::LLVMExtractElement, &[index]) => self.extract_element(first, index),
            (Opcode::LLVMInsertElement, &[lane, index]) => self.insert_element(first, lane, index),
            (binary, &[second]) => self.binary(binary, first, second),
            (cast, _) => self.cast(cast, first, expression.ty()),
        }
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is ours.
        unsafe { LLVMDisposeBuilder(self.0) }
    }
}

impl<'m> Type<'m> {
    /// The integer type of that width, in this type's context.
    pub fn integer(self, bits: u32) -> Type<'m> {
        // SAFETY: the context is live.
        Type::new(unsafe { LLVMIntTypeInContext(self.context(), bits) })
    }

    /// Cut or sign-extended to this integer type.
    pub fn constant(self, value: i64) -> Value<'m> {
        let spare = 64 - self.integer_bits().expect("it is an integer type").min(64);
        // SAFETY: the type is an integer type that holds the value.
        Value::new(unsafe { LLVMConstInt(self.0, (value << spare >> spare).cast_unsigned(), 1) })
    }

    pub fn poison(self) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMGetPoison(self.0) })
    }

    pub fn undef(self) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMGetUndef(self.0) })
    }

    pub(super) fn context(self) -> LLVMContextRef {
        // SAFETY: the type is live.
        unsafe { LLVMGetTypeContext(self.0) }
    }
}

fn flags_of(gep: Value) -> LLVMGEPNoWrapFlags {
    assert_eq!(gep.opcode(), Some(Opcode::LLVMGetElementPtr));
    // SAFETY: the value is a `getelementptr`.
    unsafe { LLVMGEPGetNoWrapFlags(gep.0) }
}

pub(super) fn raw(values: &[Value]) -> Vec<LLVMValueRef> {
    values.iter().map(|value| value.0).collect()
}
