//! Enums (C17 6.7.2.2), with the wider values and fixed underlying types that clang allows.

use amdcc_syntax::ast::{self, Name};

use crate::check::attribute::Attributes;
use crate::check::scope::{Binding, Entry, Tag};
use crate::check::{Checked, Checker, messages};
use crate::types::{Enum, EnumId, IntKind, Type, TypeId};

impl Checker<'_> {
    pub(super) fn enum_specifier(&mut self, specifier: &ast::EnumSpecifier) -> Checked<TypeId> {
        let fixed =
            specifier.underlying.as_ref().map(|name| self.underlying_type(name)).transpose()?;
        if let Some(same) = self.repeated_enum(specifier) {
            return Ok(same);
        }
        let id = self.enum_named(specifier, fixed)?;
        let ty = self.unit.types.intern(Type::Enum(id));
        let Some(enumerators) = &specifier.enumerators else { return Ok(ty) };

        let mut attributes = Attributes::default();
        self.read_attributes(&specifier.attributes, &mut attributes);
        let values = self.enumerator_values(enumerators, fixed);
        let holds_all =
            |kind| values.iter().all(|&(_, value)| self.types().integer_of(kind).holds(value));

        let chosen = underlying_choices(&values, &attributes).find(|&kind| holds_all(kind));
        let keeps_int = fixed.is_none() && holds_all(IntKind::Int);
        let underlying = TypeId::int(fixed.or(chosen).unwrap_or(IntKind::Long));
        let sized = self.with_type_attributes(underlying.into(), &specifier.attributes);
        let sized = sized.map_or(underlying, |it| it.id);
        if self.types().vector(sized).is_some() {
            let ty = self.unit.types.intern(Type::Enum(id));
            self.report(specifier.keyword, messages::InvalidVectorElement { ty: self.show(ty) });
        }
        self.unit.types.enums[id].underlying = self.types().int_kind(self.types().lane(sized));
        self.unit.types.enums[id].align = attributes.align;
        self.unit.types.enums[id].enumerators =
            values.iter().map(|&(name, value)| (name.symbol, value)).collect();
        if !keeps_int {
            for (name, value) in values {
                self.bind(name, Ok(Binding::Enumerator { value, ty }));
            }
        }
        Ok(ty)
    }

    fn underlying_type(&mut self, name: &ast::TypeName) -> Checked<IntKind> {
        let ty = self.type_name(name)?.id;
        match *self.types().kind(ty) {
            Type::Int(kind) if !self.types().is_bit_precise(ty) => Ok(kind),
            _ => self.fail(
                name.span,
                messages::NotAnInteger { what: "an enum's underlying type", ty: self.show(ty) },
            ),
        }
    }

    fn enum_named(
        &mut self,
        specifier: &ast::EnumSpecifier,
        fixed: Option<IntKind>,
    ) -> Checked<EnumId> {
        let is_definition = specifier.enumerators.is_some();
        let earlier = specifier.tag.and_then(|tag| match is_definition {
            true => self.scopes.tags.find_in_innermost(tag.symbol),
            false => self.scopes.tags.find(tag.symbol),
        });
        match earlier.zip(specifier.tag) {
            Some((Entry { meaning: Tag::Enum(id), span, .. }, tag)) => {
                match self.types().enums[id].underlying {
                    Some(_) if is_definition && fixed.is_none() => self.redefinition(tag, span),
                    _ => Ok(id),
                }
            }
            Some((earlier, tag)) => self.wrong_tag(tag, earlier),
            None => {
                let id = self.unit.types.enums.alloc(Enum {
                    tag: specifier.tag.map(|tag| tag.symbol),
                    typedef_name: None,
                    span: specifier.tag.map_or(specifier.keyword, |tag| tag.span),
                    underlying: fixed,
                    align: None,
                    enumerators: Vec::new(),
                });
                specifier
                    .tag
                    .into_iter()
                    .for_each(|tag| self.scopes.tags.declare(tag, Tag::Enum(id)));
                Ok(id)
            }
        }
    }

    /// Declares each enumerator with the narrowest type that holds it, for the later ones to use.
    fn enumerator_values(
        &mut self,
        enumerators: &[ast::Enumerator],
        fixed: Option<IntKind>,
    ) -> Vec<(Name, i128)> {
        let mut values = Vec::with_capacity(enumerators.len());
        let greatest = if fixed == Some(IntKind::UnsignedInt128) { -1 } else { i128::MAX };
        let mut next = Some(0);
        for &ast::Enumerator { name, value } in enumerators {
            let value = match (value, next) {
                (Some(value), _) => self.folded_integer(value, "an enumerator's value"),
                (None, Some(next)) => Ok(next),
                (None, None) => self.fail(name.span, messages::EnumeratorPastEnd),
            };
            let binding = value.and_then(|value| {
                self.require_new_name(name)?;
                let kind = self.enumerator_kind(name, value, fixed)?;
                values.push((name, value));
                next = (value != greatest).then_some(value.wrapping_add(1));
                Ok(Binding::Enumerator { value, ty: TypeId::int(kind) })
            });
            self.bind(name, binding);
        }
        values
    }

    fn enumerator_kind(
        &mut self,
        name: Name,
        value: i128,
        fixed: Option<IntKind>,
    ) -> Checked<IntKind> {
        use IntKind::{Int, Long, UnsignedInt, UnsignedLong};
        let kinds = if fixed.is_some() {
            fixed.as_slice()
        } else {
            &[Int, UnsignedInt, Long, UnsignedLong]
        };
        match kinds.iter().find(|&&kind| self.types().integer_of(kind).holds(value)) {
            Some(&kind) => Ok(kind),
            None => self.fail(name.span, messages::EnumeratorOutOfRange { value }),
        }
    }
}

/// From the narrowest type that the ABI allows.
fn underlying_choices(
    values: &[(Name, i128)],
    attributes: &Attributes,
) -> impl Iterator<Item = IntKind> + use<> {
    use IntKind::*;
    let kinds = match values.iter().any(|&(_, value)| value < 0) {
        true => [SignedChar, Short, Int, Long],
        false => [UnsignedChar, UnsignedShort, UnsignedInt, UnsignedLong],
    };
    kinds.into_iter().skip(if attributes.is_packed { 0 } else { 2 })
}
