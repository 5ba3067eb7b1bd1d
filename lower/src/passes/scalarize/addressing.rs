//! Where a slot is in the new arrays, given a pointer into the old variable.

use amdcc_llvm::ir::{Builder, IntegerPredicate::*, Layout, Opcode::*, Type, Value};
use rustc_hash::FxHashMap;

use super::shape::Shape;
use super::storage::{Arrangement, Storage};
use super::uses::Uses;
use crate::analysis::{Alignment, variable_at};

#[derive(Clone, Copy)]
pub(super) struct Address<'m> {
    pub pointer: Value<'m>,
    pub alignment: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Addressing<'a, 'm> {
    /// The old pointers stay, and are right for whatever they point into.
    InPlace,
    ByRow(&'a Rows<'a, 'm>),
}

/// Computes the row of each old pointer, beside the instruction that gives the pointer.
pub(super) struct Rows<'a, 'm> {
    uses: &'a Uses<'m>,
    pub storage: &'a Storage<'m>,
    layout: Layout<'m>,
    index: Type<'m>,
    rows: FxHashMap<Value<'m>, Value<'m>>,
}

impl<'m> Address<'m> {
    /// That many scalars further on.
    pub fn advanced(self, builder: &Builder<'m>, shape: Shape<'m>, scalars: u64) -> Address<'m> {
        let count = shape.scalar.integer(64).constant(scalars.cast_signed());
        let step = Alignment::of(scalars * shape.bytes(1)).bytes();
        Address {
            pointer: element(builder, shape.scalar, self.pointer, count),
            alignment: self.alignment.min(step),
        }
    }
}

impl<'m> Addressing<'_, 'm> {
    /// The new address of the lane that is `distance` slots past an old one.
    pub fn lane(
        &self,
        builder: &Builder<'m>,
        shape: Shape<'m>,
        old: Address<'m>,
        distance: u64,
    ) -> Address<'m> {
        match self {
            Addressing::InPlace => old.advanced(builder, shape, distance),
            Addressing::ByRow(rows) => rows.lane(builder, old, distance),
        }
    }

    /// Whether that many lanes from `pointer` on are neighbours in one array.
    pub fn is_contiguous(&self, pointer: Value<'m>, lanes: u32) -> bool {
        let Addressing::ByRow(rows) = self else { return true };
        rows.storage.arrangement != Arrangement::ByLane
            && !rows.storage.shape.has_padding_in(rows.slot_of(pointer), lanes.into())
    }
}

impl<'a, 'm> Rows<'a, 'm> {
    /// `uses` has no obstacle.
    pub fn new(uses: &'a Uses<'m>, storage: &'a Storage<'m>, layout: Layout<'m>) -> Self {
        let pointer = storage.arrays[0].ty();
        let index = pointer.integer(layout.bits_of(pointer).min(64) as u32);
        let mut rows = Rows { uses, storage, layout, index, rows: FxHashMap::default() };
        rows.compute_rows();
        rows
    }

    pub fn slot_of(&self, pointer: Value<'m>) -> u64 {
        self.offset_of(pointer) / self.storage.shape.bytes(1)
    }

