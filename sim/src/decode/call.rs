//! Calls, and how a function or a kernel receives its arguments.

use std::ops::Range;

use amdcc_llvm::ir::{self, Constant};

use super::function::Body;
use super::shape::Shape;
use super::{assembly, denormal, intrinsic};
use crate::kernel::Kernel;
use crate::memory::{Direction, GLOBAL};
use crate::operation::{Decoded, Unsupported};
use crate::run::{Call, Callee, FixedObject, PointerOperand, Step};
use crate::space::Space;
use crate::value::{Operand, Register, Scalar};
use crate::{amdgpu, library};

impl<'m> Body<'_, 'm> {
    pub fn call(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let call = instruction.as_call().ok_or(Unsupported::Operation)?;
        if let Some(text) = call.inline_assembly() {
            return assembly::decode(text, &mut self.operation(instruction)?);
        }
        let target = call.target();
        let callee = match target.as_constant() {
            Some(Constant::Function(function)) if !function.is_defined() => {
                return self.external_call(instruction, function);
            }
            Some(Constant::Function(function)) => Callee::Direct(self.decoder.reach(function)),
            _ => Callee::Indirect(self.operand(Some(target))?),
        };
        let mut shapes = call.arguments().map(|it| self.shape(it)).collect::<Decoded<Vec<_>>>()?;
        let extra = call.fixed_argument_count().map(|fixed| shapes.split_off(fixed));
        let mut arguments: Vec<_> = shapes.iter().flat_map(Shape::registers).collect();
        let top =
            extra.map(|extra| self.pack_arguments(call, extra, &mut arguments)).transpose()?;
        let result = self.shape(instruction)?.registers();
        self.decoder.emitter.push(Step::Call(Box::new(Call { callee, arguments, result })));
        top.map_or(Ok(()), |top| self.decoder.emitter.restore_stack(top))
    }

    fn external_call(&mut self, instruction: ir::Value<'m>, callee: ir::Function<'m>) -> Decoded {
        let (name, variable_arguments) = (callee.base_name(), self.variable_arguments);
        self.decoder.loads_to_lds |= name.contains(".load.") && name.contains(".lds");
        self.decoder.has_shadow |= name.starts_with("__asan_");
        let op = &mut self.operation(instruction)?;
        match (name.strip_prefix("llvm.amdgcn."), name.strip_prefix("llvm.")) {
            (Some(name), _) => amdgpu::decode(name, op),
            (_, Some("va_start")) => {
                let (list, start) =
                    (op.pointer(0)?, variable_arguments.ok_or(Unsupported::Operation)?);
                op.store(start, list)
            }
            (_, Some(name)) => denormal::intrinsic(name, op, |op| intrinsic::decode(name, op)),
            _ => library::decode(&name, op).map_err(|reason| match reason {
                Unsupported::Operation => Unsupported::Undefined(callee.source_name()),
                other => other,
            }),
        }
    }

    /// Stores the arguments for `...` in private memory, each at a multiple of 4 bytes as LLVM
    /// does for this target, and passes their address. Gives the stack's top from before.
    fn pack_arguments(
        &mut self,
        call: ir::Call<'m>,
        extra: Vec<Shape>,
        arguments: &mut Vec<Register>,
    ) -> Decoded<Operand> {
        let (mut fields, mut size) = (Vec::new(), 0);
        let fixed = call.arguments().count() - extra.len();
        for (index, (value, mut shape)) in (fixed..).zip(call.arguments().skip(fixed).zip(extra)) {
            let in_memory =
                ["byref", "byval"].map(|name| call.argument_type_attribute(index, name));
            let ty = in_memory.into_iter().flatten().next();
            if let Some(ty) = ty {
                let from = self.operand(Some(value))?;
                shape = self.load_temporary(ty, from)?;
            }
            fields.extend(shape.fields.iter().map(|&(offset, field)| (size + offset, field)));
            size +=
                (self.decoder.layout.size_of(ty.unwrap_or(value.ty())) as u32).next_multiple_of(4);
        }
        let emitter = &mut self.decoder.emitter;
        let [top, private] =
            [(); 2].map(|()| emitter.temporary(Scalar::Pointer(Space::Private), 1));
        let flat = emitter.temporary(Scalar::Pointer(Space::Flat), 1);
        emitter.save_stack(top)?;
        self.allocate(private, "the variable arguments".to_owned(), size.into(), None)?;
        self.decoder.emitter.transfer(Direction::Write, &fields, PointerOperand::new(private))?;
        self.decoder.emitter.convert_pointer(flat, private)?;
        arguments.extend(flat.registers());
        Ok(top)
    }

    fn load_temporary(&mut self, ty: ir::Type<'m>, from: Operand) -> Decoded<Shape> {
        let shape = Shape::of(ty, self.decoder.layout)?;
        let first = self.decoder.emitter.temporary(Scalar::WORD, shape.words).first;
        let shape = shape.at(first);
        self.decoder
            .emitter
            .transfer(Direction::Read, &shape.fields, PointerOperand::new(from))
            .map(|()| shape)
    }

    /// Adds the steps before the first block, and gives the registers that a caller fills.
    pub fn begin(&mut self) -> Decoded<Range<Register>> {
        let first = self.decoder.emitter.code.register_count;
        for parameter in self.function.parameters() {
            self.shape(parameter)?;
        }
        if self.function.is_variadic() {
            let scalar = Scalar::Pointer(Space::Flat);
            let first = self.decoder.emitter.fresh(scalar.words());
            self.variable_arguments = Some(Operand { first, scalar, len: 1 });
        }
        let parameters = first..self.decoder.emitter.code.register_count;
        let result = Shape::of(self.function.result_type(), self.decoder.layout)?;
        let first = self.decoder.emitter.fresh(result.words);
        self.result = result.at(first);
        for (index, parameter) in self.function.parameters().enumerate() {
            if self.decoder.functions.is_empty() {
                self.receive_kernel_argument(index, parameter)?;
            } else if let Some(ty) = self.function.parameter_type_attribute(index, "byval") {
                self.copy_argument(parameter, ty)?;
            }
            self.note_lanes(parameter)?;
        }
        Ok(parameters)
    }

    fn receive_kernel_argument(&mut self, index: usize, parameter: ir::Value<'m>) -> Decoded {
        let shape = self.shape(parameter)?;
        let (emitter, constant) = (&mut self.decoder.emitter, Scalar::Pointer(Space::Constant));
        if self.function.parameter_type_attribute(index, "byref").is_some() {
            let own = emitter.constant(constant, GLOBAL.base(Kernel::global_object(index)).into());
            return emitter.copy(shape.fields[0].1, own);
        }
        let offset = u64::from(self.decoder.kernel.parameters[index].offset);
        let at =
            emitter.constant(constant, (FixedObject::KernelArguments.address() + offset).into());
        emitter.transfer(Direction::Read, &shape.fields, PointerOperand::new(at))
    }

    /// A `byval` parameter points to the callee's own copy.
    fn copy_argument(&mut self, parameter: ir::Value<'m>, ty: ir::Type<'m>) -> Decoded {
        let (given, size) = (self.operand(Some(parameter))?, self.decoder.layout.size_of(ty));
        let own = self.decoder.emitter.temporary(Scalar::Pointer(Space::Private), 1);
        self.allocate(own, parameter.describe_private(), size, None)?;
        let emitter = &mut self.decoder.emitter;
        emitter.each_lane(move |wave, lane| {
            wave.copy_bytes(lane, wave.pointer(own, lane), wave.pointer(given, lane), size)
        })?;
        emitter.convert_pointer(given, own)
    }
}
