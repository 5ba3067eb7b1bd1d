//! One line for each diagnostic and for each of its notes, as editors and CI logs expect.

use super::{expansion_notes, help_lines, include_notes};
use crate::excerpt::printable;
use crate::{Location, Report};

pub(super) fn render(reports: &[Report]) -> String {
    reports.iter().map(lines).collect()
}

fn lines(report: &Report) -> String {
    let mut text = String::new();
    let mut line = |location: Option<&Location>, kind: &str, message: &str| {
        let place = location.map_or("amdcc".to_owned(), Location::to_string);
        text += &printable(&format!("{place}: {kind}: {message} [{}]", report.code));
        text.push('\n');
    };
    line(report.location.as_ref(), &report.severity.to_string(), &report.message);
    for label in &report.labels {
        line(Some(&label.location), "note", &label.message);
    }
    for (message, location) in [expansion_notes(report), include_notes(report)].concat() {
        line(Some(location), "note", &message);
    }
    for note in &report.notes {
        line(Some(&note.location), "note", &note.message);
    }
    for help in help_lines(report) {
        line(report.location.as_ref(), "note", help);
    }
    text
}
