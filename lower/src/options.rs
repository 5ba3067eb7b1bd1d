//! What the command line says about the passes.

use crate::{Libraries, OptLevel, Remarks, Sanitizer, Tuning};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// With `None`, LLVM's optimizer does not run, and the back end works as at `-O2`.
    pub level: Option<OptLevel>,
    pub tuning: Tuning,
    pub passes: Passes,
    pub remarks: Remarks,
    pub libraries: Libraries,
    /// The module's debug information is there for the passes alone, and is left out of the output.
    pub strips_debug_info: bool,
    /// The module calls intrinsics that no front end has checked against the processor.
    pub checks_intrinsics: bool,
}

/// The passes that a flag turns on or off.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passes {
    /// `-fscalarize-data`
    pub scalarize_data: bool,
    /// `-fno-scalar-buffer-loads`
    pub no_scalar_buffer_loads: bool,
    /// `-fsanitize`
    pub sanitizer: Option<Sanitizer>,
}

impl Options {
    pub(crate) fn optimizes(&self) -> bool {
        self.level.is_some_and(|level| level != OptLevel::O0)
    }

    /// Whether the passes have a use for source lines.
    pub fn needs_lines(&self) -> bool {
        self.remarks.any() || self.passes.sanitizer.is_some()
    }
}
