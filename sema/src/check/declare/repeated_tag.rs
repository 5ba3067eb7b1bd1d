//! In C23, definitions with the same tag and the same members are one type (C23 6.2.7, 6.7.3.4).

use amdcc_syntax::CStandard;
use amdcc_syntax::ast::{self, Name};

use crate::check::scope::{Binding, Entry, Tag};
use crate::check::{Checked, Checker};
use crate::types::{Field, RecordId, Type, TypeId};

impl Checker<'_> {
    /// The complete struct or union in scope that `specifier` may define once more.
    pub(super) fn repeated_record(
        &self,
        specifier: &ast::RecordSpecifier,
    ) -> Option<(Name, RecordId)> {
        let tag = specifier.tag.filter(|_| {
            specifier.members.is_some() && self.dialect.language.is_c_from(CStandard::C23)
        })?;
        let Tag::Record(id) = self.scopes.tags.find(tag.symbol)?.meaning else { return None };
        let record = &self.types().records[id];
        (record.kind == specifier.kind && record.body.is_some()).then_some((tag, id))
    }

    /// Which type the tag means now. Only an inner scope may give it other members.
    pub(super) fn merge_records(
        &mut self,
        tag: Name,
        [old, new]: [RecordId; 2],
        in_this_scope: Option<Entry<Tag>>,
    ) -> Checked<RecordId> {
        if self.types().records[new].error.is_some() {
            return Ok(new);
        }
        if self.records_agree([old, new], [old, new]) {
            self.scopes.tags.declare(tag, Tag::Record(old));
            return Ok(old);
        }
        match in_this_scope {
            Some(_) => self.redefinition(tag, self.types().records[old].span),
            None => Ok(new),
        }
    }

    /// `merged` are the two definitions, whose members may point back to them.
    fn records_agree(&self, pair: [RecordId; 2], merged: [RecordId; 2]) -> bool {
        let [a, b] = pair.map(|id| &self.types().records[id]);
        let shape = |it: &Field| (it.name, it.offset, it.bits.map(|bits| bits.width), it.ty.cvr);
        a.kind == b.kind
            && a.tag == b.tag
            && a.body.as_ref().map(|it| it.layout) == b.body.as_ref().map(|it| it.layout)
            && a.fields().len() == b.fields().len()
            && a.fields()
                .iter()
                .zip(b.fields())
                .all(|(a, b)| shape(a) == shape(b) && self.members_agree(a.ty.id, b.ty.id, merged))
    }

    fn members_agree(&self, a: TypeId, b: TypeId, merged: [RecordId; 2]) -> bool {
        let types = self.types();
        types.compatible(a, b)
            || match (types.kind(a), types.kind(b)) {
                (&Type::Record(a), &Type::Record(b)) => {
                    [a, b] == merged
                        || types.records[a].tag.is_none() && self.records_agree([a, b], merged)
                }
                (Type::Pointer(a), Type::Pointer(b)) => {
                    a.with_type(b.id) == *b && self.members_agree(a.id, b.id, merged)
                }
                (&Type::Array(a, m), &Type::Array(b, n)) => {
                    m == n && self.members_agree(a, b, merged)
                }
                _ => false,
            }
    }

    /// The enum of this scope that `specifier` defines once more, with the same enumerators.
    pub(super) fn repeated_enum(&mut self, specifier: &ast::EnumSpecifier) -> Option<TypeId> {
        let tag = specifier.tag.filter(|_| self.dialect.language.is_c_from(CStandard::C23))?;
        let Tag::Enum(id) = self.scopes.tags.find_in_innermost(tag.symbol)?.meaning else {
            return None;
        };
        let enumerators = specifier.enumerators.as_ref()?;
        if enumerators.len() != self.types().enums[id].enumerators.len() {
            return None;
        }
        let mut next = 0;
        for &ast::Enumerator { name, value } in enumerators {
            let Entry { meaning: Binding::Enumerator { value: earlier, .. }, .. } =
                self.scopes.ordinary.find_in_innermost(name.symbol)?
            else {
                return None;
            };
            let value = value
                .map_or(Ok(next), |value| self.folded_integer(value, "an enumerator's value"))
                .ok()?;
            next = (value == earlier).then_some(value.wrapping_add(1))?;
        }
        Some(self.unit.types.intern(Type::Enum(id)))
    }
}
