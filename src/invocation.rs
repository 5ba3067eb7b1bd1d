//! Everything that a command line asks for.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use amdcc_diagnostics::Format;
use amdcc_sim::Launch;

use crate::{Options, SourceKind};

#[derive(Debug, Default)]
pub(crate) struct Invocation {
    pub options: Options,
    pub inputs: Vec<String>,
    /// From `--concat`: the inputs are one unit.
    pub concat: bool,
    /// From `-p`.
    pub database: Option<PathBuf>,
    /// From `-x`.
    pub kind: Option<SourceKind>,
    pub query: Option<Query>,
    pub action: Option<Action>,
    /// From `-emit-llvm`, which combines with `-S` and `-c`.
    pub emit_llvm: bool,
    /// From `--report`.
    pub report: bool,
    pub output: Option<String>,
    /// From `-shared`: a code object is wanted, whatever the output is called.
    pub links: bool,
    pub is_verbose: bool,
    pub llvm_options: Vec<String>,
    pub dependencies: DependencyFlags,
    pub format: Option<Format>,
    pub color: Option<bool>,
    pub run: RunFlags,
}

/// What only `amdcc run` takes.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct RunFlags {
    pub kernel: Option<String>,
    pub launch: Launch,
    /// Each `--arg`, which can be read only when its parameter's type is known.
    pub arguments: Vec<String>,
    pub no_checks: bool,
    pub timeout: Option<Duration>,
    pub threads: Option<NonZeroUsize>,
    pub tolerance: f64,
}

/// A question about amdcc itself, which is answered in place of compiling.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Query {
    Help,
    Version,
    Processors,
    Triple,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Check,
    Preprocess,
    Assembly,
    Object,
}

#[derive(Debug, Default)]
pub(crate) struct DependencyFlags {
    /// `None` when no dependency file is asked for.
    pub headers: Option<Headers>,
    pub file: Option<String>,
    pub targets: Vec<RuleTarget>,
    pub phony_rules: bool,
    /// From `-M` and `-MM`, which make nothing else.
    pub are_the_output: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Headers {
    All,
    User,
}

#[derive(Debug)]
pub(crate) enum RuleTarget {
    /// From `-MT`, in Make's syntax.
    AsWritten(String),
    /// From `-MQ`.
    ToEscape(String),
}

impl DependencyFlags {
    pub fn write_to(&mut self, path: &str) {
        self.headers.get_or_insert(Headers::User);
        self.file = Some(path.to_owned());
    }
}

impl Invocation {
    pub fn list_only(&mut self, headers: Headers) {
        self.action = Some(Action::Preprocess);
        (self.dependencies.headers, self.dependencies.are_the_output) = (Some(headers), true);
    }

    pub fn set_emit_llvm(&mut self) {
        self.emit_llvm = true;
        self.action.take_if(|action| matches!(action, Action::Check | Action::Preprocess));
    }
}
