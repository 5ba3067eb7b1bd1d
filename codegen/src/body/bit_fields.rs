//! Bit-fields, as shifts and masks of the integer that holds them.

use amdcc_sema::types::{Field, TypeId};
use inkwell::values::InstructionOpcode::{AShr, And, LShr, Or, Shl, Xor};

use super::Body;
use super::memory::Address;
use crate::builder::{Extension, splat_constant};
use crate::{IrType, IrValue};

#[derive(Clone, Copy, Debug)]
pub(super) struct BitRange {
    /// The width of the integer that is loaded and stored.
    unit: u64,
    start: u64,
    width: u64,
}

impl BitRange {
    /// `field` within the `size` bytes at `offset` of its record.
    pub fn of(field: &Field, offset: u64, size: u64) -> BitRange {
        let (shift, width) = field.bits.map_or((0, 0), |bits| (bits.shift, bits.width));
        let start = (field.offset - offset) * 8 + u64::from(shift);
        BitRange { unit: size * 8, start, width: width.into() }
    }
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn load_bit_field(
        &self,
        address: Address<'ctx>,
        range: BitRange,
        ty: TypeId,
    ) -> IrValue<'ctx> {
        let unit = self.load_bits(address, self.types.integer(range.unit).into());
        self.extract_bits(unit, range, ty)
    }

    /// Gives the value as the field holds it.
    pub(super) fn store_bit_field(
        &self,
        address: Address<'ctx>,
        range: BitRange,
        ty: TypeId,
        value: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let unit = IrType::from(self.types.integer(range.unit));
        let given = self.builder.resize(value, unit, Extension::Zero);
        let mut new = given;
        if range.width < range.unit {
            let (low_bits, start) =
                (self.low_bits(range), splat_constant(unit, range.start.into()));
            let field_bits = self.builder.binary(Shl, low_bits, start);
            let other_bits =
                self.builder.binary(Xor, field_bits, unit.into_int_type().const_all_ones().into());
            let others = self.builder.binary(And, self.load_bits(address, unit), other_bits);
            let placed = self.builder.binary(Shl, self.builder.binary(And, given, low_bits), start);
            new = self.builder.binary(Or, others, placed);
        }
        self.store_bits(address, new);
        self.extract_bits(given, BitRange { start: 0, ..range }, ty)
    }

    fn extract_bits(&self, unit: IrValue<'ctx>, range: BitRange, ty: TypeId) -> IrValue<'ctx> {
        let shift = |opcode, value, bits: u64| match bits {
            0 => value,
            _ => self.builder.binary(opcode, value, splat_constant(unit.get_type(), bits.into())),
        };
        let extension = self.extension(ty);
        let field = match extension {
            Extension::Sign => {
                let topmost = shift(Shl, unit, range.unit - range.start - range.width);
                shift(AShr, topmost, range.unit - range.width)
            }
            Extension::Zero => {
                self.builder.binary(And, shift(LShr, unit, range.start), self.low_bits(range))
            }
        };
        self.builder.resize(field, self.types.value(ty), extension)
    }

    fn low_bits(&self, range: BitRange) -> IrValue<'ctx> {
        let ones = self.types.integer(range.width).const_all_ones();
        self.builder.resize(ones.into(), self.types.integer(range.unit), Extension::Zero)
    }
}
