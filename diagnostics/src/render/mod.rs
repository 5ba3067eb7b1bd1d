//! Turns reports into text, in one of four formats.

mod clang;
mod human;
mod json;
mod sarif;

pub use self::sarif::file_uri;
use crate::{Location, Report};

/// How diagnostics are written. `docs/diagnostics.md` describes each format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Annotated source.
    Human,
    /// Annotated source with a terminal's colour codes.
    HumanInColor,
    /// One line each: `path:line:column: error: message [code]`.
    Clang,
    /// One JSON document.
    Json,
    /// One SARIF 2.1.0 log.
    Sarif,
}

impl Format {
    /// The text for all the diagnostics of a run. JSON and SARIF give a document even for none.
    #[must_use]
    pub fn render(self, reports: &[Report]) -> String {
        match self {
            Format::Human => human::render(reports, miette::ThemeStyles::none),
            Format::HumanInColor => human::render(reports, miette::ThemeStyles::ansi),
            Format::Clang => clang::render(reports),
            Format::Json => json::render(reports),
            Format::Sarif => sarif::render(reports),
        }
    }
}

/// How many steps are shown at each end of a long chain of macros or includes.
const CHAIN_ENDS: usize = 3;

type Note<'a> = (String, &'a Location);

fn help_lines(report: &Report) -> impl Iterator<Item = &str> {
    report.help.iter().flat_map(|help| help.split('\n'))
}

fn expansion_notes(report: &Report) -> Vec<Note<'_>> {
    let steps = report.expansions.iter();
    abridged(steps.map(|step| (format!("in the expansion of `{}`", step.name), &step.location)))
}

fn include_notes(report: &Report) -> Vec<Note<'_>> {
    abridged(report.included_from.iter().map(|place| ("included from here".to_owned(), place)))
}

fn abridged<'a>(chain: impl Iterator<Item = Note<'a>>) -> Vec<Note<'a>> {
    let mut notes: Vec<_> = chain.collect();
    if notes.len() > 2 * CHAIN_ENDS + 1 {
        let omitted = notes.drain(CHAIN_ENDS..notes.len() - CHAIN_ENDS).len();
        notes[CHAIN_ENDS].0 += &format!(", after {omitted} more steps");
    }
    notes
}
