//! Rewrites loads, stores and atomics as accesses to single lanes.
//!
//! A lane that is only stored back as it was loaded is not touched, and one that is picked by a
//! variable index is one access. Stores come first, as that leaves many a load with no use.

use amdcc_llvm::ir::{Builder, IntegerPredicate, Layout, Opcode::*, Type, TypeKind, Value};

use super::addressing::{Address, Addressing, element};
use super::lanes::{self, Source};
use super::shape::Shape;

/// What holds of an access holds of each part.
const KEPT_METADATA: [&str; 6] =
    ["tbaa", "alias.scope", "noalias", "nontemporal", "invariant.load", "mmra"];

/// The rewriting of one access.
struct Access<'a, 'm> {
    old: Value<'m>,
    address: Address<'m>,
    addressing: Addressing<'a, 'm>,
    shape: Shape<'m>,
    layout: Layout<'m>,
    builder: Builder<'m>,
}

pub(super) fn rewrite<'m>(
    accesses: &[Value<'m>],
    addressing: Addressing<'_, 'm>,
    shape: Shape<'m>,
    layout: Layout<'m>,
) {
    let access = |old: Value<'m>| {
        let (pointer, alignment) = old.accessed_pointer().expect("it is an access");
        let (address, builder) = (Address { pointer, alignment }, Builder::before(old));
        Access { old, address, addressing, shape, layout, builder }
    };
    let (atomics, plain): (Vec<Value>, Vec<Value>) =
        accesses.iter().partition(|it| it.ordering().is_some());
    let (loads, stores): (Vec<_>, Vec<_>) =
        plain.into_iter().partition(|it| it.opcode() == Some(LLVMLoad));
    atomics.into_iter().for_each(|atomic| access(atomic).redirect());
    stores.iter().for_each(|&store| access(store).rewrite_store());
    // A row may be a value that is loaded here, so nothing is replaced while rows are in use.
    let replacements: Vec<_> = loads.iter().flat_map(|&load| access(load).replace_load()).collect();
    for (old, new) in replacements {
        old.replace_uses_with(new);
        if old.opcode() != Some(LLVMLoad) {
            old.erase();
        }
    }
    // Until now the old stores have shown which loads are out of date.
    stores.into_iter().chain(loads).for_each(Value::erase);
}

pub(super) fn accessed_type(access: Value) -> Type {
    access.accessed_value().expect("it is an access").ty()
}

/// The type and the number of the lane-sized parts that a scalar or a vector is accessed as.
pub(super) fn carrier<'m>(
    ty: Type<'m>,
    shape: Shape<'m>,
    layout: Layout<'m>,
) -> Option<(Type<'m>, u32)> {
    let (bits, lane_bits) = (layout.bits_of(ty), shape.bytes(1) * 8);
    let count = u32::try_from(bits / lane_bits).ok().filter(|_| bits.is_multiple_of(lane_bits))?;
    match ty.kind() {
        TypeKind::Vector(lane, lanes) if lanes == count => Some((lane, count)),
        _ if count == 1 => Some((ty, 1)),
        TypeKind::Pointer(_) => None,
        TypeKind::Vector(lane, _) if lane.address_space().is_some() => None,
        _ => Some((ty.integer(lane_bits as u32), count)),
    }
}

