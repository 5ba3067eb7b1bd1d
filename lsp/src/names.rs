//! What a name means where it is written.
//!
//! A statement that is being typed is not in the tree. So a name is looked up by its spelling and
//! its place, and the index's references only settle what that cannot: members and overloads.

use amdcc_builtins::Builtin;
use amdcc_builtins::library::{self, LibraryFunction};
use amdcc_diagnostics::Span;
use amdcc_sema::index::Entity;
use amdcc_sema::types::{Enum, Field, Record, Type, TypeId};
use amdcc_syntax::ast::Name;
use amdcc_syntax::{MacroDefinition, Punct, Symbol};

use crate::view::View;

#[derive(Clone, Copy)]
pub(crate) enum Meaning<'a> {
    Macro(&'a MacroDefinition),
    Declared(Name, Entity),
    Record(&'a Record),
    Enum(&'a Enum),
    Label(Span),
    Builtin(Builtin),
    Library(LibraryFunction),
}

impl Meaning<'_> {
    /// Where it is defined.
    pub fn span(self) -> Option<Span> {
        match self {
            Meaning::Macro(definition) => Some(definition.name.span),
            Meaning::Declared(name, _) => Some(name.span),
            Meaning::Record(record) => Some(record.span),
            Meaning::Enum(enumeration) => Some(enumeration.span),
            Meaning::Label(span) => Some(span),
            Meaning::Builtin(_) | Meaning::Library(_) => None,
        }
    }
}

impl View {
    pub fn meaning(&self, token: usize) -> Option<Meaning<'_>> {
        let spelling = self.spelling(token);
        let own = self.index.unit.names.find(spelling).and_then(|it| self.in_unit(it, token));
        let provided = || {
            let function = library::function(spelling).filter(|_| self.opencl_version().is_some());
            Builtin::from_name(spelling).map(Meaning::Builtin).or(function.map(Meaning::Library))
        };
        own.or_else(|| provided().filter(|_| !self.follows_member_operator(token)))
    }

    /// The variables, types, enumerators and functions in scope at `offset`, innermost first.
    pub fn visible(&self, offset: usize) -> impl Iterator<Item = (Name, Entity)> {
        let around =
            Vec::from_iter(self.scopes.iter().filter(|it| (it.start..=it.end).contains(&offset)));
        let outermost = around.iter().map(|scope| scope.start).min().unwrap_or(offset);
        let is_in_scope = move |name: Name| {
            let start = self.bytes_of(name.span)?.start;
            let start = Some(start).filter(|start| (outermost..=offset).contains(start))?;
            let own = self.scopes.iter().filter(|it| it.contains(&start)).min_by_key(|it| it.len());
            around.contains(&own?).then_some(())
        };
        let declarations = || self.index.outline.declarations.iter().rev();
        let locals =
            declarations().filter(move |it| !it.is_global && is_in_scope(it.name).is_some());
        let globals = declarations().filter(|it| it.is_global);
        locals.chain(globals).map(|it| (it.name, it.entity)).chain(self.functions())
    }

    pub fn functions(&self) -> impl Iterator<Item = (Name, Entity)> {
        let written = self.index.unit.functions.iter().filter(|(_, it)| it.library.is_none());
        written.map(|(id, it)| (Name { symbol: it.name, span: it.span }, Entity::Function(id)))
    }

    pub fn follows_member_operator(&self, token: usize) -> bool {
        token.checked_sub(1).is_some_and(|it| self.is(it, Punct::Dot) || self.is(it, Punct::Arrow))
    }

    /// The struct, union or vector that the expression ending in `last` is, or leads to through
    /// pointers and arrays.
    pub fn object_type(&self, last: usize) -> Option<TypeId> {
        let unit = &self.index.unit;
        let mut ty = if self.is(last, Punct::CloseBracket) {
            self.object_type(self.opening(last)?.checked_sub(1)?)?
        } else if self.is(last, Punct::CloseParen) {
            let called = self.opening(last)?.checked_sub(1).and_then(|it| self.object_type(it));
            called.or_else(|| self.object_type(last - 1))?
        } else {
            match self.meaning(last)? {
                Meaning::Declared(_, Entity::Variable(id)) => unit.variables[id].ty.id,
                Meaning::Declared(_, Entity::Function(id)) => unit.functions[id].ty,
                Meaning::Declared(_, Entity::Field(field)) => field.ty.id,
                _ => return None,
            }
        };
        loop {
            ty = match unit.types.kind(ty) {
                Type::Pointer(pointee) => pointee.id,
                Type::Array(element, _) => *element,
                Type::Function(signature) => signature.result,
                _ => return Some(ty),
            };
        }
    }

    /// With those of anonymous members in their place.
    pub fn fields(&self, record: &Record) -> Vec<(Name, Entity)> {
        let named = |&field: &Field| match (field.name, self.index.unit.types.record(field.ty.id)) {
            (Some(symbol), _) => vec![(Name { symbol, span: field.span }, Entity::Field(field))],
            (None, inner) => inner.map(|inner| self.fields(inner)).unwrap_or_default(),
        };
        record.fields().iter().flat_map(named).collect()
    }

    fn in_unit(&self, symbol: Symbol, token: usize) -> Option<Meaning<'_>> {
        let offset = self.tokens[token].1.start;
        let macros = || self.index.macros.iter().filter(|it| it.name.symbol == symbol);
        let current = macros().rfind(|it| self.known_from(it.name.span) <= offset);
        let is_called = self.is(token + 1, Punct::OpenParen);
        if let Some(definition) = current.filter(|it| it.parameters.is_none() || is_called) {
            return Some(Meaning::Macro(definition));
        }
        let declared = match token.checked_sub(1).map_or("", |previous| self.spelling(previous)) {
            "struct" | "union" | "enum" => self.tag(symbol, offset),
            "goto" => self.label(symbol, offset),
            _ => self.referenced(symbol, token).or_else(|| self.declared(symbol, token)),
        };
        declared.or_else(|| current.or(macros().next()).map(Meaning::Macro))
    }

    fn referenced(&self, symbol: Symbol, token: usize) -> Option<Meaning<'_>> {
        let unit = &self.index.unit;
        self.index.outline.references.iter().find_map(|&(span, entity)| {
            let name = match entity {
                Entity::Field(field) => Name { symbol: field.name?, span: field.span },
                Entity::Function(id) => {
                    Name { symbol: unit.functions[id].name, span: unit.functions[id].span }
                }
                _ => return None,
            };
            (name.symbol == symbol && self.is_at(span, token))
                .then_some(Meaning::Declared(name, entity))
        })
    }

    fn declared(&self, symbol: Symbol, token: usize) -> Option<Meaning<'_>> {
        let Self { index, tokens, .. } = self;
        let is_named = |(name, _): &(Name, Entity)| name.symbol == symbol;
        let found = if self.follows_member_operator(token) {
            let record = index.unit.types.record(self.object_type(token.checked_sub(2)?)?)?;
            self.fields(record).into_iter().find(is_named)
        } else {
            let fields = index.unit.types.records.values().flat_map(|record| self.fields(record));
            let declarations =
                index.outline.declarations.iter().rev().map(|it| (it.name, it.entity));
            let mut all = declarations.chain(self.functions()).chain(fields).filter(is_named);
            all.find(|(name, _)| self.is_at(name.span, token))
                .or_else(|| self.visible(tokens[token].1.start).find(is_named))
        };
        found.map(|(name, entity)| Meaning::Declared(name, entity))
    }

    /// The last that is defined before `offset`, or else the first.
    fn tag(&self, symbol: Symbol, offset: usize) -> Option<Meaning<'_>> {
        let types = &self.index.unit.types;
        let records =
            types.records.values().filter(|it| it.tag == Some(symbol)).map(Meaning::Record);
        let enums = types.enums.values().filter(|it| it.tag == Some(symbol)).map(Meaning::Enum);
        let tags = Vec::from_iter(records.chain(enums));
        let is_known = |tag: &&Meaning| tag.span().is_some_and(|it| self.known_from(it) <= offset);
        tags.iter().rfind(is_known).or(tags.first()).copied()
    }

    fn label(&self, symbol: Symbol, offset: usize) -> Option<Meaning<'_>> {
        let function =
            self.scopes.iter().filter(|it| it.contains(&offset)).max_by_key(|it| it.len())?;
        let mut labels = self.index.unit.labels.values().filter(|it| it.name == Some(symbol));
        labels
            .find(|it| function.contains(&self.known_from(it.span)))
            .map(|it| Meaning::Label(it.span))
    }

    fn is_at(&self, span: Span, token: usize) -> bool {
        self.bytes_of(span).as_ref() == Some(&self.tokens[token].1)
    }
}
