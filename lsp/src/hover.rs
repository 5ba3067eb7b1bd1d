//! What is under the cursor: a declaration with its comment, a builtin's page, or a flags word.

use amdcc_builtins::{Role, Typing, is_usual_flags_word};
use amdcc_diagnostics::{FileRange, Origin, Span};
use amdcc_explain::{builtin, code_block, descriptor, library};
use amdcc_sema::index::Entity;
use amdcc_sema::tree::{Callee, ExprKind, Value};
use amdcc_sema::types::Layout;
use lsp_types::{Hover, HoverContents};

use crate::client::Client;
use crate::names::Meaning;
use crate::view::View;

const MOST_COMMENT_LINES: usize = 20;

pub(crate) fn hover(view: &View, offset: usize, client: Client) -> Option<Hover> {
    let hover = |page, range| Hover { contents: HoverContents::Markup(client.markup(page)), range };
    if let Some(header) = view.header_at(offset) {
        return Some(hover(code_block("text", &header.display().to_string()), None));
    }
    let token = view.word_at(offset)?;
    let meaning = view.meaning(token);
    let flags = flags_word(view, token, meaning).map(|it| descriptor::flags_page(it, &view.target));
    let pages = Vec::from_iter(meaning.and_then(|it| page(view, it)).into_iter().chain(flags));
    let range = view.text.range(view.tokens[token].1.clone());
    (!pages.is_empty()).then(|| hover(pages.join("\n"), Some(range)))
}

fn page(view: &View, meaning: Meaning) -> Option<String> {
    match meaning {
        Meaning::Builtin(it) => Some(builtin::page(it, &view.target)),
        Meaning::Library(it) => Some(library::page(it, view.opencl_version()?, &view.target)),
        _ => {
            let comment = meaning.span().and_then(|span| comment(view, span)).unwrap_or_default();
            let code = code_block("c", &(comment + &view.declaration(meaning)?));
            Some(code + &facts(view, meaning).map(|it| format!("\n{it}.\n")).unwrap_or_default())
        }
    }
}

fn facts(view: &View, meaning: Meaning) -> Option<String> {
    let unit = &view.index.unit;
    let size = |layout: Layout| format!("Size {}, alignment {}", layout.size, layout.align.bytes());
    match meaning {
        Meaning::Record(record) => Some(size(record.body.as_ref()?.layout)),
        Meaning::Declared(_, Entity::Typedef(ty)) => unit.types.layout(ty.id).map(size),
        Meaning::Declared(_, Entity::Field(field)) => Some(format!("Offset {}", field.offset)),
        Meaning::Declared(_, Entity::Variable(id)) => match constant(view, meaning) {
            Some(value) => Some(format!("Value {value}")),
            None => unit.types.layout(unit.variables[id].ty.id).map(size),
        },
        _ => None,
    }
}

/// The lines of comment right above a definition.
fn comment(view: &View, span: Span) -> Option<String> {
    let sources = &view.index.sources;
    let FileRange { file, bytes } =
        sources.range(span).filter(|_| sources.origin(span.start) != Origin::BuiltIn)?;
    let line = |number| String::from_utf8_lossy(file.text()[file.line_range(number)].trim_ascii());
    let own = file.line_range(file.line_of(bytes.start));
    // A parameter would otherwise get its function's comment.
    if file.text()[own.start..bytes.start].contains(&b'(') {
        return None;
    }
    let is_comment = |text: &str| ["//", "/*", "* ", "*/"].iter().any(|it| text.starts_with(it));
    let above = (1..file.line_of(bytes.start)).rev().map(line).take(MOST_COMMENT_LINES);
    let lines = Vec::from_iter(above.take_while(|text| text == "*" || is_comment(text)));
    Some(lines.iter().rev().flat_map(|text| [text, "\n"]).collect())
}

/// The flags of a descriptor that the token is part of, or whose value it has.
fn flags_word(view: &View, token: usize, meaning: Option<Meaning>) -> Option<u32> {
    let arguments = flags_arguments(view);
    let is_around = |span: Span| {
        let is_written = !view.index.sources.is_in_macro_body(span.start);
        let bytes = view.bytes_of(span).filter(|it| is_written || *it == view.tokens[token].1);
        bytes.is_some_and(|it| it.contains(&view.tokens[token].1.start))
    };
    if let Some(&(_, word)) = arguments.iter().find(|&&(span, _)| is_around(span)) {
        return Some(word);
    }
    let word = match meaning {
        Some(Meaning::Macro(it)) => descriptor::parse_word(it.body.trim_matches(['(', ')']))?,
        Some(meaning) => constant(view, meaning)? as u32,
        None => descriptor::parse_word(view.spelling(token))?,
    };
    // A small number is far more often something else.
    let is_passed = word > u16::MAX.into() && arguments.iter().any(|&(_, it)| it == word);
    (is_passed || is_usual_flags_word(word)).then_some(word)
}

fn flags_arguments(view: &View) -> Vec<(Span, u32)> {
    let unit = &view.index.unit;
    let flags = unit.exprs.values().filter_map(|expr| {
        let ExprKind::Call(Callee::Builtin(builtin), arguments) = &expr.kind else { return None };
        let Typing::Prototype(prototype) = builtin.typing() else { return None };
        let argument = *arguments.get(prototype.position(Role::Flags)?)?;
        Some((unit.exprs[argument].span, unit.evaluate_integer(argument)? as u32))
    });
    flags.collect()
}

fn constant(view: &View, meaning: Meaning) -> Option<i128> {
    match meaning {
        Meaning::Declared(_, Entity::Enumerator { value, .. }) => Some(value),
        Meaning::Declared(_, Entity::Variable(id)) => {
            let variable = &view.index.unit.variables[id];
            let Some(Value::Int(value)) = variable.constant else { return None };
            variable.ty.is_read_only().then_some(value)
        }
        _ => None,
    }
}
