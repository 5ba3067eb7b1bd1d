//! Internal to amdcc: source locations, diagnostics and their renderings.
//!
//! Every stage reports plain [`Diagnostic`] values and prints nothing. Warning flags, line numbers
//! and macro expansion chains are applied only when a diagnostic is shown.

mod catalog;
mod diagnostic;
mod excerpt;
mod merge;
mod messages;
mod path_map;
mod policy;
mod render;
mod report;
mod resolve;
mod source_file;
mod source_map;
mod span;
mod spelling;
mod warning_pragma;

pub use catalog::{Code, Level, Message};
pub use diagnostic::{Diagnostic, Diagnostics, Fix, Label, Reported};
pub use excerpt::printable;
pub use merge::{Merged, merge, sort_by_place};
pub use messages::CODES;
pub use path_map::PathMap;
pub use policy::{Policy, WarningFlag};
pub use render::{Format, file_uri};
pub use report::{Annotation, Edit, EditorRange, Location, MacroUse, Repair, Report, Severity};
pub use source_file::SourceFile;
pub use source_map::{
    Expansion, FileRange, Origin, OutOfLocations, Position, SourceMap, UnitOrder,
};
pub use span::{Loc, Span};
pub use spelling::nearest;
pub use warning_pragma::{PragmaAction, PragmaLevel, WarningPragma};
