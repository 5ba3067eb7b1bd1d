//! The work-item functions (6.15.1), from what an HSA runtime leaves for a kernel.
//!
//! The formulas have the shapes that LLVM's `amdgpu-lower-kernel-attributes` folds under
//! `reqd_work_group_size` and uniform groups.

use amdcc_builtins::CodeObjectVersion::V4;
use amdcc_builtins::library::{Axial, WorkItem};
use amdcc_sema::types::TypeId;
use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode::{Add, Mul, Sub, UDiv};

use super::Call;
use crate::IrValue;
use crate::body::Body;
use crate::body::launch::Field;
use crate::builder::Extension;

const LOCAL_IDS: [&str; 3] =
    ["llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workitem.id.y", "llvm.amdgcn.workitem.id.z"];
const GROUP_IDS: [&str; 3] =
    ["llvm.amdgcn.workgroup.id.x", "llvm.amdgcn.workgroup.id.y", "llvm.amdgcn.workgroup.id.z"];

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn work_item(&self, function: WorkItem, call: &Call<'ctx>) -> IrValue<'ctx> {
        match function {
            WorkItem::Along(query) => self.along_dimension(query, call.values[0]),
            WorkItem::GetGlobalLinearId => self.linear_id(
                |axis| self.as_size(self.id_in_grid(axis)),
                |axis| self.as_size(self.along(Axial::GlobalSize, axis)),
            ),
            WorkItem::GetLocalLinearId => self.as_size(self.local_linear_id()),
            WorkItem::GetWorkDim => self.as_uint(self.launch_field(Field::Dimensions, 0)),
        }
    }

    fn along_dimension(&self, query: Axial, dimension: IrValue<'ctx>) -> IrValue<'ctx> {
        use Axial::*;
        let is_size = matches!(query, EnqueuedLocalSize | GlobalSize | LocalSize | NumGroups);
        let beyond = self.index(is_size.into()).into();
        match dimension.into_int_value().get_zero_extended_constant() {
            Some(axis @ 0..3) => self.as_size(self.along(query, axis as usize)),
            Some(_) => beyond,
            None => (0..3).fold(beyond, |otherwise, axis| {
                let is_asked = self.compare_with(IntPredicate::EQ, dimension, axis as i128);
                self.select(is_asked, self.as_size(self.along(query, axis)), otherwise)
            }),
        }
    }

    /// 32 bits wide, unless the global offset is part of it.
    pub(super) fn along(&self, query: Axial, axis: usize) -> IrValue<'ctx> {
        let field = |field| self.as_uint(self.launch_field(field, axis));
        let offset = || self.launch_field(Field::Offset, axis);
        let op = |opcode, left, right| self.builder.binary(opcode, left, right);
        let id = |names: [&str; 3]| self.result_of(names[axis], &[], &[]);
        let plus_partial = |whole, remainder| {
            let is_partial = self.compare_with(IntPredicate::NE, remainder, 0);
            op(Add, whole, self.as_uint(is_partial))
        };
        match (query, self.target.code_object_version()) {
            (Axial::LocalId, _) => id(LOCAL_IDS),
            (Axial::GroupId, _) => id(GROUP_IDS),
            (Axial::GlobalId, _) => op(Add, self.as_size(self.id_in_grid(axis)), offset()),
            (Axial::GlobalOffset, _) => offset(),
            (Axial::EnqueuedLocalSize, _) => field(Field::GroupSize),
            (Axial::GlobalSize, V4) => field(Field::GridSize),
            (Axial::GlobalSize, _) => {
                let whole = op(Mul, field(Field::WholeGroups), field(Field::GroupSize));
                op(Add, whole, field(Field::Remainder))
            }
            (Axial::LocalSize, V4) => {
                let size = field(Field::GroupSize);
                let left = op(Sub, field(Field::GridSize), op(Mul, id(GROUP_IDS), size));
                self.least([left, size], TypeId::UINT)
            }
            (Axial::LocalSize, _) => {
                let (group, whole) = (id(GROUP_IDS), field(Field::WholeGroups));
                let is_whole = self.builder.compare_integers(IntPredicate::ULT, group, whole);
                self.select(is_whole, field(Field::GroupSize), field(Field::Remainder))
            }
            (Axial::NumGroups, V4) => {
                let (grid, size) = (field(Field::GridSize), field(Field::GroupSize));
                let whole = op(UDiv, grid, size);
                plus_partial(whole, op(Sub, grid, op(Mul, whole, size)))
            }
            (Axial::NumGroups, _) => {
                plus_partial(field(Field::WholeGroups), field(Field::Remainder))
            }
        }
    }

    /// The global id, less the offset.
    fn id_in_grid(&self, axis: usize) -> IrValue<'ctx> {
        let (group, size) =
            (self.along(Axial::GroupId, axis), self.along(Axial::EnqueuedLocalSize, axis));
        let start = self.builder.binary(Mul, group, size);
        self.builder.binary(Add, start, self.along(Axial::LocalId, axis))
    }

    pub(super) fn local_linear_id(&self) -> IrValue<'ctx> {
        self.linear_id(
            |axis| self.along(Axial::LocalId, axis),
            |axis| self.along(Axial::LocalSize, axis),
        )
    }

    fn linear_id(
        &self,
        id: impl Fn(usize) -> IrValue<'ctx>,
        size: impl Fn(usize) -> IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        [1, 0].into_iter().fold(id(2), |outer, axis| {
            let start = self.builder.binary(Mul, outer, size(axis));
            self.builder.binary(Add, start, id(axis))
        })
    }

    fn as_size(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.resize(value, self.shared.context.i64_type(), Extension::Zero)
    }
}
