//! A type or an initializer, seen as rows of scalars.

use amdcc_llvm::ir::{Constant, Layout, Type, TypeKind, Value};

use crate::messages::Unfit;

/// An initializer that is not all zeros is spelled out, at 8 bytes of memory for each scalar.
const MOST_INITIALIZED_SCALARS: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape<'m> {
    pub scalar: Type<'m>,
    pub scalar_bytes: u32,
    pub lanes: u32,
    /// The lanes and the padding of one row, which together are a power of two.
    pub slots: u32,
    pub rows: u64,
}

impl<'m> Shape<'m> {
    pub fn of(ty: Type<'m>, layout: Layout<'m>) -> Result<Shape<'m>, Unfit> {
        let vector = only_vector(ty).ok_or(Unfit::Mixed)?;
        let TypeKind::Vector(scalar, lanes) = vector.kind() else { return Err(Unfit::Mixed) };
        let (scalar_bytes, stride) = (layout.size_of(scalar), layout.size_of(vector));
        if layout.bits_of(scalar) != scalar_bytes * 8 || !stride.is_power_of_two() {
            return Err(Unfit::LanesShareBytes);
        }
        let (slots, rows) = ((stride / scalar_bytes) as u32, layout.size_of(ty) / stride);
        Ok(Shape { scalar, scalar_bytes: scalar_bytes as u32, lanes, slots, rows })
    }

    pub fn bytes(self, scalars: u32) -> u64 {
        u64::from(scalars) * u64::from(self.scalar_bytes)
    }

    pub fn stride(self) -> u64 {
        self.bytes(self.slots)
    }

    /// How many scalars take exactly that many bytes.
    pub fn scalars_in(self, bytes: u64) -> Option<u64> {
        bytes.is_multiple_of(self.scalar_bytes.into()).then(|| bytes / u64::from(self.scalar_bytes))
    }

    pub fn is_padded(self) -> bool {
        self.lanes < self.slots
    }

    /// Slots are counted from the start of a row, and on into the next ones.
    pub fn is_padding(self, slot: u64) -> bool {
        slot % u64::from(self.slots) >= self.lanes.into()
    }

    pub fn lanes_before(self, slot: u64) -> u64 {
        let (slots, lanes) = (u64::from(self.slots), u64::from(self.lanes));
        slot / slots * lanes + lanes.min(slot % slots)
    }

    pub fn has_padding_in(self, first: u64, count: u64) -> bool {
        self.lanes_before(first + count) - self.lanes_before(first) < count
    }

    pub fn is_vector_of_lanes(self, ty: Type<'m>) -> bool {
        matches!(ty.kind(), TypeKind::Vector(lane, _) if lane == self.scalar)
    }

    pub fn check_initializer(self, initializer: Value<'m>) -> Result<(), Unfit> {
        if is_uniform(initializer) {
            Ok(())
        } else if self.rows * u64::from(self.slots) > MOST_INITIALIZED_SCALARS {
            Err(Unfit::HugeInitializer)
        } else {
            self.slots_of(initializer).map(drop).ok_or(Unfit::ComputedInitializer)
        }
    }

    /// Every slot of a constant. The back end fills padding with zeros.
    pub fn slots_of(self, constant: Value<'m>) -> Option<Vec<Value<'m>>> {
        let (mut slots, mut pending) = (Vec::new(), vec![constant]);
        while let Some(constant) = pending.pop() {
            let members = constant.members()?;
            if self.is_vector_of_lanes(constant.ty()) {
                slots.extend(members);
                slots.resize(slots.len().next_multiple_of(self.slots as usize), self.scalar.zero());
            } else {
                pending.extend(members.into_iter().rev());
            }
        }
        Some(slots)
    }
}

/// Whether a constant is all zeros or all undefined.
pub(super) fn is_uniform(constant: Value) -> bool {
    !constant.is_compound_constant()
        && matches!(constant.as_constant(), Some(Constant::Zero | Constant::Undefined))
}

/// For a vector or an array of them, the type with an array of slots in place of each.
pub(super) fn with_arrays<'m>(ty: Type<'m>, layout: Layout<'m>) -> Option<Type<'m>> {
    match ty.kind() {
        TypeKind::Vector(..) => {
            Shape::of(ty, layout).ok().map(|it| it.scalar.array(it.slots.into()))
        }
        TypeKind::Array(element, count) => Some(with_arrays(element, layout)?.array(count)),
        _ => None,
    }
}

/// The vector type that fills `ty`. Clang gives an array that ends in zeros the type of a struct.
fn only_vector(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Vector(..) => Some(ty),
        TypeKind::Array(element, _) => only_vector(element),
        TypeKind::Struct(fields) => {
            let mut vectors = fields.into_iter().map(only_vector);
            let first = vectors.next()??;
            vectors.all(|other| other == Some(first)).then_some(first)
        }
        _ => None,
    }
}
