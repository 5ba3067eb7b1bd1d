//! Diagnostics about IR, which knows its source only as a file's name, a line and a column.

use amdcc_diagnostics::{Diagnostic, Message};
use amdcc_llvm::ir::Value;
use amdcc_llvm::{Position, Report, Severity};

use crate::messages::{BackEndError, BackEndStopped, BackEndWarning, HintIgnored, ReservedClobber};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Has no span. Whoever holds the files makes one from `position`.
    pub diagnostic: Diagnostic,
    pub position: Option<Position>,
    /// LLVM has no code for some operation, and does not say which call asked for it.
    pub is_missing_operation: bool,
}

impl Finding {
    pub(crate) fn new(position: Option<Position>, message: impl Message) -> Finding {
        Finding {
            diagnostic: Diagnostic::unlocated(message),
            position,
            is_missing_operation: false,
        }
    }

    /// Names the function where IR input has no lines.
    pub(crate) fn about(instruction: Value, message: impl Message) -> Finding {
        let mut finding = Finding::new(instruction.position(), message);
        if let Some(function) = instruction.function().filter(|_| finding.position.is_none()) {
            finding.diagnostic.message += &format!(", in `{}`", function.source_name());
        }
        finding
    }

    /// The C API gives no kind with a report, so its words decide. Tests make LLVM say each.
    pub(crate) fn from_report(report: Report) -> Finding {
        let Report { severity, position, message: text } = report;
        match severity {
            Severity::Error => Finding {
                is_missing_operation: text.starts_with("no libcall available"),
                ..Finding::new(position, BackEndError { text })
            },
            // "loop not unrolled", "loop not vectorized" and so on, after a hint that asked for it.
            Severity::Warning if text.starts_with("loop not ") => {
                Finding::new(position, HintIgnored { text })
            }
            Severity::Warning if text.starts_with("inline asm clobber list ") => {
                Finding::new(position, ReservedClobber { text })
            }
            Severity::Warning => Finding::new(position, BackEndWarning { text }),
        }
    }
}

/// What the handler given to [`amdcc_llvm::Llvm::on_fatal_error`] should show.
pub fn fatal_error(reason: &str) -> Diagnostic {
    // A failure to select an instruction goes on with a dump of its operands, and then the function.
    let first_line = reason.lines().next().unwrap_or_default();
    let reason = match reason.rsplit_once("\nIn function: ") {
        Some((_, function)) => format!("{first_line}, in `{}`", function.trim_end()),
        None => first_line.to_owned(),
    };
    Diagnostic::unlocated(BackEndStopped { reason })
}
