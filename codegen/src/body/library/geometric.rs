//! The geometric functions (6.15.5) that need not guard against overflow.

use amdcc_builtins::library::Geometric;
use inkwell::FloatPredicate::OEQ;
use inkwell::values::InstructionOpcode::{FMul, FSub};

use super::Call;
use crate::IrValue;
use crate::body::Body;
use crate::body::lanes::real;
use crate::body::vectors::lane_count;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn geometric(&self, function: Geometric, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (p, q, ty) = (call.values[0], || call.values[1], call.result);
        let length = |vector| self.square_root(self.dot(vector, vector), ty);
        match function {
            Geometric::Cross => self.cross(p, q()),
            Geometric::Dot => self.dot(p, q()),
            Geometric::FastDistance => length(self.builder.binary(FSub, p, q())),
            Geometric::FastLength => length(p),
            Geometric::FastNormalize => {
                let square = self.dot(p, p);
                let is_zero = self.builder.compare_floats(OEQ, square, real(square, 0.0));
                let scale = self.quotient(real(square, 1.0), self.square_root(square, ty), ty);
                let scale = self.select(is_zero, real(square, 1.0), scale);
                self.builder.binary(
                    FMul,
                    p,
                    self.join(&vec![scale; lane_count(p.get_type()) as usize]),
                )
            }
        }
    }

    fn dot(&self, p: IrValue<'ctx>, q: IrValue<'ctx>) -> IrValue<'ctx> {
        let (p, q) = (self.split(p), self.split(q));
        let first = self.builder.binary(FMul, p[0], q[0]);
        (1..p.len()).fold(first, |sum, lane| self.apply("llvm.fmuladd", &[p[lane], q[lane], sum]))
    }

    /// A fourth lane is 0.
    fn cross(&self, p: IrValue<'ctx>, q: IrValue<'ctx>) -> IrValue<'ctx> {
        let (p, q) = (self.split(p), self.split(q));
        let mut lanes = Vec::from([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
            let product = self.builder.binary(FMul, self.builder.float_negate(p[j]), q[i]);
            self.apply("llvm.fmuladd", &[p[i], q[j], product])
        }));
        lanes.resize(p.len(), real(p[0], 0.0));
        self.join(&lanes)
    }
}
