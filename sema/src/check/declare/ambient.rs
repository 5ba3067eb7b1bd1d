//! Pragmas that give attributes to the declarations after them.

use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{Attribute, Name, Spanned, StorageClass};
use la_arena::Idx;
use rustc_hash::FxHashMap;

use super::Declared;
use crate::check::scope::Binding;
use crate::check::{Checker, messages};
use crate::tree::{FunctionFlags, Storage, SymbolAttributes, Visibility};

#[derive(Default)]
pub(super) struct Ambient {
    pub is_unoptimized: bool,
    visibilities: Vec<Option<Visibility>>,
    /// One group for each open `#pragma clang attribute push`.
    attributes: Vec<Vec<Idx<Vec<Attribute>>>>,
    symbols: FxHashMap<Symbol, SymbolAttributes>,
}

impl Checker<'_> {
    pub(super) fn apply_pragmas(&mut self, declared: &mut Declared) {
        let is_function = self.types().signature(declared.ty.id).is_some();
        let has_linkage =
            is_function || self.at_file_scope() || declared.storage == Some(StorageClass::Extern);
        if !has_linkage || declared.storage == Some(StorageClass::Typedef) {
            return;
        }
        let attributes = &mut declared.attributes;
        if is_function {
            for list in self.pragmas.declarations.attributes.concat() {
                self.read_attributes(&self.ast.clone().pragma_attributes[list], attributes);
            }
        }
        let ambient = &self.pragmas.declarations;
        if ambient.is_unoptimized && !attributes.function.contains(FunctionFlags::ALWAYS_INLINE) {
            attributes.function |= FunctionFlags::OPT_NONE;
        }
        if declared.storage == Some(StorageClass::Static) {
            return;
        }
        let name = declared.name.symbol;
        if !self.scopes.linked.contains_key(&name) {
            attributes.symbol.visibility =
                attributes.symbol.visibility.or(ambient.visibilities.last().copied().flatten());
        }
        ambient.symbols.get(&name).into_iter().for_each(|symbol| attributes.symbol.merge(symbol));
    }

    /// Changes the symbol of `name`, now or when it is declared.
    pub(super) fn describe_symbol(
        &mut self,
        name: Name,
        change: impl FnOnce(&mut SymbolAttributes),
    ) {
        change(match self.scopes.linked.get(&name.symbol) {
            Some(&Binding::Function(id)) => &mut self.unit.functions[id].symbol,
            Some(&Binding::Variable(id))
                if let Storage::Static(storage) = &mut self.unit.variables[id].storage =>
            {
                &mut storage.symbol
            }
            _ => self.pragmas.declarations.symbols.entry(name.symbol).or_default(),
        });
    }

    pub(super) fn visibility_pragma(&mut self, kind: Spanned<Option<Name>>) {
        let visibilities = &mut self.pragmas.declarations.visibilities;
        let Some(name) = kind.node else {
            if visibilities.pop().is_none() {
                self.report(kind.span, messages::UnmatchedPragma);
            }
            return;
        };
        if visibilities.push_mut(Visibility::named(self.unit.names.name(name.symbol))).is_none() {
            self.report(name.span, messages::UnknownVisibility);
        }
    }

    pub(super) fn add_pragma_attributes(
        &mut self,
        pushes: bool,
        list: Idx<Vec<Attribute>>,
        span: Span,
    ) {
        let groups = &mut self.pragmas.declarations.attributes;
        match groups.last_mut() {
            _ if pushes => groups.push(vec![list]),
            Some(group) => group.push(list),
            None => _ = self.report(span, messages::UnmatchedPragma),
        }
    }

    pub(super) fn pop_pragma_attributes(&mut self, span: Span) {
        if self.pragmas.declarations.attributes.pop().is_none() {
            self.report(span, messages::UnmatchedPragma);
        }
    }
}
