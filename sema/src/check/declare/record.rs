//! Structs and unions (C17 6.7.2.1), and their tags (6.7.2.3).

use amdcc_builtins::Extension;
use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, BaseType, Name};
use rustc_hash::FxHashMap;

use super::specifiers::Specified;
use crate::check::attribute::Attributes;
use crate::check::scope::{Entry, Tag};
use crate::check::{Checked, Checker, check_all, messages};
use crate::types::{
    AddressSpace, Align, BitField, Field, FieldRequest, Length, Opaque, Packing, QualType, Record,
    RecordBody, RecordId, RecordKind, Type, TypeId, Types,
};

impl Tag {
    pub(super) fn keyword(self, types: &Types) -> &'static str {
        match self {
            Tag::Record(id) => types.records[id].kind.spelling(),
            Tag::Enum(_) => "enum",
        }
    }
}

impl Checker<'_> {
    pub(super) fn record_specifier(&mut self, specifier: &ast::RecordSpecifier) -> Checked<TypeId> {
        let earlier = specifier.tag.and_then(|tag| match specifier.members {
            Some(_) => self.scopes.tags.find_in_innermost(tag.symbol),
            None => self.scopes.tags.find(tag.symbol),
        });
        let repeated = self.repeated_record(specifier);
        let mut id = self.record_named(specifier, earlier.filter(|_| repeated.is_none()))?;
        if let Some(members) = &specifier.members {
            let mut attributes = Attributes::default();
            self.read_attributes(&specifier.attributes, &mut attributes);
            let body = self.nested(specifier.keyword, |checker| {
                checker.define_record(id, specifier, members, &attributes)
            });
            let record = &mut self.unit.types.records[id];
            match body {
                Ok(body) => record.body = Some(body),
                Err(reported) => record.error = Some(reported),
            }
            let ty = self.unit.types.intern(Type::Record(id));
            self.make_transparent(ty, &attributes);
        }
        if let Some((tag, old)) = repeated {
            id = self.merge_records(tag, [old, id], earlier)?;
        }
        Ok(self.unit.types.intern(Type::Record(id)))
    }

    /// `struct tag;` declares a new type even if an outer scope has one.
    pub(super) fn declare_record_ahead(
        &mut self,
        specifier: &ast::RecordSpecifier,
    ) -> Checked<RecordId> {
        let earlier = specifier.tag.and_then(|tag| self.scopes.tags.find_in_innermost(tag.symbol));
        self.record_named(specifier, earlier)
    }

    fn record_named(
        &mut self,
        specifier: &ast::RecordSpecifier,
        earlier: Option<Entry<Tag>>,
    ) -> Checked<RecordId> {
        match earlier.zip(specifier.tag) {
            Some((Entry { meaning: Tag::Record(id), .. }, tag))
                if self.types().records[id].kind == specifier.kind =>
            {
                let record = &self.types().records[id];
                if specifier.members.is_some() && record.body.is_some() {
                    return self.redefinition(tag, record.span);
                }
                Ok(id)
            }
            Some((earlier, tag)) => self.wrong_tag(tag, earlier),
            None => {
                let id = self.unit.types.records.alloc(Record {
                    kind: specifier.kind,
                    tag: specifier.tag.map(|tag| tag.symbol),
                    typedef_name: None,
                    span: specifier.tag.map_or(specifier.keyword, |tag| tag.span),
                    body: None,
                    is_complex: false,
                    error: None,
                });
                specifier
                    .tag
                    .into_iter()
                    .for_each(|tag| self.scopes.tags.declare(tag, Tag::Record(id)));
                Ok(id)
            }
        }
    }

    pub(super) fn wrong_tag<T>(&mut self, tag: Name, earlier: Entry<Tag>) -> Checked<T> {
        let message = messages::WrongTag {
            name: self.name(tag.symbol),
            keyword: earlier.meaning.keyword(self.types()),
        };
        self.fail_with_note(tag.span, message, earlier.span, "it was declared here")
    }

    fn define_record(
        &mut self,
        id: RecordId,
        specifier: &ast::RecordSpecifier,
        members: &[ast::Member],
        attributes: &Attributes,
    ) -> Checked<RecordBody> {
        let span = specifier.tag.map_or(specifier.keyword, |tag| tag.span);
        self.unit.types.records[id].span = span;
        let packing = Packing {
            is_packed: attributes.is_packed,
            align: attributes.align,
            max_field_align: self.pragmas.max_field_align,
        };

        let mut fields = Vec::with_capacity(members.len());
        check_all(members.iter().map(|member| self.member(member, &mut fields)))?;
        if let Some(inner) = specifier.tag.filter(|_| self.types().records[id].body.is_some()) {
            return self.redefinition(inner, self.types().records[id].span);
        }
        self.check_flexible_array(specifier.kind, &fields)?;
        let mut seen = FxHashMap::default();
        check_all(fields.iter().map(|request| self.check_unique(&request.field, &mut seen)))?;
        match self.types().lay_out_record(specifier.kind, &fields, packing) {
            Some(body) => Ok(body),
            None => self.fail(span, messages::TypeTooLarge),
        }
    }

    fn member(&mut self, member: &ast::Member, fields: &mut Vec<FieldRequest>) -> Checked<()> {
        match member {
            ast::Member::Fields(specifiers, declarators) if declarators.is_empty() => {
                fields.extend(self.anonymous_member(specifiers)?);
            }
            ast::Member::Fields(specifiers, declarators) => {
                let specified = self.specifiers(specifiers);
                fields.extend(check_all(
                    declarators.iter().map(|field| self.field(&specified, field, specifiers.span)),
                )?);
            }
            ast::Member::StaticAssert(assertion) => drop(self.static_assert(assertion)),
            ast::Member::Pragma(pragma) => self.pragma(*pragma),
            ast::Member::Error(reported) => return Err(*reported),
        }
        Ok(())
    }

    fn anonymous_member(&mut self, specifiers: &ast::Specifiers) -> Checked<Option<FieldRequest>> {
        let Specified { ty, attributes } = self.specifiers(specifiers);
        let (ty, span) = (ty?, specifiers.span);
        match &specifiers.base {
            BaseType::Record(record) if record.tag.is_none() => {
                self.complete(ty.id, "a member", span)?;
                Ok(Some(request(None, ty, None, span, &attributes)))
            }
            _ => {
                self.report(span, messages::DeclaresNothing);
                Ok(None)
            }
        }
    }

    fn field(
        &mut self,
        specified: &Specified,
        field: &ast::FieldDeclarator,
        start: Span,
    ) -> Checked<FieldRequest> {
        let name = field.declarator.name;
        let span = name.map_or(start, |name| name.span);
        let (ty, attributes) = self.derive(specified, &field.declarator)?;
        self.check_field_type(ty, span)?;
        let bits = field.width.map(|width| self.bit_field(width, ty.id, name, span)).transpose()?;
        match bits {
            Some(_) => self.refuse_alignas(&attributes, "a bit-field"),
            None => self.check_alignas(&attributes, ty.id),
        }
        Ok(request(name.map(|name| name.symbol), ty, bits, span, &attributes))
    }

    fn check_field_type(&mut self, ty: QualType, span: Span) -> Checked<()> {
        if self.types().is_variably_modified(ty.id) {
            return self.fail(span, messages::VariableLength { place: "in a struct or union" });
        }
        if ty.space != AddressSpace::Unnamed {
            return self.fail(span, messages::FieldInSpace { space: ty.space });
        }
        match *self.types().kind(ty.id) {
            Type::Opaque(opaque) if opaque.is_confined() || opaque == Opaque::Event => self.fail(
                span,
                messages::HandleInDerivedType { ty: self.show(ty.id), place: "a member" },
            ),
            Type::Array(_, Length::Unknown) => Ok(()),
            _ => self.complete(ty.id, "a member", span).map(drop),
        }
    }

    fn bit_field(
        &mut self,
        width: ast::ExprId,
        ty: TypeId,
        name: Option<Name>,
        span: Span,
    ) -> Checked<BitField> {
        self.require_extension(Extension::ClClangBitfields, "bit-fields", span)?;
        let Some(integer) = self.types().integer(ty) else {
            return self.misuse(
                span,
                messages::NotAnInteger { what: "a bit-field", ty: self.show(ty) },
                &[ty],
            );
        };
        let min = u32::from(name.is_some());
        match u32::try_from(self.folded_integer(width, "a bit-field's width")?) {
            Ok(width) if (min..=integer.bits).contains(&width) => Ok(BitField { shift: 0, width }),
            _ => self.fail(span, messages::BitFieldWidth { min, max: integer.bits }),
        }
    }

    fn check_flexible_array(&mut self, kind: RecordKind, fields: &[FieldRequest]) -> Checked<()> {
        let is_flexible = |field: &&Field| self.types().lacks_length(field.ty.id);
        match fields.iter().rev().skip(1).map(|request| &request.field).find(is_flexible) {
            Some(field) if kind == RecordKind::Struct => {
                self.fail(field.span, messages::FlexibleArrayNotLast)
            }
            _ => Ok(()),
        }
    }

    /// The members of an anonymous struct or union count as those of the record around it.
    fn check_unique(&mut self, field: &Field, seen: &mut FxHashMap<Symbol, Span>) -> Checked<()> {
        let Some(symbol) = field.name else {
            let inner = self
                .types()
                .record(field.ty.id)
                .map_or(Vec::new(), |record| record.fields().to_vec());
            return inner.iter().try_for_each(|field| self.check_unique(field, seen));
        };
        match seen.insert(symbol, field.span) {
            Some(earlier) => self.redefinition(Name { symbol, span: field.span }, earlier),
            None => Ok(()),
        }
    }
}

fn request(
    name: Option<Symbol>,
    ty: QualType,
    bits: Option<BitField>,
    span: Span,
    attributes: &Attributes,
) -> FieldRequest {
    let field = Field { name, ty, offset: 0, bits, align: Align::BYTE, span };
    FieldRequest { field, is_packed: attributes.is_packed, align: attributes.align }
}
