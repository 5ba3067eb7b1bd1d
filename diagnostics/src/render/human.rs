//! Annotated source, drawn by miette.
//!
//! A diagnostic is a heading over the lines that it points at, then its notes in the same form.
//! miette sees only those lines, already shortened and made printable, never a whole file.

use std::ops::Range;
use std::{fmt, iter};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use super::{expansion_notes, help_lines, include_notes};
use crate::excerpt::{Excerpt, printable};
use crate::{Edit, Location, Report, Severity};

pub(super) fn render(reports: &[Report], styles: fn() -> ThemeStyles) -> String {
    let mut text = String::new();
    for report in reports {
        if !text.is_empty() {
            text.push('\n');
        }
        for block in blocks(report) {
            block.draw(&mut text, styles()).expect("every mark lies within its snippet");
        }
    }
    text
}

fn blocks(report: &Report) -> Vec<Block> {
    let mut main = Block::new(
        &format!("{}[{}]", report.severity, report.code),
        &report.message,
        report.location.as_ref(),
    );
    main.color = match report.severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
        Severity::Note | Severity::Remark => miette::Severity::Advice,
    };
    let distant_labels: Vec<_> = (report.labels.iter())
        .filter(|label| {
            !main.snippet.as_mut().is_some_and(|it| it.annotate(&label.location, &label.message))
        })
        .collect();

    let note = |message: &str, location| Block::new("note", message, Some(location));
    iter::once(main)
        .chain(distant_labels.iter().map(|label| note(&label.message, &label.location)))
        .chain(expansion_notes(report).iter().map(|(message, at)| note(message, at)))
        .chain(include_notes(report).iter().map(|(message, at)| {
            Block::new("note", &message.replacen("here", &at.to_string(), 1), None)
        }))
        .chain(report.notes.iter().map(|it| note(&it.message, &it.location)))
        .chain(help_lines(report).map(|help| Block::new("help", help, None)))
        .chain(report.fixes.iter().flat_map(|fix| &fix.edits).filter_map(edited_line))
        .collect()
}

fn edited_line(edit: &Edit) -> Option<Block> {
    let at = &edit.location;
    let line = at.excerpt.edited(bytes_on_first_line(at), &edit.replacement);
    (at.line == at.end_line).then(|| Block::new("fix", line.trim(), None))
}

fn bytes_on_first_line(location: &Location) -> Range<usize> {
    let end = if location.line == location.end_line { location.end_column } else { u32::MAX };
    location.column as usize - 1..end as usize - 1
}

/// One line of words, over the source that they are about.
#[derive(Debug)]
struct Block {
    heading: String,
    color: miette::Severity,
    message: String,
    snippet: Option<Snippet>,
}

impl Block {
    fn new(heading: &str, message: &str, location: Option<&Location>) -> Block {
        Block {
            heading: format!("{heading}:"),
            color: miette::Severity::Advice,
            message: printable(message),
            snippet: location.map(Snippet::new),
        }
    }

    fn draw(&self, text: &mut String, styles: ThemeStyles) -> fmt::Result {
        let characters = ThemeCharacters {
            error: self.heading.clone(),
            warning: self.heading.clone(),
            advice: self.heading.clone(),
            ..ThemeCharacters::unicode()
        };
        GraphicalReportHandler::new_themed(GraphicalTheme { characters, styles })
            .with_wrap_lines(false)
            .without_primary_span_start()
            .render_report(text, self)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Block {}

impl miette::Diagnostic for Block {
    fn severity(&self) -> Option<miette::Severity> {
        Some(self.color)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.snippet.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.snippet.as_ref()?.marks.iter().cloned()))
    }
}

/// Consecutive lines of one file, with marks under them.
#[derive(Debug)]
struct Snippet {
    title: String,
    file: String,
    first_line: u32,
    /// Each line, with its offset in `text`.
    lines: Vec<(Excerpt, usize)>,
    text: String,
    marks: Vec<LabeledSpan>,
}

impl Snippet {
    fn new(location: &Location) -> Snippet {
        let excerpt = &location.excerpt;
        Snippet {
            title: printable(&location.to_string()),
            file: location.file.clone(),
            first_line: location.line.max(1),
            lines: vec![(excerpt.clone(), 0)],
            text: excerpt.text() + "\n",
            marks: vec![LabeledSpan::underline(
                excerpt.range_in_text(bytes_on_first_line(location)),
            )],
        }
    }

    /// Adds a mark with words, unless `location` is too far away.
    fn annotate(&mut self, location: &Location, message: &str) -> bool {
        let Some(span) = self.span_of(location) else { return false };
        // miette cannot draw one mark inside another, so the one without words gives way.
        self.marks.retain(|mark| {
            let overlaps = mark.offset() < span.end && span.start < mark.offset() + mark.len();
            mark.label().is_some() || !overlaps
        });
        self.marks.push(LabeledSpan::at(span, printable(message)));
        true
    }

    /// Where `location` is in `text`, which grows if it is on the next line.
    fn span_of(&mut self, location: &Location) -> Option<Range<usize>> {
        let own = (location.file == self.file).then_some(&location.excerpt)?;
        let row = location.line.checked_sub(self.first_line)? as usize;
        if row == self.lines.len() {
            self.lines.push((own.clone(), self.text.len()));
            self.text += &(own.text() + "\n");
        }
        let bytes = bytes_on_first_line(location);
        let (excerpt, offset) = self.lines.get(row).filter(|line| line.0.contains(bytes.start))?;
        let range = excerpt.range_in_text(bytes);
        Some(offset + range.start..offset + range.end)
    }
}

impl SourceCode for Snippet {
    /// The whole snippet, whatever part is asked for.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        Ok(Box::new(MietteSpanContents::new_named(
            self.title.clone(),
            self.text.as_bytes(),
            (0..self.text.len()).into(),
            self.first_line as usize - 1,
            0,
            self.lines.len(),
        )))
    }
}
