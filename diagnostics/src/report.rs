//! A diagnostic as users see it: its severity settled and its spans turned into files and lines.
//!
//! These types are part of amdcc's public library, and their serialized form is the JSON format.
//! Fields may be added, but none may be renamed or removed.

use std::fmt;

use serde::Serialize;

use crate::excerpt::Excerpt;

/// One error, warning, note or remark, with everything that explains it.
///
/// The `amdcc` crate calls it `Diagnostic`. [`Format::render`](crate::Format::render) gives it as
/// text, and serde as an element of the JSON format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The permanent name of this kind of diagnostic. For a warning, the name that `-W` takes.
    pub code: &'static str,
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong. The wording may change in any release; `code` does not.
    pub message: String,
    /// Where the mistake is; inside a macro's body, where the macro was used. `None` if it is in
    /// no source text, as a wrong flag is.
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
    /// The code is legal, but likely to be wrong.
    Warning,
    /// A fact about a launch or a flag that is no mistake.
    Note,
    /// What a pass did or could not do, as `-Rpass` or `-Rpass-missed` asked.
    Remark,
}

/// A range of text. Lines and columns count from 1, columns in bytes; the end is exclusive.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The path by which the file was opened, or the name that `#line` gives it.
    pub file: String,
    /// The line on which it starts.
    pub line: u32,
    /// The column of its first byte.
    pub column: u32,
    /// The line on which it ends.
    pub end_line: u32,
    /// The column just past its last byte.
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
    /// The remark.
    pub message: String,
    /// The text that it is about.
    /// The text to replace, in the file that holds it, whatever `#line` says.
    pub location: Location,
}

/// A step through a macro's expansion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MacroUse {
    /// The macro's name.
    #[serde(rename = "macro")]
    pub name: String,
    /// The text in the macro's definition that leads to the mistake.
    pub location: Location,
}

/// Edits that together remove a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// They do not overlap, and each refers to the text before any is made.
    pub edits: Vec<Edit>,
}

/// New text for a range, which is empty for an insertion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    pub location: Location,
    /// Empty for a removal.
    pub replacement: String,
}

impl Report {
    /// Whether it makes the compilation fail.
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

/// Leaves out the private fields, which hold the bytes of a whole line.
impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} to {}:{}", self.end_line, self.end_column)
    }
}
