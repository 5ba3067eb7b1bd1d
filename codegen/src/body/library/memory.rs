//! Vector loads and stores (6.15.7), and the questions about a generic pointer (6.15.10).

use amdcc_builtins::library::{Memory, Packing, Rounding};
use amdcc_llvm::build::GepFlags;
use amdcc_sema::types::Align;
use inkwell::values::InstructionOpcode::{Mul, Or};

use super::Call;
use super::synchronize::{GLOBAL_FENCE, LOCAL_FENCE};
use crate::body::Body;
use crate::body::lanes::shaped_like;
use crate::body::memory::Address;
use crate::body::vectors::lane_count;
use crate::builder::lane_type;
use crate::{IrType, IrValue};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn memory(&self, function: Memory, call: &Call<'ctx>) -> Option<IrValue<'ctx>> {
        let (values, first) = (call.values.as_slice(), call.values[0]);
        let result = || self.types.value(call.result);
        let halves = |shape| shaped_like(shape, self.shared.context.f16_type());
        let load = |ty, packing| self.load_bits(self.vector_at(values, ty, packing), ty);
        let store = |value: IrValue<'ctx>, packing| {
            self.store_bits(self.vector_at(&values[1..], value.get_type(), packing), value);
            None
        };
        let is_local = || self.result_of("llvm.amdgcn.is.shared", &[], &[first]);
        let is_private = || self.result_of("llvm.amdgcn.is.private", &[], &[first]);
        let cast = || self.pointer_as(first.into_pointer_value(), call.result);
        let null = || self.shared.null(self.space_of(call.result)).into();
        Some(match function {
            Memory::Load => load(result(), Packing::Dense),
            Memory::Store => return store(first, Packing::Dense),
            Memory::LoadHalves(packing) => {
                self.round_float(load(halves(result()), packing), result(), Rounding::ByDefault)
            }
            Memory::StoreHalves(packing, rounding) => {
                return store(self.round_float(first, halves(first.get_type()), rounding), packing);
            }
            // It is only a hint.
            Memory::Prefetch => return None,
            Memory::GetFence => {
                self.select(is_local(), self.int(LOCAL_FENCE), self.int(GLOBAL_FENCE))
            }
            Memory::ToGlobal => {
                self.select(self.builder.binary(Or, is_local(), is_private()), null(), cast())
            }
            Memory::ToLocal => self.select(is_local(), cast(), null()),
            Memory::ToPrivate => self.select(is_private(), cast(), null()),
        })
    }

    /// `place` is an offset, counted in vectors, and a pointer.
    fn vector_at(
        &self,
        place: &[IrValue<'ctx>],
        ty: IrType<'ctx>,
        packing: Packing,
    ) -> Address<'ctx> {
        let (element, lanes) = (lane_type(ty), lane_count(ty));
        let (step, aligned_lanes) = match packing {
            Packing::Dense => (lanes, 1),
            Packing::Aligned => (lanes.next_power_of_two(), lanes.next_power_of_two()),
        };
        let index = self.with_constant(Mul, place[0], step.into()).into_int_value();
        let base = place[1].into_pointer_value();
        let align = Align::new(self.types.stride(element) * u64::from(aligned_lanes));
        let align = align.expect("it is a power of two");
        Address::new(self.builder.gep(element, base, &[index], GepFlags::INBOUNDS), align)
    }
}
