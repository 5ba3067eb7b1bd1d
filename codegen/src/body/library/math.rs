//! The math functions (6.15.2) that need no approximation of ours, with the special values of 7.5.1.

use amdcc_builtins::library::{Math, Native};
use amdcc_sema::types::TypeId;
use inkwell::FloatPredicate::{self, OGT, OLT, UNO};
use inkwell::values::FastMathFlags;
use inkwell::values::InstructionOpcode::{BitCast, FDiv, FMul, Or, Sub};

use super::Call;
use crate::IrValue;
use crate::body::Body;
use crate::body::arithmetic::{DIVISION_ERROR, SQRT_ERROR};
use crate::body::lanes::real;
use crate::body::memory::Address;
use crate::float_class::FloatClass;

/// Let the back end use the hardware's approximations as they are.
pub(super) const NATIVE: FastMathFlags = FastMathFlags::ApproxFunc
    .union(FastMathFlags::AllowReciprocal)
    .union(FastMathFlags::AllowContract);

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn math(&self, function: Math, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (values, ty) = (self.spread(call), call.result);
        let (x, y) = (values[0], || values[1]);
        let whole = || Address::new(y().into_pointer_value(), self.unit.types.align(ty));
        let direct = |name| self.apply(name, &values);
        match function {
            Math::Ceil => direct("llvm.ceil"),
            Math::Copysign => direct("llvm.copysign"),
            Math::Fabs => direct("llvm.fabs"),
            Math::Floor => direct("llvm.floor"),
            Math::Fma => direct("llvm.fma"),
            Math::Fmax => direct("llvm.maxnum"),
            Math::Fmin => direct("llvm.minnum"),
            Math::Mad => direct("llvm.fmuladd"),
            Math::Rint => direct("llvm.roundeven"),
            Math::Round => direct("llvm.round"),
            Math::Trunc => direct("llvm.trunc"),
            Math::Sqrt => self.square_root(x, ty),
            Math::HalfDivide => self.quotient(x, y(), ty),
            Math::Ldexp => self.result_of("llvm.ldexp", &[x.get_type(), y().get_type()], &values),
            Math::Fdim => self.positive_difference(x, y()),
            Math::Maxmag => self.by_magnitude(OGT, [x, y()], direct("llvm.maxnum")),
            Math::Minmag => self.by_magnitude(OLT, [x, y()], direct("llvm.minnum")),
            Math::Fract => self.fract(x, whole(), ty),
            Math::Modf => self.modf(x, whole(), ty),
            Math::Nan => {
                let ty = self.types.value(ty);
                let quiet = self.bits_of(real(ty.const_zero(), f64::NAN));
                self.builder.cast(BitCast, self.builder.binary(Or, x, quiet), ty)
            }
        }
    }

    pub(super) fn native(&self, function: Native, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (x, y) = (call.values[0], || call.values[1]);
        let of_x = |name| self.apply(name, &[x]);
        let divide = |left, right| self.builder.binary(FDiv, left, right);
        match function {
            Native::Cos => of_x("llvm.cos"),
            Native::Exp => of_x("llvm.exp"),
            Native::Exp2 => of_x("llvm.exp2"),
            Native::Exp10 => of_x("llvm.exp10"),
            Native::Log => of_x("llvm.log"),
            Native::Log2 => of_x("llvm.log2"),
            Native::Log10 => of_x("llvm.log10"),
            Native::Sin => of_x("llvm.sin"),
            Native::Sqrt => of_x("llvm.sqrt"),
            Native::Divide => divide(x, y()),
            Native::Recip => divide(real(x, 1.0), x),
            Native::Rsqrt => divide(real(x, 1.0), of_x("llvm.sqrt")),
            Native::Tan => divide(of_x("llvm.sin"), of_x("llvm.cos")),
            Native::Powr => {
                self.apply("llvm.exp2", &[self.builder.binary(FMul, of_x("llvm.log2"), y())])
            }
        }
    }

    pub(super) fn square_root(&self, x: IrValue<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let root = self.apply("llvm.sqrt", &[x]);
        self.allow_error(root, ty, SQRT_ERROR);
        root
    }

    pub(super) fn quotient(&self, x: IrValue<'ctx>, y: IrValue<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let quotient = self.builder.binary(FDiv, x, y);
        self.allow_error(quotient, ty, DIVISION_ERROR);
        quotient
    }

    fn by_magnitude(
        &self,
        wins: FloatPredicate,
        [x, y]: [IrValue<'ctx>; 2],
        tie: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let [of_x, of_y] = [x, y].map(|value| self.apply("llvm.fabs", &[value]));
        let otherwise = self.select(self.builder.compare_floats(wins, of_y, of_x), y, tie);
        self.select(self.builder.compare_floats(wins, of_x, of_y), x, otherwise)
    }

    fn fract(&self, x: IrValue<'ctx>, whole: Address<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let fraction = self.take_whole_part("llvm.floor", x, whole, ty);
        let one = self.bits_of(real(x, 1.0));
        let below_one = self.builder.cast(BitCast, self.with_constant(Sub, one, 1), x.get_type());
        let capped = self.apply("llvm.minnum", &[fraction, below_one]);
        let is_nan = self.builder.compare_floats(UNO, x, real(x, 0.0));
        let signed_zero = self.apply("llvm.copysign", &[real(x, 0.0), x]);
        self.select(
            self.is_in(x, FloatClass::INFINITE | FloatClass::ZERO),
            signed_zero,
            self.select(is_nan, x, capped),
        )
    }
}
