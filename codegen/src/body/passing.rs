//! Moves values into and out of the forms that the calling convention gives them.

use amdcc_llvm::build::GepFlags;
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::{Align, TypeId};
use inkwell::attributes::AttributeLoc;
use inkwell::types::StructType;

use super::memory::Address;
use super::{Body, Operand};
use crate::abi::{Argument, Pass};
use crate::tbaa::Alias;
use crate::{IrType, IrValue, Result, unexpected};

/// The size and alignment of the slots that hold variable arguments.
const VARIADIC_SLOT: u64 = 4;

impl<'ctx> Body<'_, 'ctx> {
    /// Evaluates an argument, and adds the LLVM values that carry it to `values`.
    pub(super) fn send(
        &mut self,
        argument: Argument<'ctx>,
        expr: ExprId,
        values: &mut Vec<IrValue<'ctx>>,
    ) -> Result<()> {
        match argument.pass {
            Pass::Ignore => self.discard(expr)?,
            Pass::Direct => values.push(self.scalar(expr)?),
            Pass::Coerce(ty) => values.push(self.coerced(expr, ty)?),
            Pass::Flatten(ty) => {
                let source = self.aggregate(expr)?;
                let source = self.with_room_for(ty.into(), source, self.type_of(expr));
                values.extend(
                    self.elements(source, ty).map(|(address, ty)| self.load_bits(address, ty)),
                );
            }
            Pass::Indirect(_) => {
                let copy = self.temporary(argument.ty);
                self.initialize(copy, argument.ty, expr)?;
                values.push(copy.pointer.into());
            }
        }
        Ok(())
    }

    /// Stores a parameter, whose LLVM values start `incoming`, at `home`.
    pub(super) fn receive(
        &mut self,
        argument: Argument<'ctx>,
        incoming: &[IrValue<'ctx>],
        home: Address<'ctx>,
    ) -> Result<()> {
        let Argument { ty, pass, .. } = argument;
        match (pass, incoming) {
            (Pass::Ignore, _) => {}
            (Pass::Direct, &[value, ..]) => self.write(home, ty, value),
            (Pass::Coerce(_), &[value, ..]) => self.store_coerced(home, ty, value),
            (Pass::Flatten(elements), _) => {
                for ((address, _), &value) in self.elements(home, elements).zip(incoming) {
                    self.store_bits(address, value);
                }
            }
            (Pass::Indirect(_), &[IrValue::PointerValue(pointer), ..]) => {
                self.copy(home, Address::new(pointer, self.unit.types.align(ty)), ty);
            }
            _ => return Err(unexpected(self.span, "a value for each parameter")),
        }
        Ok(())
    }

    /// `align_value`. Inlining drops the attribute, and keeps the assumption.
    pub(super) fn promise_alignment(
        &self,
        argument: Argument<'ctx>,
        value: IrValue<'ctx>,
        align: Align,
    ) {
        let (place, bytes) = (AttributeLoc::Param(argument.position), align.bytes().into());
        let attribute = self.shared.context.integer_attribute("align", bytes);
        let implied = self.function.get_enum_attribute(place, attribute.get_enum_kind_id());
        if implied.is_none_or(|implied| implied.get_enum_value() < bytes) {
            self.function.add_attribute(place, attribute);
        }
        self.assume_alignment(&[value.into(), self.index(bytes).into()]);
    }

    /// Evaluates what the function returns, and gives the operand of its `ret`.
    pub(super) fn prepare_result(&mut self, expr: ExprId) -> Result<Option<IrValue<'ctx>>> {
        let Argument { ty, pass, .. } = self.result;
        match (pass, self.function.get_first_param()) {
            (Pass::Direct, _) => self.scalar(expr).map(Some),
            (Pass::Coerce(coerced), _) => self.coerced(expr, coerced).map(Some),
            (Pass::Indirect(_), Some(IrValue::PointerValue(pointer))) => self
                .initialize(Address::new(pointer, self.unit.types.align(ty)), ty, expr)
                .map(|()| None),
            _ => self.discard(expr).map(|()| None),
        }
    }

    fn coerced(&mut self, expr: ExprId, ty: IrType<'ctx>) -> Result<IrValue<'ctx>> {
        let source = self.aggregate(expr)?;
        let stored = self.stored_type(ty);
        let source = self.with_room_for(stored, source, self.type_of(expr));
        Ok(self.as_value(self.load_bits(source, stored), ty))
    }

    /// The `ty` at `source`, copied if a load of `wide` would read past its end.
    fn with_room_for(
        &mut self,
        wide: IrType<'ctx>,
        source: Address<'ctx>,
        ty: TypeId,
    ) -> Address<'ctx> {
        let Some(roomy) = self.wider_slot(wide, ty) else { return source };
        self.copy(roomy, source, ty);
        roomy
    }

    pub(super) fn store_coerced(
        &mut self,
        target: Address<'ctx>,
        ty: TypeId,
        value: IrValue<'ctx>,
    ) {
        let value = self.as_stored(value, ty);
        if let Some(roomy) = self.wider_slot(value.get_type(), ty) {
            self.store_bits(roomy, value);
            self.transfer("llvm.memcpy", target, roomy, self.index(self.types.size(ty)));
        } else if let IrType::StructType(elements) = value.get_type() {
            for (index, (address, _)) in (0..).zip(self.elements(target, elements)) {
                self.store_bits(address, self.builder.extract_field(value, index));
            }
        } else {
            self.store_bits(target, value);
        }
    }

    /// A slot for a `wide`, if that is larger than a `ty`.
    fn wider_slot(&mut self, wide: IrType<'ctx>, ty: TypeId) -> Option<Address<'ctx>> {
        let size = self.types.stride(wide);
        let align = Align::new(size).filter(|_| size > self.types.size(ty))?;
        Some(Address::new(self.builder.slot(wide, align), align))
    }

    fn elements(
        &self,
        address: Address<'ctx>,
        ty: StructType<'ctx>,
    ) -> impl Iterator<Item = (Address<'ctx>, IrType<'ctx>)> {
        (0..).zip(ty.get_field_types_iter()).map(move |(index, element)| {
            let offset = self.types.data.offset_of_element(&ty, index).unwrap_or(0);
            (self.offset_by(address, offset), element)
        })
    }

    /// `va_arg`. The list is a pointer to the next slot.
    pub(super) fn next_variable_argument(
        &mut self,
        list: ExprId,
        ty: TypeId,
    ) -> Result<Operand<'ctx>> {
        let cursor = self.address(list)?;
        let slot =
            self.load_bits(cursor, self.types.memory(self.type_of(list))).into_pointer_value();
        let size = self.index(self.types.size(ty).next_multiple_of(VARIADIC_SLOT));
        let next = self.builder.gep(self.types.bytes(1), slot, &[size], GepFlags::INBOUNDS);
        self.store_bits(cursor, next.into());
        let slot = Address::new(slot, self.unit.types.align(ty).at_offset(VARIADIC_SLOT));
        let slot = Address { alias: Alias::Any, ..slot };
        Ok(match self.types.is_aggregate(ty) {
            true => Operand::Aggregate(slot),
            false => Operand::Scalar(self.read(slot, ty)),
        })
    }
}
