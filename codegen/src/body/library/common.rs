//! The common functions (6.15.4), by the specification's formulas.

use std::f64::consts::PI;

use amdcc_builtins::library::Common;
use inkwell::FloatPredicate::{OLT, ONE, UNO};
use inkwell::values::InstructionOpcode::{FMul, FSub};

use super::Call;
use crate::IrValue;
use crate::body::Body;
use crate::body::lanes::real;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn common(&self, function: Common, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (values, ty) = (self.spread(call), call.result);
        let (x, y, z) = (values[0], || values[1], || values[2]);
        let number = |value| real(x, value);
        let op = |opcode, left, right| self.builder.binary(opcode, left, right);
        let clamp = |value, low, high| self.least([self.greatest([value, low], ty), high], ty);
        match function {
            Common::Clamp => clamp(x, y(), z()),
            Common::Max => self.greatest([x, y()], ty),
            Common::Min => self.least([x, y()], ty),
            Common::Degrees => op(FMul, x, number(180.0 / PI)),
            Common::Radians => op(FMul, x, number(PI / 180.0)),
            Common::Mix => self.apply("llvm.fmuladd", &[op(FSub, y(), x), z(), x]),
            Common::Step => {
                self.select(self.builder.compare_floats(OLT, y(), x), number(0.0), number(1.0))
            }
            Common::Smoothstep => {
                let part = self.quotient(op(FSub, z(), x), op(FSub, y(), x), ty);
                let t = clamp(part, number(0.0), number(1.0));
                op(
                    FMul,
                    op(FMul, t, t),
                    self.apply("llvm.fmuladd", &[t, number(-2.0), number(3.0)]),
                )
            }
            Common::Sign => {
                let against_zero =
                    |predicate| self.builder.compare_floats(predicate, x, number(0.0));
                let unit = self.apply("llvm.copysign", &[number(1.0), x]);
                self.select(against_zero(UNO), number(0.0), self.select(against_zero(ONE), unit, x))
            }
        }
    }
}
