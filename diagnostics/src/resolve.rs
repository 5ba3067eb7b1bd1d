//! Makes a [`Report`] from a [`Diagnostic`] by looking its spans up in the source map.

use std::ops::Range;

use crate::excerpt::Excerpt;
use crate::{
    Annotation, Diagnostic, Edit, FileRange, Fix, Label, Location, MacroUse, Origin, Repair,
    Report, Severity, SourceFile, SourceMap, Span,
};

impl Report {
    pub(crate) fn resolve(
        diagnostic: Diagnostic,
        severity: Severity,
        sources: &SourceMap,
    ) -> Report {
        let Diagnostic { code, message, span, labels, notes, help, fix } = diagnostic;
        Report {
            code: code.name,
            severity,
            message,
            location: span.and_then(|span| locate(span, sources)),
            labels: annotations(labels, sources),
            notes: annotations(notes, sources),
            expansions: span.map(|span| expansions(span, sources)).unwrap_or_default(),
            included_from: span.map(|span| includes(span, sources)).unwrap_or_default(),
            help,
            fixes: fix.and_then(|fix| repair(fix, sources)).into_iter().collect(),
            processors: Vec::new(),
        }
    }
}

impl Diagnostic {
    /// For an error that is about no source text, such as a wrong flag.
    pub fn into_report(self) -> Report {
        debug_assert!(self.is_error() && self.span.is_none());
        Report::resolve(self, Severity::Error, &SourceMap::default())
    }
}

fn annotations(labels: Vec<Label>, sources: &SourceMap) -> Vec<Annotation> {
    let annotation = |Label { span, text }| {
        locate(span, sources).map(|location| Annotation { message: text, location })
    };
    labels.into_iter().filter_map(annotation).collect()
}

fn expansions(span: Span, sources: &SourceMap) -> Vec<MacroUse> {
    let outermost_first = sources.expansions(span).into_iter().rev();
    outermost_first
        .filter_map(|step| {
            let location = locate_unless_built_in(step.span, sources)?;
            Some(MacroUse { name: step.name.into_owned(), location })
        })
        .collect()
}

fn includes(span: Span, sources: &SourceMap) -> Vec<Location> {
    sources.includes(span.start).filter_map(|at| locate_unless_built_in(at, sources)).collect()
}

/// A fix is offered only for text that the user wrote at that very place. Its location ignores
/// `#line`, since a tool will apply it to the file.
fn repair(Fix { span, replacement }: Fix, sources: &SourceMap) -> Option<Repair> {
    let in_macro_body = sources.is_in_macro_body(span.start) || sources.is_in_macro_body(span.end);
    if in_macro_body || sources.origin(span.start) == Origin::BuiltIn {
        return None;
    }
    let location = physical_location(sources.range(span)?);
    Some(Repair { edits: vec![Edit { location, replacement }] })
}

fn locate_unless_built_in(span: Span, sources: &SourceMap) -> Option<Location> {
    locate(span, sources).filter(|_| sources.origin(span.start) != Origin::BuiltIn)
}

fn locate(span: Span, sources: &SourceMap) -> Option<Location> {
    let presented = sources.position(span.start)?;
    let physical = physical_location(sources.range(span)?);
    Some(Location {
        file: presented.path.to_owned(),
        line: presented.line,
        end_line: presented.line.saturating_add(physical.end_line - physical.line),
        ..physical
    })
}

fn physical_location(FileRange { file, bytes: Range { start, end } }: FileRange) -> Location {
    let utf16_columns = (file.utf16_column(start), file.utf16_column(end));
    let (start, end) = (Point::new(file, start), Point::new(file, end));
    Location {
        file: file.path().to_owned(),
        line: start.line,
        column: start.offset as u32 + 1,
        end_line: end.line,
        end_column: end.offset as u32 + 1,
        utf16_columns,
        physical: (file.path().to_owned(), start.line),
        excerpt: Excerpt::new(start.line_without_ending(), start.offset),
    }
}

/// A byte of a line.
struct Point<'a> {
    line: u32,
    text: &'a [u8],
    offset: usize,
}

impl<'a> Point<'a> {
    fn new(file: &'a SourceFile, offset: usize) -> Point<'a> {
        let line = file.line_of(offset);
        let bytes = file.line_range(line);
        Point { line, offset: offset - bytes.start, text: &file.text()[bytes] }
    }

    fn line_without_ending(&self) -> &'a [u8] {
        let text = self.text.strip_suffix(b"\n").unwrap_or(self.text);
        text.strip_suffix(b"\r").unwrap_or(text)
    }
}
