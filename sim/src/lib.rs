//! Internal to amdcc: runs a kernel's IR on the CPU, a wave at a time.
//!
//! [`kernels`] lists what a module offers. [`Program::decode`] turns one kernel, and all that it
//! reaches, into steps that no longer need LLVM. [`Program::run`] runs a [`Launch`] of them.
//!
//! | Module | Job |
//! | --- | --- |
//! | `decode` | IR to steps, with the meanings of LLVM's own instructions and intrinsics |
//! | `amdgpu` | The meanings of the `llvm.amdgcn.*` intrinsics |
//! | `library` | Those of the functions that the module only declares |
//! | `operation` | What a meaning is written with |
//! | `run` | Groups on threads, waves under a mask; `Wave` is what a step works on, and `access` its checked way to memory |
//! | `memory` | Objects, and the records that the race check keeps |
//! | `value` | Values as rows of 32-bit lanes, and arithmetic on their bits |
//!
//! Each uses those below it and none above. To make a builtin run, add its intrinsic to the
//! `match` of a file in `amdgpu`, and a test to `tests/run/amdgpu`.

mod amdgpu;
mod decode;
mod finding;
mod image;
mod kernel;
mod launch;
mod library;
mod memory;
mod messages;
mod operation;
mod run;
mod sampler;
mod site;
mod space;
mod value;
mod work_item;

use amdcc_diagnostics::Code;
pub use finding::{Finding, FindingKind};
pub use image::{Image, ImageShape};
pub use kernel::{ElementType, Kernel, Parameter, ParameterKind, Qualifiers, ValueType, kernels};
pub use launch::{Argument, End, Launch, LaunchError, Options, Outcome, Progress, Whereabouts};
pub use run::Program;
pub use sampler::SamplerMode;
pub use space::Space;

/// The codes of this crate's diagnostics, in one list for each catalog.
pub const CODES: &[&[Code]] = &[messages::CODES, amdgpu::CODES];
