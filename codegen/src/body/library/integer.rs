//! The integer functions (6.15.3).

use amdcc_builtins::library::Integer;
use amdcc_sema::types::TypeId;
use inkwell::values::InstructionOpcode::{AShr, Add, And, LShr, Mul, Or, Shl, Sub, Xor};

use super::Call;
use crate::IrValue;
use crate::body::Body;
use crate::body::lanes::shaped_like;
use crate::builder::Extension;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn integer(&self, function: Integer, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (values, ty) = (call.values.as_slice(), call.types[0]);
        let (x, y) = (values[0], || values[1]);
        let bits = self.lane_bits(x.get_type());
        let op = |opcode, left, right| self.builder.binary(opcode, left, right);
        let shift_right = |value, by| self.with_constant(self.by_sign(ty, AShr, LShr), value, by);
        // The flag would make the result for one operand poison.
        let total = |name| self.apply(name, &[x, self.flag(false)]);
        let doubled = shaped_like(x.get_type(), self.types.integer(bits * 2));
        let widen = |value| self.builder.resize(value, doubled, self.extension(ty));
        let product = || op(Mul, widen(x), widen(y()));
        let high_product = || {
            let high = self.with_constant(LShr, product(), bits.into());
            self.builder.resize(high, x.get_type(), Extension::Zero)
        };
        // With operands that are known to fit, the back end picks the 24-bit multiplication.
        let low_24 = |value| shift_right(self.with_constant(Shl, value, 8), 8);
        match function {
            Integer::Abs if self.extension(ty) == Extension::Zero => x,
            Integer::Abs => total("llvm.abs"),
            Integer::AbsDiff => self.difference([x, y()], ty),
            Integer::AddSat => {
                self.apply(self.by_sign(ty, "llvm.sadd.sat", "llvm.uadd.sat"), values)
            }
            Integer::SubSat => {
                self.apply(self.by_sign(ty, "llvm.ssub.sat", "llvm.usub.sat"), values)
            }
            Integer::Clz => total("llvm.ctlz"),
            Integer::Ctz => total("llvm.cttz"),
            Integer::Popcount => self.apply("llvm.ctpop", values),
            Integer::Rotate => self.apply("llvm.fshl", &[x, x, y()]),
            Integer::Hadd => op(Add, op(And, x, y()), shift_right(op(Xor, x, y()), 1)),
            Integer::Rhadd => op(Sub, op(Or, x, y()), shift_right(op(Xor, x, y()), 1)),
            Integer::Mul24 => op(Mul, low_24(x), low_24(y())),
            Integer::Mad24 => op(Add, op(Mul, low_24(x), low_24(y())), values[2]),
            Integer::MulHi => high_product(),
            Integer::MadHi => op(Add, high_product(), values[2]),
            Integer::MadSat => self.saturate(op(Add, product(), widen(values[2])), ty, ty),
            Integer::Upsample => {
                let low = self.builder.resize(y(), doubled, Extension::Zero);
                op(Or, self.with_constant(Shl, widen(x), bits.into()), low)
            }
        }
    }

    /// The absolute difference, which is right as an unsigned number.
    pub(super) fn difference(&self, pair: [IrValue<'ctx>; 2], ty: TypeId) -> IrValue<'ctx> {
        self.builder.binary(Sub, self.greatest(pair, ty), self.least(pair, ty))
    }
}
