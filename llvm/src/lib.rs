//! Internal to amdcc: loads libLLVM and wraps what inkwell lacks.
//!
//! Nothing is linked against LLVM. [`Llvm::load`] finds the library at run time, and its result is
//! the way to a [`Context`]. Code generation makes a module with [`inkwell`] and [`build`]. Passes
//! and the runner take IR of any origin, and read and change it through [`ir`] alone.

#![allow(unsafe_code, reason = "this crate is the boundary to LLVM's C API")]

pub mod build;
mod context;
pub mod ir;
pub mod library;
mod loader;
mod report;
pub mod runner_notes;
mod search;
mod symbols;

pub use context::Context;
pub use inkwell;
pub use loader::{Defect, Llvm, LoadError, Version};
pub use report::{Position, Report, Severity};
pub use search::find_linker;
