//! `__attribute__((transparent_union))`: a parameter of such a type takes any of its members.

use super::Attributes;
use crate::check::{Checker, messages};
use crate::types::{Field, RecordKind, Type, TypeId};

impl Checker<'_> {
    pub(in crate::check) fn make_transparent(&mut self, ty: TypeId, attributes: &Attributes) {
        let Some(span) = attributes.transparent_union else { return };
        let types = self.types();
        let fills = |field: &Field| types.layout(field.ty.id) == types.layout(ty);
        match *types.kind(ty) {
            Type::Record(id)
                if let (RecordKind::Union, all @ [first, ..]) =
                    (types.records[id].kind, types.records[id].fields())
                    && types.is_scalar(first.ty.id)
                    && !types.is_float(first.ty.id)
                    && all.iter().all(fills) =>
            {
                self.unit.types.transparent_unions.push(id)
            }
            _ => _ = self.report(span, messages::NotTransparent),
        }
    }
}
