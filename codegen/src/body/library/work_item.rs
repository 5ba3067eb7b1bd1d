//! The work-item functions (6.15.1), from what an HSA runtime leaves for a kernel.
//!
//! Code object 4 has the sizes in the dispatch packet. Later ones have them in the implicit
//! arguments, as a count of whole groups and a remainder. The formulas have the shapes that LLVM's
//! `amdgpu-lower-kernel-attributes` folds under `reqd_work_group_size` and uniform groups.

use amdcc_builtins::CodeObjectVersion::V4;
use amdcc_builtins::library::{Axial, WorkItem};
use amdcc_sema::types::TypeId;
use inkwell::IntPredicate;
use inkwell::values::BasicValue;
use inkwell::values::InstructionOpcode::{Add, Mul, Sub, UDiv};

use super::Call;
use crate::body::Body;
use crate::body::amdgpu_builtins::{
    Block, DISPATCH_PACKET, IMPLICIT_ARGUMENTS, MAX_WORK_GROUP_SIZE,
};
use crate::builder::Extension;
use crate::{IrValue, Result};

const AXES: [&str; 3] = ["x", "y", "z"];

/// All but `Dimensions` are arrays with an element for each axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Dimensions,
    GridSize,
    GroupSize,
    Offset,
    Remainder,
    WholeGroups,
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn work_item(&self, function: WorkItem, call: &Call<'ctx>) -> Result<IrValue<'ctx>> {
        match function {
            WorkItem::Along(query) => self.along_dimension(query, call.values[0]),
            WorkItem::GetGlobalLinearId => self.linear_id(
                |axis| Ok(self.as_size(self.id_in_grid(axis)?)),
                |axis| Ok(self.as_size(self.along(Axial::GlobalSize, axis)?)),
            ),
            WorkItem::GetLocalLinearId => Ok(self.as_size(self.local_linear_id()?)),
            WorkItem::GetWorkDim => self.launch_field(Field::Dimensions, 0),
        }
    }

    fn along_dimension(&self, query: Axial, dimension: IrValue<'ctx>) -> Result<IrValue<'ctx>> {
        use Axial::*;
        let is_size = matches!(query, EnqueuedLocalSize | GlobalSize | LocalSize | NumGroups);
        let beyond = self.index(is_size.into()).into();
        match dimension.into_int_value().get_zero_extended_constant() {
            Some(axis @ 0..3) => Ok(self.as_size(self.along(query, axis as usize)?)),
            Some(_) => Ok(beyond),
            None => (0..AXES.len()).try_fold(beyond, |otherwise, axis| {
                let is_asked = self.compare_with(IntPredicate::EQ, dimension, axis as i128);
                Ok(self.select(is_asked, self.as_size(self.along(query, axis)?), otherwise))
            }),
        }
    }

    /// 32 bits wide, unless the global offset is part of it.
    pub(super) fn along(&self, query: Axial, axis: usize) -> Result<IrValue<'ctx>> {
        let field = |field| self.launch_field(field, axis);
        let op = |opcode, left, right| self.builder.binary(opcode, left, right);
        let id = |of| self.result_of(&format!("llvm.amdgcn.{of}.id.{}", AXES[axis]), &[], &[]);
        let plus_partial = |whole, remainder| {
            let is_partial = self.compare_with(IntPredicate::NE, remainder, 0);
            op(Add, whole, self.as_uint(is_partial))
        };
        Ok(match (query, self.target.code_object_version()) {
            (Axial::LocalId, _) => id("workitem"),
            (Axial::GroupId, _) => id("workgroup"),
            (Axial::GlobalId, _) => {
                op(Add, self.as_size(self.id_in_grid(axis)?), field(Field::Offset)?)
            }
            (Axial::GlobalOffset, _) => field(Field::Offset)?,
            (Axial::EnqueuedLocalSize, _) => field(Field::GroupSize)?,
            (Axial::GlobalSize, V4) => field(Field::GridSize)?,
            (Axial::GlobalSize, _) => {
                let whole = op(Mul, field(Field::WholeGroups)?, field(Field::GroupSize)?);
                op(Add, whole, field(Field::Remainder)?)
            }
            (Axial::LocalSize, V4) => {
                let size = field(Field::GroupSize)?;
                let left = op(Sub, field(Field::GridSize)?, op(Mul, id("workgroup"), size));
                self.least([left, size], TypeId::UINT)
            }
            (Axial::LocalSize, _) => {
                let (group, whole) = (id("workgroup"), field(Field::WholeGroups)?);
                let is_whole = self.builder.compare_integers(IntPredicate::ULT, group, whole);
                self.select(is_whole, field(Field::GroupSize)?, field(Field::Remainder)?)
            }
            (Axial::NumGroups, V4) => {
                let (grid, size) = (field(Field::GridSize)?, field(Field::GroupSize)?);
                let whole = op(UDiv, grid, size);
                plus_partial(whole, op(Sub, grid, op(Mul, whole, size)))
            }
            (Axial::NumGroups, _) => {
                plus_partial(field(Field::WholeGroups)?, field(Field::Remainder)?)
            }
        })
    }

    /// The global id, less the offset.
    fn id_in_grid(&self, axis: usize) -> Result<IrValue<'ctx>> {
        let (group, size) =
            (self.along(Axial::GroupId, axis)?, self.along(Axial::EnqueuedLocalSize, axis)?);
        let start = self.builder.binary(Mul, group, size);
        Ok(self.builder.binary(Add, start, self.along(Axial::LocalId, axis)?))
    }

    pub(super) fn local_linear_id(&self) -> Result<IrValue<'ctx>> {
        self.linear_id(
            |axis| self.along(Axial::LocalId, axis),
            |axis| self.along(Axial::LocalSize, axis),
        )
    }

    fn linear_id(
        &self,
        id: impl Fn(usize) -> Result<IrValue<'ctx>>,
        size: impl Fn(usize) -> Result<IrValue<'ctx>>,
    ) -> Result<IrValue<'ctx>> {
        [1, 0].into_iter().try_fold(id(2)?, |outer, axis| {
            let start = self.builder.binary(Mul, outer, size(axis)?);
            Ok(self.builder.binary(Add, start, id(axis)?))
        })
    }

    /// At least 32 bits wide.
    fn launch_field(&self, field: Field, axis: usize) -> Result<IrValue<'ctx>> {
        let (block, start, bytes) = self.place_of(field);
        let address = self.offset_by(self.runtime_block(block)?, start + axis as u64 * bytes);
        let ty = self.types.integer(bytes * 8);
        let value = self.load_bits(address, ty.into());
        let load = value.as_instruction_value();
        for kind in ["invariant.load", "noundef"] {
            self.annotate(load, kind, self.shared.node([]));
        }
        if let Field::GroupSize | Field::Remainder = field {
            let bounds = [(field == Field::GroupSize).into(), MAX_WORK_GROUP_SIZE + 1];
            let bounds = bounds.map(|bound| ty.const_int(bound, false).into());
            self.annotate(load, "range", self.shared.node(bounds));
        }
        Ok(if bytes < 4 { self.as_uint(value) } else { value })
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

    pub(super) fn as_uint(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.resize(value, self.shared.context.i32_type(), Extension::Zero)
    }

    fn as_size(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.resize(value, self.shared.context.i64_type(), Extension::Zero)
    }
}
