//! Pointer arithmetic, and what a pointer expression tells of the object that it points to.

use amdcc_llvm::build::GepFlags;
use amdcc_sema::tree::{Conversion, Direction, ExprId, ExprKind};
use amdcc_sema::types::{AddressSpace, Length, QualType, TypeId};
use inkwell::values::{InstructionOpcode, IntValue, PointerValue};

use super::Body;
use super::memory::Address;
use crate::builder::{Extension, built};
use crate::{IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    /// `*pointer`. An array and `&object` keep their own alignment and address space.
    pub(super) fn pointee(&mut self, pointer: ExprId) -> Result<Address<'ctx>> {
        match self.unit.exprs[pointer].kind {
            ExprKind::Convert(Conversion::Decay, array) => {
                let array = self.address(array)?;
                Ok(Address { alias: array.alias.element(), ..array })
            }
            ExprKind::AddressOf(object) => self.address(object),
            _ => {
                let align = self.unit.types.align(self.pointee_type(pointer)?.id);
                Ok(Address::new(self.scalar(pointer)?.into_pointer_value(), align))
            }
        }
    }

    pub(super) fn element(&mut self, pointer: ExprId, index: ExprId) -> Result<Address<'ctx>> {
        let element = self.pointee_type(pointer)?.id;
        let base = self.pointee(pointer)?;
        let (count, flags) = self.step_count(index, Direction::Up)?;
        let moved = match self.decayed_array(pointer) {
            // Indexing the array's own type keeps its length in sight of later passes.
            Some(array) => self.builder.gep(
                self.types.memory(array),
                base.pointer,
                &[self.index(0), count],
                flags,
            ),
            None => self.advance(base.pointer, element, count, flags)?,
        };
        let step = match self.unit.types.layout(element) {
            Some(layout) => {
                layout.size.wrapping_mul(count.get_zero_extended_constant().unwrap_or(1))
            }
            None => self.types.size(self.unit.types.innermost(element)).max(1),
        };
        Ok(Address {
            pointer: moved,
            align: base.align.at_offset(step),
            alias: base.alias.element(),
            ..base
        })
    }

    /// The type of the array of fixed length that decayed to `pointer`.
    fn decayed_array(&self, pointer: ExprId) -> Option<TypeId> {
        let ExprKind::Convert(Conversion::Decay, array) = self.unit.exprs[pointer].kind else {
            return None;
        };
        let (types, ty) = (&self.unit.types, self.type_of(array));
        (matches!(types.array(ty)?, (_, Length::Fixed(_))) && !types.is_variable_array(ty))
            .then_some(ty)
    }

    pub(super) fn pointer_offset(
        &mut self,
        pointer: ExprId,
        direction: Direction,
        index: ExprId,
    ) -> Result<IrValue<'ctx>> {
        let base = self.scalar(pointer)?.into_pointer_value();
        let (count, flags) = self.step_count(index, direction)?;
        // GNU C's `(char *)0 + n` makes a pointer from a number.
        let flags = if base.is_null() { GepFlags::empty() } else { flags };
        Ok(self.advance(base, self.pointee_type(pointer)?.id, count, flags)?.into())
    }

    fn step_count(
        &mut self,
        index: ExprId,
        direction: Direction,
    ) -> Result<(IntValue<'ctx>, GepFlags)> {
        let extension = self.extension(self.type_of(index));
        let index = self.scalar(index)?;
        let count =
            self.builder.resize(index, self.shared.context.i64_type(), extension).into_int_value();
        Ok(match (direction, extension) {
            (Direction::Up, Extension::Zero) => (count, GepFlags::INBOUNDS | GepFlags::NUW),
            (Direction::Up, Extension::Sign) => (count, GepFlags::INBOUNDS),
            (Direction::Down, _) => {
                (built(self.builder.at_end().build_int_neg(count, "")), GepFlags::INBOUNDS)
            }
        })
    }

    fn advance(
        &mut self,
        base: PointerValue<'ctx>,
        element: TypeId,
        count: IntValue<'ctx>,
        flags: GepFlags,
    ) -> Result<PointerValue<'ctx>> {
        if !self.unit.types.is_variable_array(element) {
            return Ok(self.builder.gep(self.types.memory(element), base, &[count], flags));
        }
        let (extent, fixed) = self.run_time_extent(element)?;
        let count = built(self.builder.at_end().build_int_nsw_mul(count, extent, ""));
        Ok(self.builder.gep(self.types.memory(fixed), base, &[count], flags))
    }

    pub(super) fn pointer_difference(
        &mut self,
        left: ExprId,
        right: ExprId,
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let element = self.pointee_type(left)?;
        let (left, right) = (self.scalar(left)?, self.scalar(right)?);
        // Only the offset of a fat pointer counts, which is its low word.
        let width = if element.space == AddressSpace::FAT_POINTER { 32 } else { 64 };
        let bits = |pointer| {
            self.builder.cast(InstructionOpcode::PtrToInt, pointer, self.types.integer(width))
        };
        let bytes = self.builder.binary(InstructionOpcode::Sub, bits(left), bits(right));
        let bytes =
            self.builder.resize(bytes, self.types.integer(64), Extension::Sign).into_int_value();
        let size = self.run_time_size(element.id)?;
        let count = match size.get_zero_extended_constant() {
            Some(0 | 1) => bytes,
            _ => built(self.builder.at_end().build_int_exact_signed_div(bytes, size, "")),
        };
        Ok(self.builder.resize(count.into(), self.types.value(ty), Extension::Sign))
    }

    /// `pointer` as a value of the pointer type `ty`.
    pub(super) fn pointer_as(&self, pointer: PointerValue<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        self.builder.cast(InstructionOpcode::AddrSpaceCast, pointer.into(), self.types.value(ty))
    }

    pub(super) fn pointee_type(&self, pointer: ExprId) -> Result<QualType> {
        let pointee =
            self.unit.types.pointee(self.unit.types.without_atomic(self.type_of(pointer)));
        pointee.ok_or_else(|| unexpected(self.unit.exprs[pointer].span, "a pointer"))
    }

    pub(super) fn space_of(&self, pointer: TypeId) -> AddressSpace {
        self.unit.types.pointee(pointer).map_or(AddressSpace::Generic, |pointee| pointee.space)
    }
}
