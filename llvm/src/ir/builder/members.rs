//! The lanes of vectors, and the members of arrays and structs.

use llvm_sys::core::*;

use super::Builder;
use crate::ir::{Opcode, Type, TypeKind, UNNAMED, Value};

impl<'m> Builder<'m> {
    /// A lane of a vector, or a member of an array or a struct. One that `insertvalue` put there is
    /// given as it was.
    pub fn member(&self, mut whole: Value<'m>, index: u32) -> Value<'m> {
        if let TypeKind::Vector(..) = whole.ty().kind() {
            return self.extract_element(whole, whole.ty().integer(32).constant(index.into()));
        }
        while whole.opcode() == Some(Opcode::LLVMInsertValue)
            && let (Some(&[at]), Some(rest), Some(member)) =
                (whole.field_indices(), whole.operand(0), whole.operand(1))
        {
            if at == index {
                return member;
            }
            whole = rest;
        }
        // SAFETY: the operand is live.
        Value::new(unsafe { LLVMBuildExtractValue(self.0, whole.0, index, UNNAMED) })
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

    /// A vector, an array or a struct of these members.
    pub fn assemble(
        &self,
        ty: Type<'m>,
        members: impl IntoIterator<Item = Value<'m>>,
    ) -> Value<'m> {
        let insert = |whole, (member, index)| self.insert_member(whole, member, index);
        members.into_iter().zip(0..).fold(ty.poison(), insert)
    }

    pub(super) fn extract_element(&self, vector: Value<'m>, index: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildExtractElement(self.0, vector.0, index.0, UNNAMED) })
    }

    pub(super) fn insert_element(
        &self,
        vector: Value<'m>,
        lane: Value<'m>,
        at: Value<'m>,
    ) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildInsertElement(self.0, vector.0, lane.0, at.0, UNNAMED) })
    }
}
