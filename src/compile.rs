//! Takes one source through the front end and the back end.

use std::path::PathBuf;
use std::sync::LazyLock;

use amdcc_diagnostics::{Code, Report};
use corosensei::on_stack;
use corosensei::stack::DefaultStack;

use crate::messages::NoStack;
use crate::{Error, Options, Source, SourceKind, back_end, front_end};

/// What a compilation makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Emit {
    /// Only diagnostics. For C and OpenCL C, LLVM is loaded only for inline assembly, intrinsics
    /// that an `asm` label names, and generic pointers on gfx6.
    Nothing,
    /// Preprocessed source. LLVM is not loaded.
    Preprocessed,
    /// LLVM IR as text.
    Ir,
    /// LLVM IR as bitcode.
    Bitcode,
    /// AMDGPU assembly as text.
    Assembly,
    /// A relocatable ELF object.
    Object,
    /// A linked code object, which a runtime can load.
    CodeObject,
    /// The text of `--report`, whose layout may change.
    Report,
}

/// The result of [`compile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// `None` exactly when a diagnostic is an error. For [`Emit::Nothing`] it is otherwise empty.
    pub output: Option<Vec<u8>>,
    /// In the order of the source.
    pub diagnostics: Vec<Report>,
    /// The files that the source included.
    pub dependencies: Vec<Dependency>,
}

/// A file that was included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dependency {
    /// The path by which it was opened.
    pub path: PathBuf,
    /// Whether it came through `-isystem`.
    pub is_system: bool,
}

/// What the command may do and a library may not.
#[derive(Clone, Copy, Default)]
pub(crate) struct Host {
    /// The process is about to end, so large structures need not be freed.
    pub exits_next: bool,
    pub on_fatal_error: Option<fn(reason: &str) -> !>,
}

/// The stages recurse up to their limits on nesting. Only the pages in use take memory.
pub(crate) const STACK_BYTES: usize = 256 << 20;

const COMPILER_CODES: &[&[Code]] = &[
    crate::messages::CODES,
    amdcc_diagnostics::CODES,
    amdcc_sema::GPU_CODES,
    amdcc_codegen::CODES,
    amdcc_lower::CODES,
];

pub(crate) static CODES: LazyLock<Vec<&[Code]>> = LazyLock::new(|| {
    [COMPILER_CODES, amdcc_syntax::CODES, amdcc_sema::CODES, amdcc_sim::CODES].concat()
});

/// Compiles `source`, reading any headers from disk.
///
/// Mistakes in the source are not an [`Error`]; they are in [`Compilation::diagnostics`].
///
/// # Errors
///
/// When the options do not suit the source, or LLVM or the linker is needed and missing.
///
/// # Fatal errors
///
/// LLVM ends the process when it cannot go on. C and OpenCL C can bring that about only through an
/// intrinsic that an `asm` label names, but IR can in many ways. Run the command for such input.
pub fn compile(source: &Source, emit: Emit, options: &Options) -> Result<Compilation, Error> {
    compile_for(Host::default(), source, emit, options)
}

/// The code of every diagnostic that amdcc can give, in alphabetical order.
pub fn diagnostic_codes() -> Vec<&'static str> {
    let codes = CODES.iter().copied().flatten().map(|code| code.name);
    codes.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub(crate) fn compile_for(
    host: Host,
    source: &Source,
    emit: Emit,
    options: &Options,
) -> Result<Compilation, Error> {
    on_large_stack(|| match source.kind {
        SourceKind::OpenCl | SourceKind::C => front_end::compile(host, source, emit, options),
        SourceKind::Ir => back_end::compile_ir(host, source, emit, options),
    })
}

/// A thread would do too, but starting one and its heap takes a tenth of a small check.
pub(crate) fn on_large_stack<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let stack = DefaultStack::new(STACK_BYTES);
    on_stack(stack.map_err(|error| Error::new(NoStack { reason: error.to_string() }))?, work)
}

impl Host {
    pub fn discard<T>(self, value: T) {
        if self.exits_next {
            std::mem::forget(value);
        }
    }
}

impl Compilation {
    /// Keeps `output` only if no diagnostic is an error, which under `-Werror` a warning may be.
    pub(crate) fn new(output: Option<Vec<u8>>, diagnostics: Vec<Report>) -> Compilation {
        let output = output.filter(|_| !diagnostics.iter().any(Report::is_error));
        Compilation { output, diagnostics, dependencies: Vec::new() }
    }
}
