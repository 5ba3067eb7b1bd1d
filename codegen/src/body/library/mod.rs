//! The functions of the OpenCL C library that have a short, exact expansion.
//!
//! Each call becomes instructions where it stands. They work on whole vectors, which the back end
//! splits as the processor needs. Clause numbers are those of OpenCL C 3.0.

mod atomic;
mod common;
mod convert;
mod geometric;
mod integer;
mod math;
mod media;
mod memory;
mod relational;
mod sub_group;
mod synchronize;
mod work_item;

use amdcc_builtins::library::Expansion;
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::TypeId;
use inkwell::values::FastMathFlags;

use super::lanes::shaped_like;
use super::{Body, Operand};
use crate::{IrValue, Result};

/// A call whose arguments have been evaluated. They have the types of the overload's parameters.
struct Call<'ctx> {
    values: Vec<IrValue<'ctx>>,
    types: Vec<TypeId>,
    result: TypeId,
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn expand(
        &mut self,
        expansion: Expansion,
        arguments: &[ExprId],
        result: TypeId,
    ) -> Result<Operand<'ctx>> {
        let (relaxed, strict) = (self.builder.fast_math, FastMathFlags::empty());
        let mut with = |flags, emit: &dyn Fn(&Self, &Call<'ctx>) -> Option<IrValue<'ctx>>| {
            let call = self.evaluate_call(arguments, result)?;
            self.builder.fast_math = flags;
            let value = emit(self, &call);
            self.builder.fast_math = relaxed;
            Ok(value.map_or(Operand::Void, Operand::Scalar))
        };
        match expansion {
            Expansion::Atomic(f) => self.atomic_function(f, arguments),
            Expansion::Common(f) => with(relaxed, &|it, call| Some(it.common(f, call))),
            Expansion::Convert(f) => with(strict, &|it, call| Some(it.conversion(f, call))),
            Expansion::Geometric(f) => with(relaxed, &|it, call| Some(it.geometric(f, call))),
            Expansion::Integer(f) => with(strict, &|it, call| Some(it.integer(f, call))),
            Expansion::Math(f) => with(relaxed, &|it, call| Some(it.math(f, call))),
            Expansion::Media(f) => with(relaxed, &|it, call| Some(it.media(f, call))),
            Expansion::Memory(f) => with(strict, &|it, call| it.memory(f, call)),
            Expansion::Native(f) => {
                with(relaxed | math::NATIVE, &|it, call| Some(it.native(f, call)))
            }
            Expansion::Relational(f) => with(relaxed, &|it, call| Some(it.relational(f, call))),
            Expansion::Selection(f) => with(strict, &|it, call| Some(it.selection(f, call))),
            Expansion::SubGroup(f) => with(strict, &|it, call| Some(it.sub_group(f, call))),
            Expansion::Synchronize(f) => self.synchronize(f, arguments).map(|()| Operand::Void),
            Expansion::WorkItem(f) => with(strict, &|it, call| Some(it.work_item(f, call))),
        }
    }

    fn evaluate_call(&mut self, arguments: &[ExprId], result: TypeId) -> Result<Call<'ctx>> {
        Ok(Call {
            values: self.scalars(arguments)?,
            types: arguments.iter().map(|&argument| self.type_of(argument)).collect(),
            result,
        })
    }

    /// The arguments, with each number that stands for a vector put in all the result's lanes.
    fn spread(&self, call: &Call<'ctx>) -> Vec<IrValue<'ctx>> {
        let shape = self.types.value(call.result);
        let spread = |&value: &IrValue<'ctx>| match value {
            IrValue::IntValue(_) | IrValue::FloatValue(_) if shape.is_vector_type() => {
                self.splat(value, shaped_like(shape, value.get_type()))
            }
            _ => value,
        };
        call.values.iter().map(spread).collect()
    }
}
