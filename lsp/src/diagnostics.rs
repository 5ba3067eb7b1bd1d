//! Reports as the protocol's diagnostics, and their fixes as code actions.

use std::collections::HashMap;
use std::path::Path;

use amdcc_diagnostics::{EditorRange, Location, Repair, Report, Severity};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Position, Range, TextEdit,
    WorkspaceEdit,
};

use crate::documents::{Document, Documents, path_of};

pub(crate) fn of_document(documents: &Documents, document: &Document) -> Vec<Diagnostic> {
    document.reports.iter().map(|report| diagnostic(documents, document, report)).collect()
}

/// The fixes of the diagnostics on the lines that are asked about.
pub(crate) fn quick_fixes(
    documents: &Documents,
    params: &CodeActionParams,
) -> Option<Vec<CodeActionOrCommand>> {
    let document = documents.get(&path_of(&params.text_document.uri))?;
    let takes_fixes = |kinds: &Vec<_>| kinds.contains(&CodeActionKind::QUICKFIX);
    let mut actions = Vec::new();
    for report in document.reports.iter().filter(|report| !report.fixes.is_empty()) {
        let diagnostic = diagnostic(documents, document, report);
        let (own, asked) = (diagnostic.range, params.range);
        if own.start.line <= asked.end.line && asked.start.line <= own.end.line {
            let fixes = report.fixes.iter().filter_map(|fix| action(documents, fix, &diagnostic));
            actions.extend(fixes.map(CodeActionOrCommand::from));
        }
    }
    params.context.only.as_ref().is_none_or(takes_fixes).then_some(actions)
}

/// One in a header stands at the `#include` that leads there, and one with no place at the start.
fn diagnostic(documents: &Documents, document: &Document, report: &Report) -> Diagnostic {
    let is_here = |at: &&Location| Path::new(EditorRange::of(at).path) == document.path;
    let place = report.location.iter().chain(&report.included_from).find(is_here);
    let elsewhere = report.location.as_ref().filter(|at| !is_here(at));
    let origin = elsewhere.map(|at| format!("in {at}: ")).unwrap_or_default();
    let help = report.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();

    let annotations = report.labels.iter().chain(&report.notes);
    let steps = report.expansions.iter();
    let related = (elsewhere.map(|at| (report.message.clone(), at)).into_iter())
        .chain(annotations.map(|it| (it.message.clone(), &it.location)))
        .chain(steps.map(|it| (format!("in the expansion of `{}`", it.name), &it.location)))
        .filter_map(|(message, at)| {
            Some(DiagnosticRelatedInformation { location: location(documents, at)?, message })
        });
    Diagnostic {
        range: place.map(range).unwrap_or_default(),
        severity: Some(match report.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(report.code.to_owned())),
        source: Some("amdcc".to_owned()),
        message: format!("{origin}{}{help}", report.message),
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}

// The protocol's type has this key, and only a cache in it can change.
#[allow(clippy::mutable_key_type)]
fn action(documents: &Documents, fix: &Repair, diagnostic: &Diagnostic) -> Option<CodeAction> {
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for edit in &fix.edits {
        let lsp_types::Location { uri, range } = location(documents, &edit.location)?;
        changes.entry(uri).or_default().push(TextEdit::new(range, edit.replacement.clone()));
    }
    let first = fix.edits.first()?;
    let Range { start, end } = range(&first.location);
    let title = match first.replacement.trim() {
        "" => "Remove it".to_owned(),
        text if start == end => format!("Insert `{text}`"),
        text => format!("Change to `{text}`"),
    };
    Some(CodeAction {
        title,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic.clone()]),
        edit: Some(WorkspaceEdit::new(changes)),
        is_preferred: Some(true),
        ..CodeAction::default()
    })
}

fn location(documents: &Documents, at: &Location) -> Option<lsp_types::Location> {
    Some(lsp_types::Location::new(documents.uri_of(EditorRange::of(at).path.as_ref())?, range(at)))
}

fn range(at: &Location) -> Range {
    let [start, end] =
        EditorRange::of(at).ends.map(|(line, column)| Position::new(line - 1, column - 1));
    Range::new(start, end)
}
