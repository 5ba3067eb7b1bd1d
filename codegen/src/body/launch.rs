//! What an HSA runtime leaves in memory for a kernel.
//!
//! Code object 4 has the sizes of the launch in the dispatch packet. Later ones have them in the
//! implicit arguments, as a count of whole groups and a remainder.

use amdcc_builtins::CodeObjectVersion::V4;
use amdcc_sema::types::TypeId;
use inkwell::attributes::AttributeLoc;
use inkwell::values::BasicValue;

use super::Body;
use super::memory::Address;
use crate::IrValue;

pub(super) struct Block {
    intrinsic: &'static str,
    size: u64,
    align: u64,
}

pub(super) const DISPATCH_PACKET: Block =
    Block { intrinsic: "llvm.amdgcn.dispatch.ptr", size: 64, align: 4 };
pub(super) const IMPLICIT_ARGUMENTS: Block =
    Block { intrinsic: "llvm.amdgcn.implicitarg.ptr", size: 256, align: 8 };

const MAX_WORK_GROUP_SIZE: u64 = 1024;

/// All but `Dimensions` are arrays with an element for each axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Dimensions,
    GridSize,
    GroupSize,
    Offset,
    Remainder,
    WholeGroups,
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn runtime_block(&self, block: &Block) -> Address<'ctx> {
        let call = self.intrinsic_call(block.intrinsic, &[], &[]);
        for (name, value) in [("align", block.align), ("dereferenceable", block.size)] {
            let attribute = self.shared.context.integer_attribute(name, value);
            call.add_attribute(AttributeLoc::Return, attribute);
        }
        let pointer = call.try_as_basic_value().basic().expect("the intrinsic has a result");
        Address::new(pointer.into_pointer_value(), self.unit.types.align(TypeId::INT))
    }

    /// As wide as it is in memory.
    pub(super) fn launch_field(&self, field: Field, axis: usize) -> IrValue<'ctx> {
        let (block, start, bytes) = self.place_of(field);
        let address = self.offset_by(self.runtime_block(block), start + axis as u64 * bytes);
        let value = self.load_bits(address, self.types.integer(bytes * 8).into());
        for kind in ["invariant.load", "noundef"] {
            self.annotate(value.as_instruction_value(), kind, self.shared.node([]));
        }
        match field {
            Field::GroupSize => self.promise_range(value, 1, MAX_WORK_GROUP_SIZE + 1),
            Field::Remainder => self.promise_range(value, 0, MAX_WORK_GROUP_SIZE + 1),
            _ => {}
        }
        value
    }

    /// Its block, its offset there, and the size of an element.
    fn place_of(&self, field: Field) -> (&'static Block, u64, u64) {
        match (field, self.target.code_object_version()) {
            (Field::Dimensions, V4) => (&DISPATCH_PACKET, 2, 2),
            (Field::GroupSize, V4) => (&DISPATCH_PACKET, 4, 2),
            (Field::GridSize, _) => (&DISPATCH_PACKET, 12, 4),
            (Field::Offset, V4) => (&IMPLICIT_ARGUMENTS, 0, 8),
            (Field::WholeGroups, _) => (&IMPLICIT_ARGUMENTS, 0, 4),
            (Field::GroupSize, _) => (&IMPLICIT_ARGUMENTS, 12, 2),
            (Field::Remainder, _) => (&IMPLICIT_ARGUMENTS, 18, 2),
            (Field::Offset, _) => (&IMPLICIT_ARGUMENTS, 40, 8),
            (Field::Dimensions, _) => (&IMPLICIT_ARGUMENTS, 64, 2),
        }
    }
}
