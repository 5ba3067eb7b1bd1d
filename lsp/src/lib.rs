//! Internal to amdcc: the language server.
//!
//! Each edit checks the whole unit again, exactly as the command would. The names that hover,
//! completion and the like need are indexed only when one of those is asked for.

mod client;
mod completion;
mod describe;
mod diagnostics;
mod documents;
mod hover;
mod names;
mod server;
mod signature_help;
mod symbols;
mod text;
mod view;

use std::path::Path;

use amdcc_diagnostics::Report;
use amdcc_syntax::{FileSystem, MainFile};

pub use server::{Ending, serve};

/// What the server needs of the driver, which knows a project's flags.
pub trait Compiler {
    /// Everything that a check of `file` gives, mistakes in its flags included.
    fn check(&mut self, file: MainFile, files: &(dyn FileSystem + Sync)) -> Vec<Report>;

    /// For the first of the file's processors, and the usual ones if its flags are wrong.
    fn options(&mut self, file: &Path) -> amdcc_sema::Options;
}
