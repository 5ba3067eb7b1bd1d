//! Internal to amdcc: loads libLLVM and wraps what inkwell lacks.
//!
//! Nothing is linked against LLVM. [`Llvm::load`] finds the library at run time, and its result is
//! the way to a [`Context`]. New IR is made with [`inkwell`] and [`build`]; IR of any origin is read
//! through [`ir`].

#![allow(unsafe_code, reason = "this crate is the boundary to LLVM's C API")]

pub mod build;
mod context;
pub mod ir;
pub mod library;
mod loader;
mod report;
mod search;
mod symbols;

pub use context::Context;
pub use inkwell;
pub use loader::{Defect, Llvm, LoadError, Version};
pub use report::{Position, Report, Severity};
pub use search::find_linker;
