//! The settings of a compilation.

use std::path::PathBuf;

use amdcc_codegen::{DebugInfo, Math};
use amdcc_diagnostics::{PathMap, Policy, WarningFlag};
use amdcc_lower::{OptLevel, Passes, Remarks, Tuning};
use amdcc_sema::tree::{Contraction, Visibility};
use amdcc_syntax::{Language, MacroOption};

use crate::compile::CODES;
use crate::flags::{self, Scope};
use crate::libraries::LibraryFlags;
use crate::messages::StandardOfC;
use crate::target::TargetFlags;
use crate::{Error, Source, SourceKind};

/// The target, the language and the other settings of a compilation.
///
/// The default is what the command does with no flags.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) target: TargetFlags,
    pub(crate) language: Option<Language>,
    pub(crate) preprocessor: PreprocessorFlags,
    pub(crate) math: MathFlags,
    pub(crate) code: CodeFlags,
    pub(crate) debug: DebugFlags,
    pub(crate) link: LinkFlags,
    pub(crate) passes: Passes,
    pub(crate) remarks: Remarks,
    pub(crate) warnings: Vec<WarningFlag>,
    /// `Some(0)` is no limit.
    pub(crate) error_limit: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PreprocessorFlags {
    pub runtime: Option<Runtime>,
    pub macros: Vec<MacroOption>,
    pub quote_dirs: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub system_dirs: Vec<PathBuf>,
    /// `--embed-dir`
    pub embed_dirs: Vec<PathBuf>,
    pub forced_includes: Vec<PathBuf>,
    pub omit_line_markers: bool,
    pub print_macros: bool,
    pub path_map: PathMap,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LinkFlags {
    pub libraries: LibraryFlags,
    /// For the linker, as they are.
    pub arguments: Vec<String>,
    pub objects: Vec<PathBuf>,
    /// An object that is made will be linked next.
    pub is_whole_program: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DebugFlags {
    pub dwarf_version: Option<u32>,
    /// Recorded in place of the current directory.
    pub directory: Option<String>,
    pub path_map: PathMap,
}

/// An OpenCL runtime, which defines some macros before a program's own options.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Runtime {
    Rocm,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MathFlags {
    pub single_precision_constant: bool,
    /// Apart from what the next two imply.
    pub liberties: Math,
    pub fast_relaxed_math: bool,
    pub fast_math: bool,
    pub contraction: Option<Contraction>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CodeFlags {
    pub level: Option<OptLevel>,
    pub skip_optimizer: bool,
    pub debug_info: Option<DebugInfo>,
    pub relaxed_aliasing: bool,
    pub wrapv: bool,
    pub uniform_work_groups: bool,
    pub kernel_arg_info: bool,
    /// `-fno-builtin`
    pub no_builtin: bool,
    pub visibility: Option<Visibility>,
    pub tuning: Tuning,
}

const DEFAULT_ERROR_LIMIT: usize = 20;

impl Options {
    /// Reads flags as the command does, each in a string of its own: `["-O3", "-D", "N=4"]`.
    ///
    /// # Errors
    ///
    /// When a flag is unknown or has a wrong value, or is one that only the command takes: those
    /// that choose an action, name an input, an output or an `@file`, or set the format of
    /// diagnostics.
    pub fn from_flags(flags: impl IntoIterator<Item: AsRef<str>>) -> Result<Options, Error> {
        let flags = flags.into_iter().map(|flag| flag.as_ref().to_owned());
        let (invocation, error) = flags::parse(flags, Scope::Library);
        error.map_or(Ok(()), Err)?;
        invocation.options.target.check()?;
        Ok(invocation.options)
    }

    /// As in clang, `-cl-std` makes a C file OpenCL C.
    pub(crate) fn language(&self, source: &Source) -> Result<Language, Error> {
        match (self.language, source.kind) {
            (Some(Language::C { .. }), SourceKind::OpenCl) => {
                Err(Error::new(StandardOfC { name: source.name.clone() }))
            }
            (Some(language), _) => Ok(language),
            (None, SourceKind::OpenCl) => Ok(Language::DEFAULT_OPENCL),
            (None, _) => Ok(Language::DEFAULT_C),
        }
    }

    pub(crate) fn level(&self, language: Language) -> OptLevel {
        self.code.level.unwrap_or(if language.is_opencl() { OptLevel::O2 } else { OptLevel::O0 })
    }

    /// `language` is `None` for IR, which is optimized only when a flag says so.
    pub(crate) fn lowering(&self, language: Option<Language>) -> amdcc_lower::Options {
        let level = language.map(|language| self.level(language)).or(self.code.level);
        amdcc_lower::Options {
            level: level.filter(|_| !self.code.skip_optimizer),
            passes: self.passes,
            remarks: self.remarks.clone(),
            tuning: self.code.tuning,
            ..Default::default()
        }
    }

    pub(crate) fn set_dwarf_version(&mut self, version: u32) {
        self.debug.dwarf_version = Some(version);
        self.code.debug_info.get_or_insert(DebugInfo::Full);
    }

    pub(crate) fn map_paths(&mut self, old: &str, new: &str) {
        self.debug.path_map.add(old, new);
        self.preprocessor.path_map.add(old, new);
    }

    pub(crate) fn policy(&self) -> Policy<'_> {
        let limit = self.error_limit.unwrap_or(DEFAULT_ERROR_LIMIT);
        Policy::new(&self.warnings, (limit != 0).then_some(limit), &CODES)
    }
}

impl Runtime {
    pub fn macros(self) -> [MacroOption; 2] {
        let definitions = match self {
            Runtime::Rocm => ["__OPENCL_VERSION__=200", "__IMAGE_SUPPORT__=1"],
        };
        definitions.map(|text| MacroOption::Define(text.to_owned()))
    }
}

impl DebugFlags {
    pub fn recorded_directory(&self) -> String {
        let current = || std::env::current_dir().unwrap_or_default().display().to_string();
        self.path_map.apply(&self.directory.clone().unwrap_or_else(current))
    }
}

impl MathFlags {
    pub fn is_fast(self) -> bool {
        self.fast_relaxed_math || self.fast_math
    }

    pub fn all_liberties(self) -> Math {
        if self.is_fast() { self.liberties | Math::FAST } else { self.liberties }
    }

    pub fn contraction(self) -> Contraction {
        let is_unsafe = self.all_liberties().contains(Math::UNSAFE);
        self.contraction.unwrap_or(if is_unsafe { Contraction::Fast } else { Contraction::On })
    }
}
