//! Calls of builtins, as their rows in the tables describe them.

use amdcc_builtins::{Builtin, Custom, Lowering, Typing};
use amdcc_sema::tree::{Conversion, ExprId, ExprKind};
use amdcc_sema::types::TypeId;
use inkwell::values::{AnyValue, OperandBundle};

use super::arithmetic::SQRT_ERROR;
use super::memory::Address;
use super::{Body, Operand};
use crate::builder::{Extension, built};
use crate::{IrValue, Result, unexpected};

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
            Lowering::Folded => return Err(unexpected(self.span, "a constant")),
        };
        if builtin.is_noreturn() {
            self.builder.unreachable();
        }
        Ok(result.map_or(Operand::Void, Operand::Scalar))
    }

    fn custom_builtin(
        &mut self,
        custom: Custom,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        match (custom, arguments) {
            (Custom::Assume, &[condition]) => self.assume(condition).map(|()| None),
            (Custom::AssumeAligned, &[pointer, ref rest @ ..]) => {
                self.assume_aligned(pointer, rest).map(Some)
            }
            (Custom::ConstantP, &[operand]) => self.is_constant(operand, ty).map(Some),
            (Custom::Expect, &[value, expected]) => self.expect(value, expected),
            (Custom::Memcpy, &[to, from, size]) => {
                self.move_bytes("llvm.memcpy", [to, from, size], ty).map(Some)
            }
            (Custom::Memmove, &[to, from, size]) => {
                self.move_bytes("llvm.memmove", [to, from, size], ty).map(Some)
            }
            (Custom::Memset, &[to, byte, size]) => self.set_bytes([to, byte, size], ty).map(Some),
            (Custom::Sqrt, &[operand]) => {
                let value = self.scalar(operand)?;
                let root = self.intrinsic("llvm.sqrt", &[value.get_type()], &[value]);
                Ok(root.inspect(|&root| self.allow_error(root, ty, SQRT_ERROR)))
            }
            (Custom::Unreachable, []) => Ok(None),
            (Custom::VaStart, &[list, ..]) => self.on_argument_list("llvm.va_start", list),
            (Custom::VaEnd, &[list]) => self.on_argument_list("llvm.va_end", list),
            (Custom::VaCopy, &[to, from]) => {
                // A list is one pointer.
                let (target, source) = (self.address(to)?, self.address(from)?);
                self.store_bits(
                    target,
                    self.load_bits(source, self.types.memory(self.type_of(from))),
                );
                Ok(None)
            }
            (
                Custom::Assume
                | Custom::AssumeAligned
                | Custom::ConstantP
                | Custom::Expect
                | Custom::Memcpy
                | Custom::Memmove
                | Custom::Memset
                | Custom::ShuffleVector
                | Custom::Sqrt
                | Custom::Unreachable
                | Custom::VaCopy
                | Custom::VaEnd
                | Custom::VaStart,
                _,
            ) => Err(unexpected(self.span, "the builtin's arguments")),
        }
    }

    fn assume(&mut self, condition: ExprId) -> Result<()> {
        if !self.unit.has_side_effects(condition) {
            let holds = self.scalar(condition)?;
            self.intrinsic("llvm.assume", &[], &[holds]);
        }
        Ok(())
    }

    /// `rest` is the alignment, and perhaps an offset.
    fn assume_aligned(&mut self, pointer: ExprId, rest: &[ExprId]) -> Result<IrValue<'ctx>> {
        let pointer = self.scalar(pointer)?;
        let mut operands = vec![pointer.as_any_value_enum()];
        for &expr in rest {
            let number = self.scalar(expr)?;
            let extension = self.extension(self.type_of(expr));
            operands.push(
                self.builder
                    .resize(number, self.shared.context.i64_type(), extension)
                    .as_any_value_enum(),
            );
        }
        let holds = self.shared.context.bool_type().const_all_ones();
        built(self.builder.at_end().build_direct_call_with_operand_bundles(
            self.intrinsic_declaration("llvm.assume", &[]),
            &[holds.into()],
            &[OperandBundle::create("align", &operands)],
            "",
        ));
        Ok(pointer)
    }

    fn is_constant(&mut self, operand: ExprId, ty: TypeId) -> Result<IrValue<'ctx>> {
        let result = self.types.value(ty);
        if !self.unit.types.is_arithmetic(self.type_of(operand))
            || self.unit.has_side_effects(operand)
        {
            return Ok(result.const_zero());
        }
        let value = self.scalar(operand)?;
        let answer = self.intrinsic("llvm.is.constant", &[value.get_type()], &[value]);
        Ok(answer.map_or(result.const_zero(), |answer| {
            self.builder.resize(answer, result, Extension::Zero)
        }))
    }

    fn expect(&mut self, value: ExprId, expected: ExprId) -> Result<Option<IrValue<'ctx>>> {
        let (value, expected) = (self.scalar(value)?, self.scalar(expected)?);
        Ok(match self.shared.options.optimizes() {
            true => self.intrinsic("llvm.expect", &[value.get_type()], &[value, expected]),
            false => Some(value),
        })
    }

    fn move_bytes(
        &mut self,
        name: &str,
        [to, from, size]: [ExprId; 3],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let (to, from, size) = (self.bytes_at(to)?, self.bytes_at(from)?, self.scalar(size)?);
        self.transfer(name, to, from, size.into_int_value());
        Ok(self.pointer_as(to.pointer, ty))
    }

    fn set_bytes(&mut self, [to, byte, size]: [ExprId; 3], ty: TypeId) -> Result<IrValue<'ctx>> {
        let (to, byte, size) = (self.bytes_at(to)?, self.scalar(byte)?, self.scalar(size)?);
        self.fill(
            to,
            self.builder.resize(byte, self.types.bytes(1), Extension::Zero),
            size.into_int_value(),
        );
        Ok(self.pointer_as(to.pointer, ty))
    }

    /// What a `void *` argument points to, with the alignment that it had before its conversion.
    fn bytes_at(&mut self, mut pointer: ExprId) -> Result<Address<'ctx>> {
        if let ExprKind::Convert(Conversion::Pointer, original) = self.unit.exprs[pointer].kind {
            pointer = original;
        }
        self.pointee(pointer)
    }

    fn on_argument_list(&mut self, name: &str, list: ExprId) -> Result<Option<IrValue<'ctx>>> {
        let list = self.address(list)?.pointer;
        Ok(self.intrinsic(name, &[list.get_type().into()], &[list.into()]))
    }
}
