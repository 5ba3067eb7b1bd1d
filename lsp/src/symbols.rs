//! A document's outline: what it defines outside functions.

use amdcc_sema::index::Entity;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::Name;
use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind, Uri,
};

use crate::client::Client;
use crate::names::Meaning;
use crate::view::View;

pub(crate) fn symbols(view: &View, uri: &Uri, client: Client) -> DocumentSymbolResponse {
    let (index, types) = (&view.index, &view.index.unit.types);
    let globals = index.outline.declarations.iter().rev().filter(|it| it.is_global);
    let declared = globals.map(|it| (it.name, it.entity)).chain(view.functions());
    let named = (declared.map(|(name, entity)| (name.symbol, Meaning::Declared(name, entity))))
        .chain(index.macros.iter().map(|it| (it.name.symbol, Meaning::Macro(it))))
        .chain(types.records.values().filter_map(|it| Some((it.tag?, Meaning::Record(it)))))
        .chain(types.enums.values().filter_map(|it| Some((it.tag?, Meaning::Enum(it)))));
    let mut symbols = Vec::from_iter(named.filter_map(|(name, it)| symbol(view, name, it)));
    symbols.sort_by_key(|it| it.selection_range.start);
    symbols.dedup_by(|a, b| a.selection_range == b.selection_range && a.name == b.name);
    match client.nests_symbols {
        true => symbols.into(),
        false => Vec::from_iter(symbols.into_iter().map(|it| flat(it, uri))).into(),
    }
}

// The protocol's types have a field that nothing should set.
#[allow(deprecated)]
fn symbol(view: &View, name: Symbol, meaning: Meaning) -> Option<DocumentSymbol> {
    let bytes = view.bytes_of(meaning.span()?)?;
    let fields = fields(view, meaning);
    let is_function = matches!(meaning, Meaning::Declared(_, Entity::Function(_)));
    let body = view.scopes.iter().find(|scope| is_function && scope.start == bytes.start).cloned();
    let parts = fields.iter().filter_map(|(field, _)| view.bytes_of(field.span)).chain(body);
    let whole = parts.fold(bytes.clone(), |all, it| all.start.min(it.start)..all.end.max(it.end));
    let child =
        |&(it, entity): &(Name, Entity)| symbol(view, it.symbol, Meaning::Declared(it, entity));
    Some(DocumentSymbol {
        name: view.name(name).to_owned(),
        detail: view.declaration(meaning),
        kind: kind(meaning),
        tags: None,
        deprecated: None,
        range: view.text.range(whole),
        selection_range: view.text.range(bytes),
        children: Some(fields.iter().filter_map(child).collect()),
    })
}

/// Those of a struct without a tag belong to its typedef.
fn fields(view: &View, meaning: Meaning) -> Vec<(Name, Entity)> {
    let record = match meaning {
        Meaning::Record(record) => Some(record),
        Meaning::Declared(name, Entity::Typedef(ty)) => (view.index.unit.types.record(ty.id))
            .filter(|record| record.typedef_name == Some(name.symbol)),
        _ => None,
    };
    record.map(|record| view.fields(record)).unwrap_or_default()
}

fn kind(meaning: Meaning) -> SymbolKind {
    match meaning {
        Meaning::Macro(_) => SymbolKind::CONSTANT,
        Meaning::Declared(_, Entity::Function(_)) => SymbolKind::FUNCTION,
        Meaning::Declared(_, Entity::Enumerator { .. }) => SymbolKind::ENUM_MEMBER,
        Meaning::Declared(_, Entity::Field(_)) => SymbolKind::FIELD,
        Meaning::Declared(_, Entity::Typedef(_)) | Meaning::Record(_) => SymbolKind::STRUCT,
        Meaning::Enum(_) => SymbolKind::ENUM,
        _ => SymbolKind::VARIABLE,
    }
}

#[allow(deprecated)]
fn flat(DocumentSymbol { name, kind, range, .. }: DocumentSymbol, uri: &Uri) -> SymbolInformation {
    let location = Location::new(uri.clone(), range);
    SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name: None }
}
