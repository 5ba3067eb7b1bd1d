//! Internal to amdcc: runs a kernel's IR on the CPU, a wave at a time.
//!
//! [`kernels`] lists what a module offers. [`Program::decode`] turns one kernel, and all that it
//! reaches, into steps that no longer need LLVM. [`Program::run`] runs a [`Launch`] of them.
//!
//! | Module | Job |
//! | --- | --- |
//! | `value` | Values as rows of 32-bit lanes |
//! | `decode` | IR to steps; `Operation` is what a function's meaning is written with |
//! | `run` | Groups on threads, waves under a mask; `Wave` is what a step works on |
//! | `memory` | Addresses, objects, and the checks on accesses |
//! | `amdgpu` | The `llvm.amdgcn.*` intrinsics |
//! | `library` | Functions that the module only declares |

mod amdgpu;
mod decode;
mod finding;
mod kernel;
mod launch;
mod library;
mod memory;
mod messages;
mod operation;
mod program;
mod run;
mod value;

use amdcc_diagnostics::Code;
pub use finding::{Finding, FindingKind};
pub use kernel::{ElementType, Kernel, Parameter, ParameterKind, ValueType, kernels};
pub use launch::{Argument, End, Launch, LaunchError, Options, Outcome, Progress, Whereabouts};
pub use library::{Image, ImageShape, UNSIGNED_ATTRIBUTE};
pub use memory::Space;
pub use program::Program;

/// The codes of this crate's diagnostics, in one list for each catalog.
pub const CODES: &[&[Code]] = &[messages::CODES, amdgpu::CODES];
