//! The relational functions (6.15.6) and shuffles (6.15.13).

use amdcc_builtins::library::{Relational, Selection};
use inkwell::FloatPredicate::{OEQ, OGE, OGT, OLE, OLT, ONE, ORD, UNE, UNO};
use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode::{self, And, BitCast, Or, Xor};

use super::Call;
use crate::IrValue;
use crate::body::Body;
use crate::body::vectors::lane_count;
use crate::builder::Extension;
use crate::float_class::FloatClass;

impl<'ctx> Body<'_, 'ctx> {
    /// True is 1 for a scalar, and -1 in a vector.
    pub(super) fn relational(&self, function: Relational, call: &Call<'ctx>) -> IrValue<'ctx> {
        let x = call.values[0];
        let compare = |predicate| self.builder.compare_floats(predicate, x, call.values[1]);
        let holds = match function {
            Relational::Isequal => compare(OEQ),
            Relational::Isgreater => compare(OGT),
            Relational::Isgreaterequal => compare(OGE),
            Relational::Isless => compare(OLT),
            Relational::Islessequal => compare(OLE),
            Relational::Islessgreater => compare(ONE),
            Relational::Isnotequal => compare(UNE),
            Relational::Isordered => compare(ORD),
            Relational::Isunordered => compare(UNO),
            Relational::Isfinite => self.is_in(x, !FloatClass::NOT_FINITE),
            Relational::Isinf => self.is_in(x, FloatClass::INFINITE),
            Relational::Isnan => self.is_in(x, FloatClass::NAN),
            Relational::Isnormal => self.is_in(x, FloatClass::NORMAL),
            Relational::Signbit => self.has_top_bit(x),
        };
        let extension = if x.is_vector_value() { Extension::Sign } else { Extension::Zero };
        self.builder.resize(holds, self.types.value(call.result), extension)
    }

    pub(super) fn selection(&self, function: Selection, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (x, y, z) = (call.values[0], || call.values[1], || call.values[2]);
        let op = |opcode, left, right| self.builder.binary(opcode, left, right);
        match function {
            Selection::All => self.combine_top_bits(And, x),
            Selection::Any => self.combine_top_bits(Or, x),
            Selection::Bitselect => {
                let [clear, set, mask] = [x, y(), z()].map(|value| self.bits_of(value));
                let bits = op(Xor, clear, op(And, op(Xor, clear, set), mask));
                self.builder.cast(BitCast, bits, x.get_type())
            }
            Selection::Select if x.is_vector_value() => self.select(self.has_top_bit(z()), y(), x),
            Selection::Select => self.select(self.compare_with(IntPredicate::NE, z(), 0), y(), x),
            Selection::Shuffle => self.gather(x, y()),
            Selection::Shuffle2 => {
                let lanes = 0..2 * lane_count(x.get_type());
                self.gather(self.builder.shuffle(x, y(), lanes.map(Some)), z())
            }
        }
    }

    fn combine_top_bits(&self, opcode: InstructionOpcode, x: IrValue<'ctx>) -> IrValue<'ctx> {
        let lanes = self.split(x);
        let all =
            lanes[1..].iter().fold(lanes[0], |all, &lane| self.builder.binary(opcode, all, lane));
        self.as_uint(self.has_top_bit(all))
    }

    /// Only the bits of an index that can name a lane count.
    fn gather(&self, from: IrValue<'ctx>, indices: IrValue<'ctx>) -> IrValue<'ctx> {
        let last = lane_count(from.get_type()) - 1;
        let indices = self.split(self.with_constant(And, indices, last.into()));
        let pick = |index| self.builder.extract_lane(from, self.as_uint(index).into_int_value());
        self.join(&Vec::from_iter(indices.into_iter().map(pick)))
    }
}
