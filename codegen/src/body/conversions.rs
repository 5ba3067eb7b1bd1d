//! Conversions from one scalar or vector type to another.

use std::cmp::Ordering;

use amdcc_llvm::build;
use amdcc_sema::tree::{Conversion, ExprId};
use amdcc_sema::types::{AddressSpace, TypeId};
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate, IntPredicate};

use super::lanes::shaped_like;
use super::places::Place;
use super::vectors::lane_count;
use super::{Body, Operand};
use crate::builder::lane_type;
use crate::tbaa::Alias;
use crate::{IrType, IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn convert(
        &mut self,
        conversion: Conversion,
        operand: ExprId,
        to: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let (value, from, ty) =
            (self.scalar(operand)?, self.type_of(operand), self.types.value(to));
        Ok(match conversion {
            Conversion::Numeric => self.convert_number(value, from, to),
            Conversion::Splat => self.splat(value, ty),
            Conversion::Pointer if value == self.shared.null(self.space_of(from)) => {
                self.shared.null(self.space_of(to)).into()
            }
            Conversion::Pointer => self.pointer_as(value.into_pointer_value(), to),
            Conversion::PointerToBool => {
                let null = self.shared.null(self.space_of(from));
                self.builder.compare_integers(IntPredicate::NE, value, null.into())
            }
            Conversion::PointerToInteger => self.builder.cast(Opcode::PtrToInt, value, ty),
            Conversion::IntegerToPointer => {
                let bits = self.types.integer(self.types.size(to) * 8);
                self.builder.cast(
                    Opcode::IntToPtr,
                    self.builder.resize(value, bits, self.extension(from)),
                    ty,
                )
            }
            Conversion::IntegerToSampler => self.make_sampler(value, from)?,
            Conversion::Load
            | Conversion::Decay
            | Conversion::Relabel
            | Conversion::Reinterpret
            | Conversion::Discard => {
                return Err(unexpected(self.span, "a conversion of a scalar"));
            }
        })
    }

    pub(super) fn convert_number(
        &self,
        value: IrValue<'ctx>,
        from: TypeId,
        to: TypeId,
    ) -> IrValue<'ctx> {
        let (builder, ty) = (&self.builder, self.types.value(to));
        let zero = || value.get_type().const_zero();
        match (self.is_floating(from), self.is_floating(to)) {
            _ if value.get_type() == ty => value,
            (true, _) if self.unit.types.is_bool(to) => {
                builder.compare_floats(FloatPredicate::UNE, value, zero())
            }
            (false, _) if self.unit.types.is_bool(to) => {
                builder.compare_integers(IntPredicate::NE, value, zero())
            }
            (false, false) => builder.resize(value, ty, self.extension(from)),
            (false, true) => {
                builder.cast(self.by_sign(from, Opcode::SIToFP, Opcode::UIToFP), value, ty)
            }
            (true, false) => {
                builder.cast(self.by_sign(to, Opcode::FPToSI, Opcode::FPToUI), value, ty)
            }
            (true, true) => self.convert_float(value, ty),
        }
    }

    fn convert_float(&self, value: IrValue<'ctx>, to: IrType<'ctx>) -> IrValue<'ctx> {
        let size = |ty| self.types.stride(lane_type(ty));
        match size(value.get_type()).cmp(&size(to)) {
            Ordering::Less => self.builder.cast(Opcode::FPExt, value, to),
            Ordering::Greater => self.builder.cast(Opcode::FPTrunc, value, to),
            // Between `half` and `bfloat`, both of which `float` holds exactly.
            Ordering::Equal => {
                let singles = shaped_like(to, self.shared.context.f32_type());
                let wide = self.builder.cast(Opcode::FPExt, value, singles);
                self.builder.cast(Opcode::FPTrunc, wide, to)
            }
        }
    }

    pub(super) fn reinterpret(&mut self, operand: ExprId, to: TypeId) -> Result<Operand<'ctx>> {
        let (from, value) = (self.type_of(operand), self.operand(operand)?);
        if let (Operand::Scalar(value), false) = (value, self.types.is_aggregate(to)) {
            let bits = self.same_bits(self.as_stored(value, from), self.types.memory(to));
            return Ok(Operand::Scalar(self.as_value(bits, self.types.value(to))));
        }
        let mut temporary = self.temporary(from);
        temporary.alias = Alias::Any;
        self.store(&Place::Whole(temporary), from, value)?;
        self.load(&Place::Whole(temporary), to)
    }

    /// Three lanes count as four.
    pub(super) fn same_bits(&self, value: IrValue<'ctx>, to: IrType<'ctx>) -> IrValue<'ctx> {
        let builder = &self.builder;
        let address_bits = |pointer| self.types.integer(self.types.stride(pointer) * 8);
        match (value.get_type(), to) {
            (from, _) if from == to => value,
            (IrType::PointerType(_), IrType::PointerType(_)) => {
                builder.cast(Opcode::AddrSpaceCast, value, to)
            }
            (from @ IrType::PointerType(_), _) => {
                self.same_bits(builder.cast(Opcode::PtrToInt, value, address_bits(from)), to)
            }
            (_, IrType::PointerType(_)) => {
                builder.cast(Opcode::IntToPtr, self.same_bits(value, address_bits(to).into()), to)
            }
            (from, _) => match (lane_count(from) == 3, lane_count(to) == 3) {
                (true, false) => self.same_bits(self.pick(value, 0..4), to),
                (false, true) => self
                    .pick(self.same_bits(value, build::vector_type(lane_type(to), 4).into()), 0..3),
                _ => builder.cast(Opcode::BitCast, value, to),
            },
        }
    }

    fn make_sampler(&self, bits: IrValue<'ctx>, from: TypeId) -> Result<IrValue<'ctx>> {
        let int = self.shared.context.i32_type();
        let ty = self.types.pointer(AddressSpace::Constant).fn_type(&[int.into()], false);
        let translate = self.shared.runtime_function("__translate_sampler_initializer", ty);
        let bits = self.builder.resize(bits, int, self.extension(from));
        let call = self.builder.call(ty, translate.as_global_value().as_pointer_value(), &[bits]);
        call.try_as_basic_value().basic().ok_or_else(|| unexpected(self.span, "a sampler"))
    }
}
