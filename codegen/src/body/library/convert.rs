//! The explicit conversions (6.4.3).
//!
//! The hardware rounds to the nearest. For a directed mode, that result is converted back to see
//! which side of the operand it is on, and moved by one ulp if it is the wrong side.

use amdcc_builtins::library::{Convert, Rounding};
use amdcc_sema::types::TypeId;
use inkwell::FloatPredicate::{OGE, OGT, OLT, UNO};
use inkwell::IntPredicate::{SGT, SLT, UGT, ULT};
use inkwell::values::InstructionOpcode::{
    Add, BitCast, FPExt, FPToSI, FPToUI, FPTrunc, Or, SIToFP, UIToFP,
};

use super::Call;
use crate::body::Body;
use crate::body::lanes::{real, shaped_like};
use crate::builder::{Extension, splat_constant};
use crate::{IrType, IrValue};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn conversion(&self, function: Convert, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (value, from, to) = (call.values[0], call.types[0], call.result);
        let (Convert::Plain(rounding) | Convert::Saturating(rounding)) = function;
        let ty = self.types.value(to);
        match (self.is_floating(from), self.is_floating(to), function) {
            (false, false, Convert::Plain(_)) => self.convert_number(value, from, to),
            (false, false, Convert::Saturating(_)) => self.saturate(value, from, to),
            (true, false, Convert::Plain(_)) => {
                self.convert_number(self.make_whole(value, rounding), from, to)
            }
            (true, false, Convert::Saturating(_)) => {
                self.saturate_float(self.make_whole(value, rounding), to)
            }
            (false, true, _) => self.round_integer(value, from, ty, rounding),
            (true, true, _) => self.round_float(value, ty, rounding),
        }
    }

    /// The nearest `to`. `value` has the signedness of `from`, and any width.
    pub(super) fn saturate(
        &self,
        mut value: IrValue<'ctx>,
        from: TypeId,
        to: TypeId,
    ) -> IrValue<'ctx> {
        let (own, ty) = (value.get_type(), self.types.value(to));
        let (has, wanted) = (self.magnitude_bits(own, from), self.magnitude_bits(ty, to));
        let lowest = self.by_sign(to, (wanted < has).then_some(-1 << wanted), Some(0));
        if let (Extension::Sign, Some(lowest)) = (self.extension(from), lowest) {
            value = self.greatest([value, splat_constant(own, lowest)], from);
        }
        if wanted < has {
            value = self.least([value, splat_constant(own, (1 << wanted) - 1)], from);
        }
        self.builder.resize(value, ty, self.extension(from))
    }

    fn magnitude_bits(&self, integer: IrType<'ctx>, sign_of: TypeId) -> u64 {
        self.lane_bits(integer) - self.by_sign(sign_of, 1, 0)
    }

    /// Truncates. NaN gives 0.
    fn saturate_float(&self, value: IrValue<'ctx>, to: TypeId) -> IrValue<'ctx> {
        let (own, ty) = (value.get_type(), self.types.value(to));
        if self.lane_bits(ty) >= self.lane_bits(own) {
            let name = self.by_sign(to, "llvm.fptosi.sat", "llvm.fptoui.sat");
            return self.result_of(name, &[ty, own], &[value]);
        }
        // Both bounds are exact, so clamping will do, and that is one instruction.
        let end = (1u64 << self.magnitude_bits(ty, to)) as f64;
        let [zero, lowest, highest] =
            [0.0, self.by_sign(to, -end, 0.0), end - 1.0].map(|bound| real(value, bound));
        let raised = self.apply("llvm.maximumnum", &[value, lowest]);
        let mut clamped = self.apply("llvm.minimumnum", &[raised, highest]);
        if self.extension(to) == Extension::Sign {
            clamped = self.select(self.builder.compare_floats(UNO, value, zero), zero, clamped);
        }
        self.builder.cast(self.by_sign(to, FPToSI, FPToUI), clamped, ty)
    }

    /// Leaves rounding toward zero to the conversion that follows.
    fn make_whole(&self, value: IrValue<'ctx>, rounding: Rounding) -> IrValue<'ctx> {
        match rounding {
            Rounding::ByDefault | Rounding::TowardZero => value,
            Rounding::ToNearestEven => self.apply("llvm.roundeven", &[value]),
            Rounding::Upward => self.apply("llvm.ceil", &[value]),
            Rounding::Downward => self.apply("llvm.floor", &[value]),
        }
    }

    fn round_integer(
        &self,
        value: IrValue<'ctx>,
        from: TypeId,
        to: IrType<'ctx>,
        rounding: Rounding,
    ) -> IrValue<'ctx> {
        let to_nearest = |ty| self.builder.cast(self.by_sign(from, SIToFP, UIToFP), value, ty);
        if is_nearest(rounding) || self.lane_bits(value.get_type()) < self.lane_bits(to) {
            return to_nearest(to);
        }
        if self.lane_bits(to) == 16 {
            // What `float` does not hold exactly is far beyond the range of `half`.
            let single = to_nearest(shaped_like(to, self.shared.context.f32_type()));
            return self.round_float(single, to, rounding);
        }
        let nearest = to_nearest(to);
        let back = self.saturate_float(nearest, from);
        let compare = |signed, unsigned| {
            self.builder.compare_integers(self.by_sign(from, signed, unsigned), back, value)
        };
        // The largest integer rounds up to a power of two, which saturates back to it.
        let limit = (1u128 << self.magnitude_bits(value.get_type(), from)) as f64;
        let is_beyond = self.builder.compare_floats(OGE, nearest, real(nearest, limit));
        let is_above = self.builder.binary(Or, compare(SGT, UGT), is_beyond);
        self.redirect(nearest, [is_above, compare(SLT, ULT)], rounding)
    }

    pub(super) fn round_float(
        &self,
        value: IrValue<'ctx>,
        to: IrType<'ctx>,
        rounding: Rounding,
    ) -> IrValue<'ctx> {
        if self.lane_bits(to) >= self.lane_bits(value.get_type()) {
            return self.builder.cast(FPExt, value, to);
        }
        let nearest = self.builder.cast(FPTrunc, value, to);
        if is_nearest(rounding) {
            return nearest;
        }
        let back = self.builder.cast(FPExt, nearest, value.get_type());
        let sides = [OGT, OLT].map(|side| self.builder.compare_floats(side, back, value));
        self.redirect(nearest, sides, rounding)
    }

    /// Adding 1 to the bits of a number gives the next in magnitude, from zero to infinity.
    fn redirect(
        &self,
        nearest: IrValue<'ctx>,
        [is_above, is_below]: [IrValue<'ctx>; 2],
        rounding: Rounding,
    ) -> IrValue<'ctx> {
        let bits = self.bits_of(nearest);
        let grow = |condition| self.builder.resize(condition, bits.get_type(), Extension::Zero);
        let shrink = |condition| self.builder.resize(condition, bits.get_type(), Extension::Sign);
        let (if_negative, if_positive) = match rounding {
            Rounding::Upward => (shrink(is_below), grow(is_below)),
            Rounding::Downward => (grow(is_above), shrink(is_above)),
            Rounding::TowardZero => (shrink(is_below), shrink(is_above)),
            Rounding::ByDefault | Rounding::ToNearestEven => return nearest,
        };
        let step = self.select(self.has_top_bit(bits), if_negative, if_positive);
        self.builder.cast(BitCast, self.builder.binary(Add, bits, step), nearest.get_type())
    }
}

/// For a floating-point result.
fn is_nearest(rounding: Rounding) -> bool {
    matches!(rounding, Rounding::ByDefault | Rounding::ToNearestEven)
}
