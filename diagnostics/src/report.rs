//! A diagnostic as users see it: its severity settled and its spans turned into files and lines.
//!
//! These types are part of amdcc's public library, and their serialized form is the JSON format.
//! Fields may be added, but none may be renamed or removed.

use std::fmt;

use serde::Serialize;

use crate::excerpt::Excerpt;

/// One error or warning, with everything that explains it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The permanent name of this kind of diagnostic. For a warning, the name that `-W` takes.
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    /// Where the mistake is; inside a macro's body, where the macro was used.
    pub location: Option<Location>,
    /// Remarks on parts of the same construct, such as each operand's type.
    pub labels: Vec<Annotation>,
    /// Other places that bear on the mistake, such as an earlier declaration.
    pub notes: Vec<Annotation>,
    /// The macros that lead from `location` to the mistake, outermost first.
    pub expansions: Vec<MacroUse>,
    /// The `#include` lines that lead to the file of `location`, innermost first.
    pub included_from: Vec<Location>,
    /// What to do about it. Each line stands by itself.
    pub help: Option<String>,
    /// Alternative ways to remove the mistake, best first.
    pub fixes: Vec<Repair>,
    /// When several processors are checked or run at once, those that give it.
    pub processors: Vec<String>,
}

/// How serious a diagnostic is, after warning flags and pragmas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The compilation fails.
    Error,
    Warning,
    /// A fact about a launch or a flag that is no mistake.
    Note,
    /// What a pass did or could not do, as `-Rpass` or `-Rpass-missed` asked.
    Remark,
}

/// A range of text. Lines and columns count from 1, columns in bytes; the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// `column` and `end_column` in UTF-16 code units.
    #[serde(skip)]
    pub(crate) utf16_columns: (u32, u32),
    /// `file` and `line` whatever `#line` says.
    #[serde(skip)]
    pub(crate) physical: (String, u32),
    #[serde(skip)]
    pub(crate) excerpt: Excerpt,
}

/// A location in the file that holds its text.
#[derive(Clone, Copy, Debug)]
pub struct EditorRange<'a> {
    pub path: &'a str,
    /// Lines and UTF-16 columns, from 1.
    pub ends: [(u32, u32); 2],
}

impl<'a> EditorRange<'a> {
    pub fn of(location: &'a Location) -> EditorRange<'a> {
        let Location { line, end_line, utf16_columns: (start, end), .. } = *location;
        let (path, first) = &location.physical;
        EditorRange { path, ends: [(*first, start), (first + (end_line - line), end)] }
    }
}

/// A remark on a range of text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Annotation {
    pub message: String,
    pub location: Location,
}

/// A step through a macro's expansion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MacroUse {
    #[serde(rename = "macro")]
    pub name: String,
    /// The text in the macro's definition that leads to the mistake.
    pub location: Location,
}

/// Edits that together remove a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repair {
    pub edits: Vec<Edit>,
}

/// New text for a range, which is empty for an insertion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    pub location: Location,
    pub replacement: String,
}

impl Report {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
            Severity::Remark => "remark",
        })
    }
}

/// `file:line:column`
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
