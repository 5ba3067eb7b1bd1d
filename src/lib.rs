//! Checks and compiles C and OpenCL C kernels that use AMDGPU builtins.
//!
//! [`compile`] takes a [`Source`] and [`Options`], and gives the output and the diagnostics. It
//! prints nothing and writes no file, and several threads may call it at once.
//!
//! LLVM is loaded on the first call that needs it, from `$AMDCC_LLVM` if that is set. Device
//! libraries are found as the command finds them, so `$ROCM_PATH` counts too.
//!
//! ```
//! use amdcc::{Emit, Format, Options, Source, SourceKind};
//!
//! let options = Options::from_flags(["-cl-std=CL2.0", "-mcpu=gfx942"])?;
//! let text = "kernel void fill(global int *out) { *out = 42; }";
//! let source = Source::read("fill.cl", SourceKind::OpenCl, text.as_bytes())?;
//!
//! let compilation = amdcc::compile(&source, Emit::Assembly, &options)?;
//! eprint!("{}", Format::Human.render(&compilation.diagnostics));
//! let assembly = String::from_utf8(compilation.output.ok_or("the source has errors")?)?;
//! assert!(assembly.contains("global_store_dword"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]

mod back_end;
mod check;
mod command;
mod compile;
mod decode;
mod error;
mod fatal;
mod flags;
mod front_end;
mod generate;
mod invocation;
mod kernel;
mod libraries;
mod messages;
mod options;
mod project;
mod source;
mod target;

pub use amdcc_diagnostics::{
    Annotation, Edit, Format, Location, MacroUse, Repair, Report as Diagnostic, Severity,
};
pub use compile::{Compilation, Dependency, Emit, compile, diagnostic_codes};
pub use error::Error;
pub use options::Options;
pub use source::{Source, SourceKind};

/// For amdcc's own executable and tools. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::command::main;
    pub use crate::flags::manual_page;
    pub use crate::front_end::typed_tree;
}
