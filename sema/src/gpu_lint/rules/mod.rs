//! The warnings, each a short test of the terms that reach an instruction.

mod access;
mod blame;
mod descriptor;
mod float;
mod items;
mod lds;
mod uniformity;
mod width;

use amdcc_builtins::{BufferOperation, Role};

use super::term::{TermId, Traits};
use super::trace::{Event, Operation, Tracer};

pub(super) fn judge(tracer: &mut Tracer, event: Event) {
    match event {
        Event::Operation(operation) => tracer.check_operation(operation),
        Event::Arithmetic(op, a, b) => tracer.check_arithmetic(op, a, b),
        Event::ImplicitConversion { from, to } => tracer.check_implicit_conversion(from, to),
        Event::Access(place, address) => tracer.check_access(place, address),
        Event::Stored(value) => tracer.check_stored(value),
        Event::PointedAccess((argument, pointer)) => tracer.check_pointed_access(argument, pointer),
        Event::VectorAccess { pointer, index, ty } => {
            tracer.check_vector_access(pointer, index, ty)
        }
        Event::Collective(arguments) => drop(tracer.check_group_copy(arguments)),
        Event::Barrier(barrier) => tracer.check_barrier(barrier),
        Event::Repeat { outer_barriers, partings } => {
            tracer.check_repeated_barriers(outer_barriers, partings)
        }
    }
}

impl Tracer<'_> {
    fn check_operation(&mut self, operation: &Operation) {
        if !self.is_judged() {
            return;
        }
        match operation.buffer {
            Some(BufferOperation::Make) => drop(self.check_descriptor(operation)),
            Some(_) => drop(self.check_buffer_access(operation)),
            None => {}
        }
        self.check_data(operation);
        for &operand in &operation.operands {
            let is_uniform = self.check_uniform(operand, operation);
            match operand.role {
                Some(Role::Offset | Role::ScalarOffset) => self.check_offset(operand),
                Some(Role::Resource) => self.check_set(operand),
                Some(Role::Aux) => self.check_cache_policy(operand),
                Some(Role::WaitCounts) => self.check_wait_counts(operand),
                Some(Role::BitCount) => self.check_bit_count(operand),
                Some(Role::Lane) => self.check_lane(operand, 1),
                Some(Role::LaneAddress) => self.check_lane(operand, 4),
                Some(Role::Data | Role::LaneMask) => self.check_width(operand),
                Some(Role::Destination) if is_uniform => self.check_block(operand, operation),
                _ => None,
            };
        }
    }

    fn check_implicit_conversion(&mut self, from: TermId, to: TermId) {
        match self.unit.types.is_float(self.terms[to].ty) {
            true => self.check_float_result(from, self.terms[to].expr),
            false => self.check_mask(from, to),
        };
    }

    /// Code behind a test of such a constant may well be for another processor or memory.
    fn is_judged(&self) -> bool {
        let mut paths = self.frames.iter().map(|frame| frame.callers_path).chain([self.path]);
        self.is_live() && !paths.any(|path| self.terms[path].traits.contains(Traits::FOLDED_LATER))
    }
}
