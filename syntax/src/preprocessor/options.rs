//! What the preprocessor is told by the command line and by the rest of the compiler.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use amdcc_diagnostics::{Diagnostic, PathMap};

use crate::Language;

#[derive(Clone, Debug)]
pub struct PreprocessorOptions {
    pub language: Language,
    /// `-iquote`
    pub quote_dirs: Vec<PathBuf>,
    /// `-I`
    pub include_dirs: Vec<PathBuf>,
    /// `-isystem`
    pub system_dirs: Vec<PathBuf>,
    /// `--embed-dir`
    pub embed_dirs: Vec<PathBuf>,
    /// `-D` and `-U`, in order.
    pub macros: Vec<MacroOption>,
    /// `-include`
    pub forced_includes: Vec<PathBuf>,
    /// For an editor, which has a use for what follows.
    pub skips_missing_headers: bool,
    /// Someone will ask which macros there are, so those that the unit never names count too.
    pub lists_macros: bool,
    pub built_in: BuiltInText,
    /// Changes what `__FILE__` tells.
    pub path_map: PathMap,
    /// What `__DATE__` and `__TIME__` tell, in UTC.
    pub time: SystemTime,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroOption {
    /// `NAME`, `NAME=BODY` or `NAME(PARAMETERS)=BODY`
    Define(String),
    Undefine(String),
}

/// Source text that is part of the compiler.
#[derive(Clone, Debug, Default)]
pub struct BuiltInText {
    /// The predefined macros, read before `-D` and `-U`.
    pub macros: Predefined,
    /// Declarations read before `-include`.
    pub prelude: Predefined,
    /// Names and contents, searched after every directory.
    pub headers: &'static [(&'static str, &'static str)],
    /// The target triple, whose parts `__is_target_os` and its relatives compare with.
    pub triple: String,
    /// What flags add to the names that `__has_feature` and `__has_extension` know.
    pub features: &'static [&'static str],
}

#[derive(Clone, Debug, Default)]
pub struct Predefined {
    pub text: String,
    /// Defined after `text`. The predefined macros must not name theirs.
    pub families: Vec<MacroFamily>,
}

/// Macros whose definitions are not even written out until the unit spells a name like theirs.
#[derive(Clone)]
pub struct MacroFamily {
    pub(super) prefixes: &'static [&'static str],
    write: Arc<dyn Fn() -> String + Send + Sync>,
}

/// Answers `__has_builtin` and its relatives.
pub trait Capabilities {
    fn has_builtin(&self, name: &str) -> bool;

    /// `name` comes without the underscores of `__name__`.
    fn has_attribute(&self, name: &str) -> bool;

    /// The value of `__has_c_attribute(scope::name)`, which is 0 if `[[scope::name]]` is not read.
    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32;

    /// `name` comes without `-W`.
    fn has_warning(&self, name: &str) -> bool;

    fn has_blocks(&self) -> bool {
        false
    }

    /// Where one reading stands for several targets, the macros that they predefine differently.
    fn varying_macros(&self) -> Vec<String> {
        Vec::new()
    }

    /// A condition has applied `defined` to those varying macros. `outcome` evaluates it again for
    /// other answers, so that targets part only if the whole condition tells them apart.
    fn note_condition(
        &self,
        _names: &[String],
        _outcome: &mut dyn FnMut(&[bool]) -> ConditionOutcome,
    ) {
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct ConditionOutcome {
    pub(super) is_true: bool,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl PreprocessorOptions {
    pub fn new(language: Language) -> PreprocessorOptions {
        PreprocessorOptions {
            language,
            quote_dirs: Vec::new(),
            include_dirs: Vec::new(),
            system_dirs: Vec::new(),
            embed_dirs: Vec::new(),
            macros: Vec::new(),
            forced_includes: Vec::new(),
            skips_missing_headers: false,
            lists_macros: false,
            built_in: BuiltInText::default(),
            path_map: PathMap::default(),
            time: SystemTime::now(),
        }
    }
}

impl MacroFamily {
    /// `write` gives `#define` lines, each for a name that starts with one of `prefixes`.
    /// Those have at least two bytes.
    pub fn new(
        prefixes: &'static [&'static str],
        write: impl Fn() -> String + Send + Sync + 'static,
    ) -> MacroFamily {
        MacroFamily { prefixes, write: Arc::new(write) }
    }

    pub(super) fn definitions(&self) -> String {
        (self.write)()
    }
}

impl fmt::Debug for MacroFamily {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.prefixes.fmt(formatter)
    }
}

impl MacroOption {
    /// The directive that this option stands for. As in clang, a line break ends it.
    pub(super) fn directive(&self) -> String {
        let mut line = match self {
            MacroOption::Define(definition) => {
                let (name, body) = definition.split_once('=').unwrap_or((definition, "1"));
                format!("#define {name} {body}")
            }
            MacroOption::Undefine(name) => format!("#undef {name}"),
        };
        line.truncate(line.find(['\n', '\r']).unwrap_or(line.len()));
        line
    }
}
