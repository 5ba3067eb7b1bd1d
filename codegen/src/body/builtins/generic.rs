//! Calls of the target-independent builtins that are more than one intrinsic.
//!
//! Sema has checked the number of arguments.

use amdcc_builtins::{Custom, Sizing, Special};
use amdcc_sema::tree::{Conversion, ExprId, ExprKind};
use amdcc_sema::types::TypeId;
use inkwell::values::{AnyValue, BasicValue, InstructionValue};

use crate::body::memory::Address;
use crate::body::{Body, Operand};
use crate::builder::{Extension, built, set_alignment};
use crate::{IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn custom_builtin(
        &mut self,
        custom: Custom,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        let value = match custom {
            Custom::Assume => return self.assume(arguments[0]).map(|()| None),
            Custom::Unreachable => return Ok(None),
            Custom::Memcpy => return self.move_bytes("llvm.memcpy", arguments, ty),
            Custom::MemcpyInline => return self.move_bytes("llvm.memcpy.inline", arguments, ty),
            Custom::Memmove => return self.move_bytes("llvm.memmove", arguments, ty),
            Custom::Memset => return self.set_bytes("llvm.memset", arguments, ty),
            Custom::MemsetInline => return self.set_bytes("llvm.memset.inline", arguments, ty),
            Custom::Carry(operation) => self.with_carry(operation, arguments, ty)?,
            Custom::Expect => self.expect("llvm.expect", arguments)?,
            Custom::ExpectWithProbability => {
                self.expect("llvm.expect.with.probability", arguments)?
            }
            Custom::FindFirstSet => self.scalar(arguments[0]).map(|x| self.find_first_set(x))?,
            Custom::FirstArgument => self.scalar(arguments[0])?,
            Custom::Frexp => self.frexp(arguments[0], arguments[1])?,
            Custom::Lanewise(operation) => self.lanewise(operation, arguments, ty)?,
            Custom::Overflow(operation) => self.overflow(operation, arguments)?,
            Custom::Parity => self.scalar(arguments[0]).map(|x| self.parity(x))?,
            Custom::RedundantSignBits => {
                self.scalar(arguments[0]).map(|x| self.redundant_sign_bits(x))?
            }
            Custom::Rotate(funnel) => self.rotate(funnel, arguments, ty)?,
            Custom::ToInteger(rounding) => {
                let float = self.type_of(arguments[0]);
                let rounded = self.lanewise(rounding, arguments, float)?;
                self.convert_number(rounded, float, ty)
            }
            Custom::Fdim => {
                self.scalars(arguments).map(|it| self.positive_difference(it[0], it[1]))?
            }
            Custom::Ilogb => self.scalar(arguments[0]).map(|x| self.ilogb(x))?,
            Custom::Logb => self.scalar(arguments[0]).map(|x| self.logb(x, ty))?,
            Custom::Modf => {
                let (x, whole) = (self.scalar(arguments[0])?, self.pointee(arguments[1])?);
                self.modf(x, whole, ty)
            }
            Custom::Scan(scan) => self.scan(scan, arguments)?,
            Custom::Sincos => return self.sincos(arguments).map(|()| None),
            Custom::External => return Err(unexpected(self.span, "a call of a function")),
        };
        Ok(Some(self.as_value(value, self.types.value(ty))))
    }

    pub(super) fn special_builtin(
        &mut self,
        special: Special,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Operand<'ctx>> {
        let void = |()| Operand::Void;
        let value = match special {
            Special::Atomic(atomic) => return self.atomic_builtin(atomic, arguments),
            Special::NontemporalStore => {
                return self.nontemporal_store(arguments[0], arguments[1]).map(void);
            }
            Special::Prefetch => return self.prefetch(arguments).map(void),
            Special::VaStart => {
                return self.on_argument_list("llvm.va_start", arguments[0]).map(void);
            }
            Special::VaEnd => return self.on_argument_list("llvm.va_end", arguments[0]).map(void),
            Special::VaCopy => {
                return self.copy_argument_list(arguments[0], arguments[1]).map(void);
            }
            Special::Align(_)
            | Special::AnyValue
            | Special::ClassifyType
            | Special::Source(_)
            | Special::HalfLoad(_)
            | Special::HalfStore(_)
            | Special::LockFree
            | Special::Printf
            | Special::RawBufferFlags => {
                return Err(unexpected(self.span, "what Sema makes of this builtin"));
            }
            Special::Complex
            | Special::Conjugate(_)
            | Special::ImaginaryPart(_)
            | Special::RealPart(_) => {
                return Err(unexpected(self.span, "the parts of a complex number"));
            }
            Special::Alloca => self.alloca(arguments[0], ty)?,
            Special::AssumeAligned => self.assume_aligned(arguments[0], &arguments[1..])?,
            Special::Classify(_) => {
                self.scalars(arguments).map(|values| self.apply("llvm.is.fpclass", &values))?
            }
            Special::CompareFloats(relation) => self
                .scalars(arguments)
                .map(|values| self.compare_quietly(relation, values[0], values[1]))?,
            Special::ConstantP => {
                self.scalar(arguments[0]).map(|x| self.apply("llvm.is.constant", &[x]))?
            }
            Special::CountBits(operation) | Special::Elementwise(operation) => {
                self.lanewise(operation, arguments, ty)?
            }
            Special::FpClassify => {
                self.scalars(arguments).map(|values| self.fp_classify(&values))?
            }
            Special::InfinitySign => self.scalar(arguments[0]).map(|x| self.infinity_sign(x))?,
            Special::NontemporalLoad => self.nontemporal_load(arguments[0], ty)?,
            Special::ObjectSize(sizing) => self.object_size(sizing, arguments, ty)?,
            Special::Overflow(operation) => self.overflow(operation, arguments)?,
            Special::Reduce(reduction) => self.reduce(reduction, arguments[0])?,
            Special::ShuffleVector => self
                .scalars(arguments)
                .map(|values| self.shuffle_by_vector(values[0], values[1]))?,
            Special::SignBit => self.scalar(arguments[0]).map(|x| self.has_top_bit(x))?,
        };
        Ok(Operand::Scalar(self.as_value(value, self.types.value(ty))))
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
        self.assume_alignment(&operands);
        Ok(pointer)
    }

    fn expect(&mut self, name: &str, arguments: &[ExprId]) -> Result<IrValue<'ctx>> {
        let mut values = self.scalars(&arguments[..2])?;
        if !self.shared.options.optimizes() {
            return Ok(values[0]);
        }
        if let Some(probability) = arguments.get(2).and_then(|&it| self.unit.evaluate(it)) {
            values.push(self.scalar_constant(TypeId::DOUBLE, &probability)?);
        }
        Ok(self.apply(name, &values))
    }

    fn move_bytes(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        let (to, from) = (self.bytes_at(arguments[0])?, self.bytes_at(arguments[1])?);
        let size = self.scalar(arguments[2])?;
        self.transfer(name, to, from, size.into_int_value());
        Ok(self.destination_as(to, ty))
    }

    fn set_bytes(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        let (to, values) = (self.bytes_at(arguments[0])?, self.scalars(&arguments[1..])?);
        let byte = self.builder.resize(values[0], self.types.bytes(1), Extension::Zero);
        let overloads = [to.pointer.get_type().into(), values[1].get_type()];
        self.block_operation(name, &overloads, [to.pointer.into(), byte, values[1]], &[to]);
        Ok(self.destination_as(to, ty))
    }

    fn destination_as(&self, to: Address<'ctx>, ty: TypeId) -> Option<IrValue<'ctx>> {
        (!self.unit.types.is_void(ty)).then(|| self.pointer_as(to.pointer, ty))
    }

    /// What a `void *` argument points to, with the alignment that it had before its conversion.
    pub(super) fn bytes_at(&mut self, mut pointer: ExprId) -> Result<Address<'ctx>> {
        if let ExprKind::Convert(Conversion::Pointer, original) = self.unit.exprs[pointer].kind {
            pointer = original;
        }
        self.pointee(pointer)
    }

    /// The arguments are a pointer and a mode, whose bit 1 asks for a lower bound.
    fn object_size(
        &mut self,
        sizing: Sizing,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let pointer = self.scalar(arguments[0])?;
        let is_least = self.unit.evaluate_integer(arguments[1]).is_some_and(|mode| mode & 2 != 0);
        let (null_is_unknown, is_dynamic) = (self.flag(true), self.flag(sizing == Sizing::Dynamic));
        let operands = [pointer, self.flag(is_least), null_is_unknown, is_dynamic];
        let overloads = [self.types.value(ty), pointer.get_type()];
        Ok(self.result_of("llvm.objectsize", &overloads, &operands))
    }

    fn alloca(&mut self, size: ExprId, ty: TypeId) -> Result<IrValue<'ctx>> {
        let size = self.scalar(size)?.into_int_value();
        let room = built(self.builder.at_end().build_array_alloca(self.types.bytes(1), size, ""));
        set_alignment(room.as_instruction(), self.unit.types.align(TypeId::DOUBLE));
        Ok(self.pointer_as(room, ty))
    }

    fn prefetch(&mut self, arguments: &[ExprId]) -> Result<()> {
        const DATA_CACHE: i128 = 1;
        let mut values = self.scalars(arguments)?;
        values.push(self.int(DATA_CACHE));
        self.intrinsic("llvm.prefetch", &[values[0].get_type()], &values);
        Ok(())
    }

    fn nontemporal_load(&mut self, pointer: ExprId, ty: TypeId) -> Result<IrValue<'ctx>> {
        let address = self.pointee(pointer)?.qualified(self.pointee_type(pointer)?);
        let value = self.load_bits(address, self.types.memory(ty));
        self.mark_nontemporal(value.as_instruction_value());
        Ok(value)
    }

    fn nontemporal_store(&mut self, value: ExprId, pointer: ExprId) -> Result<()> {
        let (ty, value) = (self.type_of(value), self.scalar(value)?);
        let address = self.pointee(pointer)?.qualified(self.pointee_type(pointer)?);
        self.mark_nontemporal(Some(self.store_bits(address, self.as_stored(value, ty))));
        Ok(())
    }

    fn mark_nontemporal(&self, access: Option<InstructionValue<'ctx>>) {
        self.annotate(access, "nontemporal", self.shared.integer_node([1]));
    }

    fn on_argument_list(&mut self, name: &str, list: ExprId) -> Result<()> {
        let list = self.address(list)?.pointer;
        self.intrinsic(name, &[list.get_type().into()], &[list.into()]);
        Ok(())
    }

    /// A list is one pointer.
    fn copy_argument_list(&mut self, to: ExprId, from: ExprId) -> Result<()> {
        let (target, source) = (self.address(to)?, self.address(from)?);
        self.store_bits(target, self.load_bits(source, self.types.memory(self.type_of(from))));
        Ok(())
    }
}
