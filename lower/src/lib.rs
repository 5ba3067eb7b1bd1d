//! Internal to amdcc: IR passes, optimization and emission.
//!
//! This crate takes a module from the front end or from [`read`], and knows nothing of source
//! code. A [`Lowering`] runs the pipeline on it and emits it.

mod analysis;
mod bits;
mod buffer_access;
mod constant_expressions;
mod device_libraries;
mod emit;
mod finding;
mod input;
mod library_calls;
mod link;
mod machine;
mod messages;
mod options;
mod passes;
mod pipeline;
mod remarks;
mod report;
mod spaces;
mod static_lds;

pub use device_libraries::{Libraries, LibraryMath, LibrarySearch, missing_symbols};
pub use emit::Format;
pub use finding::{Finding, fatal_error};
pub use input::{Input, read};
pub use link::{LinkFailure, Linker};
pub use machine::{OptLevel, Tuning};
pub use messages::CODES;
pub use options::{Options, Passes};
pub use passes::Sanitizer;
pub use pipeline::Lowering;
pub use remarks::{PassPattern, Remarks};
