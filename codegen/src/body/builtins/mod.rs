//! Calls of builtins, as their rows in the tables describe them.
//!
//! Each variant of [`Lowering`] leads to one file here. A row with `lower.intrinsic` needs no code
//! of its own, and one with `lower.amdgpu` needs an arm in [`amdgpu`].

mod amdgpu;
pub(super) mod atomic;
mod generic;
mod intrinsic;
mod numeric;
mod scan;

use amdcc_builtins::{Builtin, Lowering, Typing};
use amdcc_sema::tree::ExprId;

use super::{Body, Operand};
use crate::{Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn builtin(
        &mut self,
        call: ExprId,
        builtin: Builtin,
        arguments: &[ExprId],
    ) -> Result<Operand<'ctx>> {
        let ty = self.type_of(call);
        if builtin.fold().is_some()
            && let Some(value) = self.unit.evaluate(call)
        {
            return self.scalar_constant(ty, &value).map(Operand::Scalar);
        }
        let result = match builtin.lowering() {
            Lowering::Intrinsic(intrinsic) => {
                let Typing::Prototype(prototype) = builtin.typing() else {
                    return Err(unexpected(self.span, "a builtin with a prototype"));
                };
                self.intrinsic_builtin(intrinsic, prototype.parameters(), arguments, ty)?
            }
            Lowering::Amdgpu(operation) => self.amdgpu_builtin(operation, arguments, ty)?,
            Lowering::Custom(custom) => self.custom_builtin(custom, arguments, ty)?,
            Lowering::Special(special) => return self.special_builtin(special, arguments, ty),
            Lowering::Folded => return Err(unexpected(self.span, "a constant")),
        };
        if builtin.is_noreturn() {
            self.builder.unreachable();
        }
        Ok(result.map_or(Operand::Void, Operand::Scalar))
    }
}
