//! The preprocessor, from text and headers in memory to tokens and diagnostics.

mod directives;
mod families;
mod lexing;
mod limits;
mod locations;
mod macros;

use std::io;
use std::path::{Component, Path, PathBuf};

use amdcc_diagnostics::{Diagnostics, SourceMap};
use amdcc_syntax::{
    Capabilities, FileSystem, Interner, Language, LineMarkers, MainFile, Preprocessed,
    PreprocessorOptions, Token, TokenKind, preprocess,
};

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl FileSystem for Files<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|file| Path::new(file.0) == self.canonical(path));
        file.map(|file| file.1.into()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.components().filter(|&part| part != Component::CurDir).collect()
    }
}

struct OneOfEach;

impl Capabilities for OneOfEach {
    fn has_builtin(&self, name: &str) -> bool {
        name == "__builtin_trap"
    }

    fn has_attribute(&self, name: &str) -> bool {
        name == "packed"
    }

    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32 {
        u32::from((scope, name) == (Some("gnu"), "packed"))
    }

    fn has_warning(&self, name: &str) -> bool {
        name == "undef"
    }
}

struct Unit {
    output: Preprocessed,
    sources: SourceMap,
    interner: Interner,
    diagnostics: Diagnostics,
}

impl Unit {
    fn new(text: impl AsRef<[u8]>, options: &PreprocessorOptions, files: &[(&str, &str)]) -> Unit {
        let main = MainFile { path: "main.c".into(), text: text.as_ref().into() };
        let (mut sources, mut interner, mut diagnostics) = Default::default();
        let output = preprocess(
            main,
            options,
            &Files(files),
            &OneOfEach,
            &mut sources,
            &mut interner,
            &mut diagnostics,
        );
        Unit { output, sources, interner, diagnostics }
    }

    fn c(text: impl AsRef<[u8]>) -> Unit {
        Unit::new(text, &c_options(), &[])
    }

    fn opencl(text: &str) -> Unit {
        Unit::new(text, &PreprocessorOptions::new(Language::DEFAULT_OPENCL), &[])
    }

    /// The tokens, with one space between each two.
    fn tokens(&self) -> String {
        let (end, tokens) = self.output.tokens.split_last().unwrap();
        assert_eq!(end.kind, TokenKind::End);
        let spell = |token: &Token| match token.kind {
            TokenKind::Punct(punct) => punct.spelling().to_owned(),
            TokenKind::Pragma(_) | TokenKind::PragmaEnd | TokenKind::Invalid => {
                format!("{:?}", token.kind)
            }
            _ => self.interner.name(token.text).to_owned(),
        };
        tokens.iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    /// `line:column code` for each diagnostic.
    fn problems(&self) -> Vec<String> {
        let describe = |diagnostic: &amdcc_diagnostics::Diagnostic| {
            let position = self.sources.position(diagnostic.span.unwrap().start).unwrap();
            format!("{}:{} {}", position.line, position.column, diagnostic.code.name)
        };
        self.diagnostics.iter().map(describe).collect()
    }

    fn printed(&self, markers: LineMarkers) -> String {
        String::from_utf8(self.output.print(markers, &self.sources, &self.interner)).unwrap()
    }

    #[track_caller]
    fn gives(&self, tokens: &str, problems: &[&str]) {
        assert_eq!(self.problems(), problems);
        assert_eq!(self.tokens(), tokens);
    }
}

fn c_options() -> PreprocessorOptions {
    PreprocessorOptions::new(Language::DEFAULT_C)
}

#[track_caller]
fn expands(text: &str, tokens: &str) {
    Unit::c(text).gives(tokens, &[]);
}
