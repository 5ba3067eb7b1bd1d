//! The steps on floating-point numbers that both a builtin and a library function take.

use amdcc_sema::types::TypeId;
use inkwell::FloatPredicate::UGT;
use inkwell::values::InstructionOpcode::FSub;

use super::Body;
use super::lanes::real;
use super::memory::Address;
use crate::IrValue;
use crate::float_class::FloatClass;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn is_in(&self, x: IrValue<'ctx>, classes: FloatClass) -> IrValue<'ctx> {
        self.apply("llvm.is.fpclass", &[x, self.int(classes.bits().into())])
    }

    pub(super) fn positive_difference(&self, x: IrValue<'ctx>, y: IrValue<'ctx>) -> IrValue<'ctx> {
        let exceeds = self.builder.compare_floats(UGT, x, y);
        self.select(exceeds, self.builder.binary(FSub, x, y), real(x, 0.0))
    }

    pub(super) fn modf(&self, x: IrValue<'ctx>, whole: Address<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let fraction = self.take_whole_part("llvm.trunc", x, whole, ty);
        let fraction = self.select(self.is_in(x, FloatClass::INFINITE), real(x, 0.0), fraction);
        self.apply("llvm.copysign", &[fraction, x])
    }

    /// Stores the whole part of `x` at `place`, and gives the rest.
    pub(super) fn take_whole_part(
        &self,
        rounding: &str,
        x: IrValue<'ctx>,
        place: Address<'ctx>,
        ty: TypeId,
    ) -> IrValue<'ctx> {
        let whole = self.apply(rounding, &[x]);
        self.write(place, ty, whole);
        self.builder.binary(FSub, x, whole)
    }
}