    pub fn lane(&self, builder: &Builder<'m>, old: Address<'m>, distance: u64) -> Address<'m> {
        let Storage { shape, arrangement, .. } = *self.storage;
        let slot = self.slot_of(old.pointer) + distance;
        let (row, lane) = (slot / u64::from(shape.slots), slot % u64::from(shape.slots));
        let (array, scalar) = match arrangement {
            Arrangement::ByLane => (lane as usize, row),
            _ => (0, row * u64::from(self.storage.width()) + lane),
        };
        let alignment = match arrangement {
            Arrangement::SameBytes => {
                old.alignment.min(Alignment::of(distance * shape.bytes(1)).bytes())
            }
            _ => shape.scalar_bytes,
        };
        Address { pointer: self.scalar(builder, old.pointer, array, scalar), alignment }
    }

    /// A scalar of one array, counted from the start of the pointer's row.
    pub fn scalar(
        &self,
        builder: &Builder<'m>,
        pointer: Value<'m>,
        array: usize,
        scalar: u64,
    ) -> Value<'m> {
        let first = self.product(builder, self.row(pointer), self.storage.width().into());
        let index = sum(builder, first, self.number(scalar));
        element(builder, self.storage.shape.scalar, self.storage.arrays[array], index)
    }

    /// Compares offsets in the old variable. One just before it is negative, hence the sign.
    pub fn compare(&self, comparison: Value<'m>) -> Value<'m> {
        let builder = Builder::before(comparison);
        let [left, right] = [0, 1].map(|side| {
            let pointer = comparison.operand(side).expect("a comparison has two sides");
            let start = self.product(&builder, self.row(pointer), self.storage.shape.stride());
            sum(&builder, start, self.number(self.offset_of(pointer)))
        });
        let predicate = match comparison.integer_predicate().expect("it is an `icmp`") {
            LLVMIntULT => LLVMIntSLT,
            LLVMIntULE => LLVMIntSLE,
            LLVMIntUGT => LLVMIntSGT,
            LLVMIntUGE => LLVMIntSGE,
            same => same,
        };
        builder.compare(predicate, left, right)
    }

    /// An undefined pointer may as well have any.
    fn offset_of(&self, pointer: Value<'m>) -> u64 {
        self.uses.offset_of(pointer).unwrap_or(0)
    }

    /// The variable itself is in row 0, and so may an undefined pointer be.
    fn row(&self, pointer: Value<'m>) -> Value<'m> {
        self.rows.get(&pointer).copied().unwrap_or(self.number(0))
    }

    /// A pointer comes after the one that it was reached from. The other inputs of a `phi` or a
    /// `select` may come later, so those are joined at the end.
    fn compute_rows(&mut self) {
        let (poison, alignment) = (self.index.poison(), self.layout.alignment_of(self.index));
        let mut variables = FxHashMap::default();
        let mut twin = |address: Value<'m>| {
            let (old, one) = (variable_at(address), poison.ty().integer(32).constant(1));
            let old = old.expect("it is a pointer variable");
            *variables
                .entry(old)
                .or_insert_with(|| Builder::before(old).alloca(poison.ty(), one, alignment))
        };
        let operand = |of: Value<'m>, index| of.operand(index).expect("the instruction has it");
        for &pointer in &self.uses.pointers {
            let (builder, first) = (Builder::before(pointer), operand(pointer, 0));
            let row = match pointer.opcode() {
                Some(LLVMGetElementPtr) => self.row_after_step(&builder, pointer, first),
                Some(LLVMPHI) => builder.phi(self.index),
                Some(LLVMSelect) => builder.open_select(first, self.index),
                Some(LLVMLoad) => builder.load(self.index, twin(first), alignment),
                _ => self.row(first),
            };
            self.rows.insert(pointer, row);
        }
        for &pointer in &self.uses.pointers {
            for (input, block) in pointer.incoming() {
                self.row(pointer).add_incoming(self.row(input), block);
            }
            if pointer.opcode() == Some(LLVMSelect) {
                (1..3).for_each(|at| {
                    self.row(pointer).set_operand(at, self.row(operand(pointer, at)))
                });
            }
        }
        for &store in &self.uses.pointer_stores {
            Builder::before(store).store(
                self.row(operand(store, 0)),
                twin(operand(store, 1)),
                alignment,
            );
        }
    }

    fn row_after_step(&self, builder: &Builder<'m>, gep: Value<'m>, base: Value<'m>) -> Value<'m> {
        let step = self.layout.offset_of(gep).expect("the walk followed it");
        let (mut row, stride) = (self.row(base), self.storage.shape.stride());
        let mut bytes = self.number(self.offset_of(base).wrapping_add(step.constant));
        for (index, scale) in step.scaled {
            let index = builder.resize(index, self.index, LLVMSExt);
            if scale.is_multiple_of(stride) {
                row = sum(builder, row, self.product(builder, index, scale / stride));
            } else {
                bytes = sum(builder, bytes, self.product(builder, index, scale));
            }
        }
        sum(builder, row, builder.binary(LLVMAShr, bytes, self.number(stride.ilog2().into())))
    }

    fn number(&self, value: u64) -> Value<'m> {
        self.index.constant(value.cast_signed())
    }

    fn product(&self, builder: &Builder<'m>, value: Value<'m>, factor: u64) -> Value<'m> {
        if factor == 1 { value } else { builder.binary(LLVMMul, value, self.number(factor)) }
    }
}

fn sum<'m>(builder: &Builder<'m>, left: Value<'m>, right: Value<'m>) -> Value<'m> {
    match (left.is_zero(), right.is_zero()) {
        (true, _) => right,
        (_, true) => left,
        _ => builder.binary(LLVMAdd, left, right),
    }
}

/// Only for an address that is about to be accessed, which makes it one within bounds.
pub(super) fn element<'m>(
    builder: &Builder<'m>,
    scalar: Type<'m>,
    base: Value<'m>,
    index: Value<'m>,
) -> Value<'m> {
    if index.is_zero() { base } else { builder.gep_in_bounds(scalar, base, index) }
}
