//! How large a type is when written out in full.
//!
//! A few typedefs can name a type with more parts than any walk over it could visit.

use super::{Field, Type, TypeId, Types};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// An array's element counts once.
    pub parts: u32,
    pub depth: u32,
}

impl Extent {
    pub const LIMIT: Extent = Extent { parts: 1_000_000, depth: 10_000 };
    pub const LEAF: Extent = Extent { parts: 1, depth: 0 };

    pub fn is_within_limit(self) -> bool {
        self.parts <= Extent::LIMIT.parts && self.depth <= Extent::LIMIT.depth
    }

    fn around(inner: impl IntoIterator<Item = Extent>) -> Extent {
        inner.into_iter().fold(Extent::LEAF, |whole, inner| Extent {
            parts: whole.parts.saturating_add(inner.parts),
            depth: whole.depth.max(inner.depth + 1),
        })
    }
}

impl Types {
    pub(crate) fn extent(&self, ty: TypeId) -> Extent {
        match *self.kind(ty) {
            Type::Record(id) => self.records[id].body.as_ref().map_or(Extent::LEAF, |it| it.extent),
            _ => self.entries[ty.index()].extent,
        }
    }

    pub(crate) fn extent_of_fields(&self, fields: &[Field]) -> Extent {
        Extent::around(fields.iter().map(|field| self.extent(field.ty.id)))
    }

    /// A pointer or a signature only names a record, so its members do not count there.
    pub(super) fn extent_of_new(&self, ty: &Type) -> Extent {
        let named = |ty: TypeId| self.entries[ty.index()].extent;
        match *ty {
            Type::Array(inner, _) | Type::Atomic(inner) => Extent::around([self.extent(inner)]),
            Type::Pointer(pointee) => Extent::around([named(pointee.id)]),
            Type::Function(ref signature) => {
                let parameters = signature.parameters.iter().copied();
                Extent::around(parameters.chain([signature.result]).map(named))
            }
            Type::Typedef(id) => named(self.typedefs[id].ty.id),
            _ => Extent::LEAF,
        }
    }
}
