//! The names that can stand at the cursor: members after `.` or `->`, and otherwise all in scope.

use std::collections::HashSet;

use amdcc_builtins::{Builtin, library};
use amdcc_sema::index::Entity;
use amdcc_syntax::{Keyword, Punct, TokenKind};
use lsp_types::{CompletionItem, CompletionItemKind as Kind, Documentation};

use crate::names::Meaning;
use crate::view::View;

pub(crate) fn complete(view: &View, offset: usize) -> Vec<CompletionItem> {
    let Some((token, typed)) = typed_word(view, offset) else { return Vec::new() };
    if view.follows_member_operator(token) {
        return members(view, token).unwrap_or_default();
    }
    let mut seen = HashSet::new();
    let mut is_offered = |name| could_become(typed, name) && seen.insert(name);
    let mut items = Vec::new();
    for (name, meaning) in meanings(view, offset) {
        if is_offered(name) {
            items.push(item(view, name, meaning));
        }
    }
    let keywords = Keyword::all(view.index.unit.language).filter(|&(word, _)| is_offered(word));
    items.extend(keywords.map(|(word, _)| plain_item(word, Kind::KEYWORD)));
    items
}

/// The token that is being typed, or would be, and as much of it as is before `offset`. `None` in
/// a comment or a literal, and right after a `>`, which only as part of `->` asks for names.
fn typed_word(view: &View, offset: usize) -> Option<(usize, &str)> {
    let next = view.tokens_before(offset);
    let Some(last) = next.checked_sub(1) else {
        return (!ends_in_comment(view.text.slice(0..offset))).then_some((0, ""));
    };
    let (token, bytes) = &view.tokens[last];
    match token.kind {
        _ if bytes.end < offset => {
            (!ends_in_comment(view.text.slice(bytes.end..offset))).then_some((next, ""))
        }
        TokenKind::Identifier => Some((last, view.text.slice(bytes.start..offset))),
        TokenKind::Punct(Punct::Greater | Punct::ShiftRight) => None,
        TokenKind::Punct(_) => Some((next, "")),
        _ => None,
    }
}

/// `blank` has only white space and comments.
fn ends_in_comment(mut blank: &str) -> bool {
    while let Some((_, comment)) = blank.split_once('/') {
        let end = if comment.starts_with('/') { "\n" } else { "*/" };
        let Some((_, rest)) = comment.get(1..).and_then(|it| it.split_once(end)) else {
            return true;
        };
        blank = rest;
    }
    false
}

/// Editors match loosely, so every name that has the typed letters in order is theirs to rank.
fn could_become(typed: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    typed.bytes().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}

/// Those that hide others come first.
fn meanings(view: &View, offset: usize) -> impl Iterator<Item = (&str, Meaning<'_>)> {
    let macros =
        view.index.macros.iter().rev().filter(move |it| view.known_from(it.name.span) <= offset);
    let has_overloads = |function: &library::LibraryFunction| {
        let overloads = |version| function.overloads(version, view.target.extensions(version));
        view.opencl_version().is_some_and(|version| overloads(version).next().is_some())
    };
    let builtins = Builtin::all().filter(|it| it.requires().is_met_by(view.target.features()));
    (macros.map(|it| (view.name(it.name.symbol), Meaning::Macro(it))))
        .chain(
            view.visible(offset)
                .map(|(it, entity)| (view.name(it.symbol), Meaning::Declared(it, entity))),
        )
        .chain(
            library::functions().filter(has_overloads).map(|it| (it.name(), Meaning::Library(it))),
        )
        .chain(builtins.map(|it| (it.name(), Meaning::Builtin(it))))
}

fn members(view: &View, token: usize) -> Option<Vec<CompletionItem>> {
    let (ty, types) = (view.object_type(token.checked_sub(2)?)?, &view.index.unit.types);
    if let Some(vector) = types.vector(ty) {
        let lanes = vector.lanes.min(16) as usize;
        let letters = ["x", "y", "z", "w"].into_iter().take(lanes);
        let words = letters.chain(["lo", "hi", "even", "odd"]).map(str::to_owned);
        let names = words.chain((0..lanes).map(|lane| format!("s{lane:x}")));
        return Some(names.map(|name| plain_item(&name, Kind::FIELD)).collect());
    }
    let fields = view.fields(types.record(ty)?).into_iter();
    Some(
        fields
            .map(|(it, field)| item(view, view.name(it.symbol), Meaning::Declared(it, field)))
            .collect(),
    )
}

fn item(view: &View, name: &str, meaning: Meaning) -> CompletionItem {
    let kind = match meaning {
        Meaning::Macro(definition) if definition.parameters.is_none() => Kind::CONSTANT,
        Meaning::Declared(_, Entity::Variable(_) | Entity::Unknown) => Kind::VARIABLE,
        Meaning::Declared(_, Entity::Typedef(_)) => Kind::STRUCT,
        Meaning::Declared(_, Entity::Enumerator { .. }) => Kind::ENUM_MEMBER,
        Meaning::Declared(_, Entity::Field(_)) => Kind::FIELD,
        _ => Kind::FUNCTION,
    };
    let documentation = match meaning {
        Meaning::Builtin(builtin) => Some(Documentation::String(builtin.doc().to_owned())),
        _ => None,
    };
    CompletionItem { detail: view.declaration(meaning), documentation, ..plain_item(name, kind) }
}

fn plain_item(name: &str, kind: Kind) -> CompletionItem {
    CompletionItem { label: name.to_owned(), kind: Some(kind), ..CompletionItem::default() }
}
