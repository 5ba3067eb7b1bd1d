//! Builtins that are one call of an intrinsic, and the conversions between the types of the two.

use amdcc_builtins::{Argument, Feature, Intrinsic, Parameter, Scalar, Slot, Type};
use amdcc_llvm::build;
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::{AddressSpace, Opaque, TypeId};
use inkwell::values::{BasicMetadataValueEnum, BasicValue, InstructionOpcode};

use crate::body::Body;
use crate::body::memory::Address;
use crate::builder::{Extension, built};
use crate::{IrType, IrValue, Result, unexpected};

/// An argument of the builtin, once evaluated.
#[derive(Clone, Copy)]
enum Given<'ctx> {
    Value(IrValue<'ctx>),
    Name(BasicMetadataValueEnum<'ctx>),
    Output(Address<'ctx>, TypeId),
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn intrinsic_builtin(
        &mut self,
        intrinsic: Intrinsic,
        parameters: &[Parameter],
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        let mut given = Vec::with_capacity(arguments.len());
        for (index, (parameter, &argument)) in (0..).zip(parameters.iter().zip(arguments)) {
            given.push(match parameter.ty() {
                _ if intrinsic.outputs().contains(&index) => {
                    Given::Output(self.pointee(argument)?, self.pointee_type(argument)?.id)
                }
                Type::Pointer(_) if parameter.constant().is_some() => {
                    Given::Name(self.shared.string_node([self.constant_string(argument)?]).into())
                }
                _ => Given::Value(self.intrinsic_operand(argument)?),
            });
        }
        let overloads = intrinsic.overloads().iter().map(|&slot| self.overload(slot, &given, ty));
        let overloads = overloads.collect::<Result<Vec<_>>>()?;
        let function = self.intrinsic_declaration(intrinsic.name(), &overloads);
        let operands = intrinsic.arguments().iter().zip(function.get_type().get_param_types());
        let operands = operands
            .map(|(&argument, to)| self.pass_to_intrinsic(argument, &given, to.try_into().ok()));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        let call = built(self.builder.at_end().build_call(function, &operands, ""));
        let result = call.try_as_basic_value().basic();
        Ok(result.map(|result| self.intrinsic_result(self.builder.relaxed(result), &given, ty)))
    }

    pub(super) fn constant_string(&self, argument: ExprId) -> Result<String> {
        self.unit
            .evaluate_string(argument)
            .ok_or_else(|| unexpected(self.span, "a constant string"))
    }

    fn intrinsic_operand(&mut self, argument: ExprId) -> Result<IrValue<'ctx>> {
        let value = self.scalar(argument)?;
        if self.unit.types.opaque(self.type_of(argument)) != Some(Opaque::Texture) {
            return Ok(value);
        }
        // Gfx6 has no flat loads, so there a descriptor can only be in global memory.
        let has_flat = self.shared.target.has(Feature::CiInsts);
        let space = if has_flat { AddressSpace::Generic } else { AddressSpace::Global };
        let pointer = self.same_bits(value, self.types.pointer(space).into()).into_pointer_value();
        let descriptor = self.shared.context.i32_type().vec_type(8);
        let align = self.unit.types.align(self.type_of(argument));
        Ok(self.load_bits(Address::new(pointer, align), descriptor.into()))
    }

    fn overload(&self, slot: Slot, given: &[Given<'ctx>], result: TypeId) -> Result<IrType<'ctx>> {
        let context = self.shared.context;
        let lane = |scalar| match scalar {
            Scalar::Short => Some(context.i16_type().into()),
            Scalar::Int => Some(context.i32_type().into()),
            Scalar::Float16 => Some(context.f16_type().into()),
            Scalar::Float => Some(context.f32_type().into()),
            _ => None,
        };
        let found = match slot {
            Slot::Result => Some(self.types.value(result)),
            Slot::Parameter(index) => match given[usize::from(index)] {
                Given::Value(value) => Some(value.get_type()),
                Given::Name(_) | Given::Output(..) => None,
            },
            Slot::Fixed(fixed) => match fixed.get() {
                Type::Scalar(scalar) => lane(scalar),
                Type::GnuVector(scalar, lanes) => {
                    lane(scalar).map(|lane| build::vector_type(lane, lanes.into()).into())
                }
                _ => None,
            },
        };
        found.ok_or_else(|| unexpected(self.span, "a type that overloads the intrinsic"))
    }

    /// `to` is `None` for metadata.
    fn pass_to_intrinsic(
        &self,
        argument: Argument,
        given: &[Given<'ctx>],
        to: Option<IrType<'ctx>>,
    ) -> Result<BasicMetadataValueEnum<'ctx>> {
        let index = match argument {
            Argument::Flag(flag) => return Ok(self.flag(flag).into()),
            Argument::Parameter(index) | Argument::Uniform(index) => usize::from(index),
        };
        match (given[index], to) {
            (Given::Name(name), None) => Ok(name),
            (Given::Value(value), Some(to)) => {
                let value = self.coerce(value, to);
                let varies = matches!(argument, Argument::Uniform(_)) && !value.is_const();
                let first =
                    varies.then(|| self.result_of("llvm.amdgcn.readfirstlane", &[to], &[value]));
                Ok(first.unwrap_or(value).into())
            }
            _ => Err(unexpected(self.span, "an argument that fits the intrinsic")),
        }
    }

    fn intrinsic_result(
        &self,
        result: IrValue<'ctx>,
        given: &[Given<'ctx>],
        ty: TypeId,
    ) -> IrValue<'ctx> {
        let to = self.types.value(ty);
        let IrValue::StructValue(fields) = result else { return self.coerce(result, to) };
        let field = |index| self.builder.extract_field(result, index);
        let outputs = given.iter().filter_map(|given| match *given {
            Given::Output(address, ty) => Some((address, ty)),
            _ => None,
        });
        for (index, (address, ty)) in (1..).zip(outputs) {
            self.write(address, ty, field(index));
        }
        match to {
            IrType::VectorType(vector) if field(0).get_type() != to => (0..fields
                .get_type()
                .count_fields())
                .fold(vector.get_poison().into(), |lanes, index| {
                    let lane = self.coerce(field(index), vector.get_element_type());
                    self.builder.insert_lane(lanes, lane, self.index(index.into()))
                }),
            _ => field(0),
        }
    }

    fn coerce(&self, value: IrValue<'ctx>, to: IrType<'ctx>) -> IrValue<'ctx> {
        match (value.get_type(), to) {
            (IrType::IntType(_), IrType::IntType(_)) => {
                self.builder.resize(value, to, Extension::Zero)
            }
            (IrType::VectorType(from), IrType::VectorType(to))
                if from.get_size() > to.get_size() =>
            {
                self.pick(value, 0..to.get_size())
            }
            (IrType::PointerType(_), _) => {
                self.builder.cast(InstructionOpcode::AddrSpaceCast, value, to)
            }
            _ => self.builder.cast(InstructionOpcode::BitCast, value, to),
        }
    }
}
