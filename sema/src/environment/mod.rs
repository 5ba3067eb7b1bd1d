//! What exists before a unit's first line: predefined macros, OpenCL's prelude and built-in headers.

mod macros;
mod numeric;
mod prelude;

use amdcc_builtins::Target;
use amdcc_syntax::{BuiltInText, Language, MacroFamily, Predefined};

pub(crate) use self::macros::{has_blocks, target_macros};

/// The choices on the command line that a program can see.
#[derive(Clone, Copy, Debug)]
pub struct Environment<'a> {
    pub language: Language,
    pub target: &'a Target,
    pub optimization: Optimization,
    pub math: MathMode,
    pub sanitizes_addresses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimization {
    None,
    Speed,
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MathMode {
    Ieee,
    /// `-cl-finite-math-only`
    FiniteOnly,
    /// `-cl-fast-relaxed-math`
    FastRelaxed,
}

macro_rules! header {
    ($name:literal) => {
        ($name, include_str!(concat!("../../include/", $name)))
    };
}

const HEADERS: &[(&str, &str)] = &[
    header!("float.h"),
    header!("iso646.h"),
    header!("limits.h"),
    header!("stdalign.h"),
    header!("stdarg.h"),
    header!("stdatomic.h"),
    header!("stdbool.h"),
    header!("stdckdint.h"),
    header!("stdcountof.h"),
    header!("stddef.h"),
    header!("stdint.h"),
    header!("stdnoreturn.h"),
    // Clang's names for what the prelude and the library table already provide.
    ("opencl-c.h", ""),
    ("opencl-c-base.h", ""),
];

impl Environment<'_> {
    /// The value for [`PreprocessorOptions::built_in`](amdcc_syntax::PreprocessorOptions::built_in).
    pub fn built_in_text(&self) -> BuiltInText {
        let prelude = match self.language {
            Language::OpenCl(version) => {
                prelude::prelude(version, self.target.extensions(version.number()))
            }
            Language::C { .. } => Predefined::default(),
        };
        let triple = self.target.triple().to_string();
        let features: &[_] = if self.sanitizes_addresses { &["address_sanitizer"] } else { &[] };
        BuiltInText {
            macros: macros::predefined(self),
            prelude,
            headers: HEADERS,
            triple,
            features,
        }
    }
}

/// Source text that is put together from pieces, which is several times quicker than formatting it.
struct Source(String);

impl Source {
    fn new() -> Source {
        Source(String::with_capacity(8 << 10))
    }

    fn family(
        prefixes: &'static [&'static str],
        write: impl Fn(&mut Source) + Send + Sync + 'static,
    ) -> MacroFamily {
        MacroFamily::new(prefixes, move || {
            let mut source = Source::new();
            write(&mut source);
            source.0
        })
    }

    fn line(&mut self, pieces: &[&str]) {
        self.0.extend(pieces.iter().copied());
        self.0.push('\n');
    }

    fn define(&mut self, name: &[&str], body: &[&str]) {
        self.0.push_str("#define ");
        self.0.extend(name.iter().copied());
        self.0.push(' ');
        self.line(body);
    }

    fn flag(&mut self, name: &str) {
        self.define(&[name], &["1"]);
    }
}
