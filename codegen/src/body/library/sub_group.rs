//! Queries and votes of a sub-group, which is a wave. A work-group fills its waves in the order of
//! the local linear ids.

use amdcc_builtins::WaveSize;
use amdcc_builtins::library::{Axial, SubGroup};
use amdcc_sema::types::TypeId;
use inkwell::IntPredicate::{self, EQ, NE};
use inkwell::values::InstructionOpcode::{Add, And, LShr, Mul, Sub};

use super::Call;
use crate::IrValue;
use crate::body::Body;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn sub_group(&self, function: SubGroup, call: &Call<'ctx>) -> IrValue<'ctx> {
        let lanes = self.target.wave_size() as i128;
        let whole_waves = |items| self.with_constant(LShr, items, lanes.ilog2().into());
        let waves = |items| whole_waves(self.with_constant(Add, items, lanes - 1));
        let up_to_a_wave = |items| self.least([items, self.int(lanes)], TypeId::UINT);
        match function {
            SubGroup::All => self.vote(EQ, call.values[0]),
            SubGroup::Any => self.vote(NE, call.values[0]),
            SubGroup::GetEnqueuedNumSubGroups => waves(self.volume(Axial::EnqueuedLocalSize)),
            SubGroup::GetMaxSubGroupSize => up_to_a_wave(self.volume(Axial::EnqueuedLocalSize)),
            SubGroup::GetNumSubGroups => waves(self.volume(Axial::LocalSize)),
            SubGroup::GetSubGroupId => {
                // No analysis could tell that the whole wave agrees on it.
                let id = whole_waves(self.local_linear_id());
                self.apply("llvm.amdgcn.readfirstlane", &[id])
            }
            SubGroup::GetSubGroupLocalId => self.lane_id(),
            SubGroup::GetSubGroupSize => {
                let first = self.with_constant(And, self.local_linear_id(), -lanes);
                up_to_a_wave(self.builder.binary(Sub, self.volume(Axial::LocalSize), first))
            }
        }
    }

    /// With `NE`, whether some lane's value is not 0. With `EQ`, whether no lane's is 0.
    fn vote(&self, predicate: IntPredicate, value: IrValue<'ctx>) -> IrValue<'ctx> {
        let mask = self.types.integer(self.target.wave_size() as u64).into();
        let voters = self.result_of(
            "llvm.amdgcn.ballot",
            &[mask],
            &[self.compare_with(predicate, value, 0)],
        );
        self.as_uint(self.compare_with(predicate, voters, 0))
    }

    fn volume(&self, size: Axial) -> IrValue<'ctx> {
        let area = self.builder.binary(Mul, self.along(size, 0), self.along(size, 1));
        self.builder.binary(Mul, area, self.along(size, 2))
    }

    fn lane_id(&self) -> IrValue<'ctx> {
        let count_below = |name, start| self.result_of(name, &[], &[self.int(-1), start]);
        let low = count_below("llvm.amdgcn.mbcnt.lo", self.int(0));
        match self.target.wave_size() {
            WaveSize::Wave32 => low,
            WaveSize::Wave64 => count_below("llvm.amdgcn.mbcnt.hi", low),
        }
    }
}
