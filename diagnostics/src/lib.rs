//! Internal to amdcc: source locations, diagnostics and their renderings.
//!
//! Every stage reports plain [`Diagnostic`] values and prints nothing. Warning flags, line numbers
//! and macro expansion chains are applied only when a diagnostic is shown.

mod catalog;
mod diagnostic;
mod span;
mod spelling;

pub use catalog::{Code, Level, Message};
pub use diagnostic::{Diagnostic, Diagnostics, Fix, Label, Reported};
pub use span::{Loc, Span};
pub use spelling::nearest;