impl<'m> Access<'_, 'm> {
    fn redirect(&self) {
        let Address { pointer, alignment } = self.lane(&self.builder, 0);
        self.old.set_address(usize::from(self.old.opcode() == Some(LLVMStore)), pointer);
        self.old.set_access_alignment(alignment);
    }

    fn rewrite_store(&self) {
        let value = self.old.operand(0).expect("a store has a value");
        match (value.operand(0), value.operand(1), self.variable_index(value)) {
            (Some(rest), Some(scalar), Some(index))
                if value.opcode() == Some(LLVMInsertElement)
                    && lanes::is_overwritten_by(rest, self.old) =>
            {
                self.store_scalar(scalar, self.indexed_lane(&self.builder, index));
            }
            _ => self.store(value, 0),
        }
        self.old.set_operand(0, value.ty().poison());
        erase_unused_shuffles(value);
    }

    fn store(&self, value: Value<'m>, distance: u64) {
        let builder = &self.builder;
        if let Some(members) = self.members(value.ty()) {
            for ((start, _), index) in members.into_iter().zip(0..) {
                self.store(builder.member(value, index), distance + start);
            }
            return;
        }
        let (part, count) = self.carrier(value.ty());
        if part == value.ty() {
            return self.store_scalar(value, self.lane(builder, distance));
        }
        let parts = builder.cast(LLVMBitCast, value, part.vector(count));
        let changed = |index: u32| {
            let slot = distance + u64::from(index);
            match lanes::source_of(parts, index) {
                Source::Scalar(scalar) => Some((slot, scalar)),
                Source::Lane(vector, lane) => {
                    let is_kept =
                        slot == u64::from(lane) && lanes::is_overwritten_by(vector, self.old);
                    (!is_kept).then(|| (slot, builder.member(vector, lane)))
                }
            }
        };
        // Collected first, since a new store would look like a change to the other lanes.
        for (slot, scalar) in Vec::from_iter((0..count).filter_map(changed)) {
            self.store_scalar(scalar, self.lane(builder, slot));
        }
    }

    /// The load and the extractions from it, each with its new value.
    fn replace_load(&self) -> Vec<(Value<'m>, Value<'m>)> {
        let ty = self.old.ty();
        let extractions: Vec<_> = self.old.users().collect();
        if self.old.is_volatile() || !extractions.iter().all(|&user| self.reads_one_lane(user)) {
            return vec![(self.old, self.load(ty, 0))];
        }
        let replacement = |extraction: Value<'m>| match lanes::constant_index_of(extraction) {
            Some(lane) => self.load(extraction.ty(), lane.into()),
            None => {
                let (builder, index) = (Builder::before(extraction), lanes::index_of(extraction));
                let address = self.indexed_lane(&builder, index.expect("it is an extraction"));
                self.load_scalar(&builder, extraction.ty(), address)
            }
        };
        extractions.into_iter().rev().map(|it| (it, replacement(it))).collect()
    }

    fn reads_one_lane(&self, user: Value<'m>) -> bool {
        user.opcode() == Some(LLVMExtractElement)
            && self.carrier(self.old.ty()).0 == user.ty()
            && (lanes::constant_index_of(user).is_some()
                || (self.variable_index(user).is_some() && lanes::is_current_at(self.old, user)))
    }

    fn load(&self, ty: Type<'m>, distance: u64) -> Value<'m> {
        let builder = &self.builder;
        if let Some(members) = self.members(ty) {
            let members = members.into_iter().map(|(start, ty)| self.load(ty, distance + start));
            return builder.assemble(ty, members);
        }
        let (part, count) = self.carrier(ty);
        let load = |index| self.load_scalar(builder, part, self.lane(builder, distance + index));
        if part == ty {
            return load(0);
        }
        builder.cast(
            LLVMBitCast,
            builder.assemble(part.vector(count), (0..count.into()).map(load)),
            ty,
        )
    }

    /// The index of an insertion or an extraction, if it varies and can be added to an address.
    fn variable_index(&self, instruction: Value<'m>) -> Option<Value<'m>> {
        let index = lanes::index_of(instruction).filter(|index| !index.is_constant())?;
        let vector = instruction.operand(0)?;
        let (_, count) = carrier(vector.ty(), self.shape, self.layout)?;
        (vector.ty().lanes() == Some(count)
            && self.addressing.is_contiguous(self.address.pointer, count))
        .then_some(index)
    }

    /// An index past the last lane, or a poison one, gave only a poison value. It must not become a
    /// stray access.
    fn indexed_lane(&self, builder: &Builder<'m>, index: Value<'m>) -> Address<'m> {
        let (int, (_, count)) = (index.ty().integer(32), self.carrier(accessed_type(self.old)));
        let index = builder.freeze(builder.resize(index, int, LLVMZExt));
        let last = int.constant((count - 1).into());
        let index =
            builder.select(builder.compare(IntegerPredicate::LLVMIntULT, index, last), index, last);
        let first = self.lane(builder, 0);
        Address {
            pointer: element(builder, self.shape.scalar, first.pointer, index),
            alignment: first.alignment.min(self.shape.scalar_bytes),
        }
    }

    fn lane(&self, builder: &Builder<'m>, distance: u64) -> Address<'m> {
        self.addressing.lane(builder, self.shape, self.address, distance)
    }

    /// Those of an array or a struct, each with its first slot.
    fn members(&self, ty: Type<'m>) -> Option<Vec<(u64, Type<'m>)>> {
        let members = self.layout.members(ty).into_iter();
        matches!(ty.kind(), TypeKind::Array(..) | TypeKind::Struct(_))
            .then(|| members.map(|(start, ty)| (start / self.shape.bytes(1), ty)).collect())
    }

    fn carrier(&self, ty: Type<'m>) -> (Type<'m>, u32) {
        carrier(ty, self.shape, self.layout).expect("the access covers whole lanes")
    }

    fn load_scalar(&self, builder: &Builder<'m>, ty: Type<'m>, from: Address<'m>) -> Value<'m> {
        self.with_properties(builder.load(ty, from.pointer, from.alignment))
    }

    fn store_scalar(&self, value: Value<'m>, to: Address<'m>) {
        self.with_properties(self.builder.store(value, to.pointer, to.alignment));
    }

    fn with_properties(&self, new: Value<'m>) -> Value<'m> {
        new.set_volatile(self.old.is_volatile());
        KEPT_METADATA.iter().for_each(|kind| new.copy_metadata(self.old, kind));
        new
    }
}

/// What only served to put lanes into the vector that was stored.
fn erase_unused_shuffles(mut vector: Value) {
    while matches!(vector.opcode(), Some(LLVMInsertElement | LLVMShuffleVector))
        && vector.is_instruction()
        && !vector.is_used()
        && let Some(first) = vector.operand(0)
    {
        vector.erase();
        vector = first;
    }
}
