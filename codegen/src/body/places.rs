//! Expressions that designate objects, and the one load and one store that reach them all.

use amdcc_llvm::build::GepFlags;
use amdcc_sema::tree::{Category, ExprId, ExprKind, FieldIndex, Storage as Duration};
use amdcc_sema::types::{Align, Type, TypeId};
use inkwell::values::IntValue;

use super::bit_fields::BitRange;
use super::memory::Address;
use super::{Body, Operand};
use crate::types::Storage;
use crate::{Result, unexpected};

#[derive(Clone, Debug)]
pub(super) enum Place<'ctx> {
    Whole(Address<'ctx>),
    Bits(Address<'ctx>, BitRange),
    /// Part of the vector of this type at this address.
    Lanes(Address<'ctx>, TypeId, Selection<'ctx>),
}

#[derive(Clone, Debug)]
pub(super) enum Selection<'ctx> {
    Named(Box<[u16]>),
    Indexed(IntValue<'ctx>),
}

impl<'ctx> Body<'_, 'ctx> {
    /// An aggregate value has a place too, for as long as the full expression lasts.
    pub(super) fn place(&mut self, id: ExprId) -> Result<Place<'ctx>> {
        self.at(self.unit.exprs[id].span, |this| this.find_place(id))
    }

    pub(super) fn address(&mut self, id: ExprId) -> Result<Address<'ctx>> {
        match self.place(id)? {
            Place::Whole(address) => Ok(address),
            _ => Err(unexpected(self.unit.exprs[id].span, "an object with an address")),
        }
    }

    fn find_place(&mut self, id: ExprId) -> Result<Place<'ctx>> {
        let expr = &self.unit.exprs[id];
        let address = match expr.kind {
            ExprKind::Member(record, field) => {
                let address = self.address(record)?.qualified(expr.ty);
                return self.field(address, self.type_of(record), field);
            }
            _ if expr.category == Category::Value => self.aggregate(id)?,
            ExprKind::Variable(variable) => self.variable(variable)?,
            ExprKind::Function(function) => {
                Address::new(self.shared.function_address(function)?, Align::BYTE)
            }
            ExprKind::String(string) => Address::new(
                self.shared.string(string)?.as_pointer_value(),
                self.unit.types.align(expr.ty.id),
            ),
            ExprKind::CompoundLiteral(variable) => {
                if !matches!(self.unit.variables[variable].storage, Duration::Static(_)) {
                    self.initialize_local(variable)?;
                }
                self.variable(variable)?
            }
            ExprKind::Dereference(pointer) => self.pointee(pointer)?,
            ExprKind::Element { pointer, index } => self.element(pointer, index)?,
            ExprKind::Swizzle(vector, ref lanes) => return self.swizzle_place(vector, lanes),
            ExprKind::Lane { vector, index } => return self.lane_place(vector, index),
            _ => return Err(unexpected(expr.span, "a place")),
        };
        Ok(Place::Whole(address.qualified(expr.ty)))
    }

    pub(super) fn field(
        &self,
        address: Address<'ctx>,
        ty: TypeId,
        FieldIndex(index): FieldIndex,
    ) -> Result<Place<'ctx>> {
        let types = &self.unit.types;
        let Type::Record(id) = *types.kind(ty) else {
            return Err(unexpected(self.span, "a struct or a union"));
        };
        let (field, lowered) = (&types.records[id].fields()[index as usize], self.types.record(id));
        let alias = address.alias.field(self.unit, ty, field.offset);
        let address = Address { alias, ..address }.qualified(field.ty);
        Ok(match lowered.fields[index as usize] {
            Storage::Element(element) => {
                let int = self.shared.context.i32_type();
                let indices = [int.const_zero(), int.const_int(element.into(), false)];
                let flags = GepFlags::INBOUNDS | GepFlags::NUW;
                let pointer = self.builder.gep(lowered.ty.into(), address.pointer, &indices, flags);
                Place::Whole(Address {
                    pointer,
                    align: address.align.at_offset(field.offset),
                    ..address
                })
            }
            Storage::Unit { offset, size } => {
                Place::Bits(self.offset_by(address, offset), BitRange::of(field, offset, size))
            }
            Storage::Overlaid => Place::Whole(self.offset_by(address, field.offset)),
        })
    }

    /// `ty` is the type of the place.
    pub(super) fn load(&mut self, place: &Place<'ctx>, ty: TypeId) -> Result<Operand<'ctx>> {
        Ok(match *place {
            Place::Whole(address) if self.is_atomic(ty) => self.load_atomic(address, ty),
            Place::Whole(address) if self.types.is_aggregate(ty) => Operand::Aggregate(address),
            Place::Whole(_) if self.unit.types.is_void(ty) => Operand::Void,
            Place::Whole(address) => Operand::Scalar(self.read(address, ty)),
            Place::Bits(address, range) => Operand::Scalar(self.load_bit_field(address, range, ty)),
            Place::Lanes(address, vector, ref selection) => {
                let vector = self.load_bits(address, self.types.memory(vector));
                Operand::Scalar(self.select_from(vector, selection))
            }
        })
    }

    /// Gives what the place then holds.
    pub(super) fn store(
        &mut self,
        place: &Place<'ctx>,
        ty: TypeId,
        value: Operand<'ctx>,
    ) -> Result<Operand<'ctx>> {
        match (place, value) {
            (&Place::Whole(address), _) if self.is_atomic(ty) => {
                self.store_atomic(address, ty, value)?;
            }
            (&Place::Whole(address), Operand::Scalar(value)) => self.write(address, ty, value),
            (&Place::Whole(address), Operand::Aggregate(source)) => {
                self.copy(address, source, ty);
                return Ok(Operand::Aggregate(address));
            }
            (&Place::Bits(address, range), Operand::Scalar(value)) => {
                return Ok(Operand::Scalar(self.store_bit_field(address, range, ty, value)));
            }
            (&Place::Lanes(address, vector, ref selection), Operand::Scalar(value)) => {
                let old = self.load_bits(address, self.types.memory(vector));
                self.store_bits(address, self.replace_in(old, selection, value));
            }
            _ => return Err(unexpected(self.span, "a value to store")),
        }
        Ok(value)
    }
}
