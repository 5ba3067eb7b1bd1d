//! The preprocessor (translation phase 4): a whole unit in, its tokens out.
//!
//! Tokens come from a stack of open files, and macro expansions wait on a stack in front of those.
//! [`expand`] describes how the two are read.

mod built_in_macro;
mod condition;
mod conditional;
mod define;
mod directive;
mod dormant;
mod embed;
mod evaluate;
mod expand;
mod features;
mod file_system;
mod header;
mod include;
mod macro_table;
mod macro_use;
pub(crate) mod messages;
mod options;
mod pragma;
mod print;
mod query;
mod stray;
mod substitute;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use amdcc_diagnostics::{
    Diagnostic, Diagnostics, Message, Origin, SourceFile, SourceMap, Span, WarningPragma,
};

use self::conditional::Conditional;
use self::dormant::Dormant;
use self::expand::ActiveMacro;
pub use self::features::is_removed_macro;
pub use self::file_system::{Disk, FileSystem, read_source};
use self::header::Headers;
use self::include::OpenFile;
use self::macro_table::MacroTable;
pub use self::macro_use::MacroDefinition;
pub use self::options::{
    BuiltInText, Capabilities, ConditionOutcome, MacroFamily, MacroOption, Predefined,
    PreprocessorOptions,
};
use self::pragma::{PragmaLine, PragmaState};
pub use self::print::LineMarkers;
use crate::lexer::Dialect;
use crate::{Interner, Punct, Symbol, Token, TokenKind};

/// How deep includes, macro calls in arguments and the operators of `#if` may each nest.
const MAX_NESTING: usize = 200;
/// How many tokens the macros of one unit may copy or produce, and its headers may hold.
const MAX_TOKENS: usize = 10_000_000;
const MAX_INCLUSIONS: usize = 50_000;

#[derive(Debug, Default)]
pub struct Preprocessed {
    /// The last is [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub warning_pragmas: Vec<WarningPragma>,
    /// The main file and then each header on disk, once.
    pub files: Vec<FileRead>,
    /// Whether a fatal error cut `tokens` short.
    pub stopped_early: bool,
    /// How many of `tokens` the built-in prelude gave.
    prelude_len: usize,
    pragma_lines: Vec<PragmaLine>,
    macros: MacroTable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRead {
    pub path: PathBuf,
    pub is_system: bool,
}

/// The file that a unit is named after.
#[derive(Clone, Debug)]
pub struct MainFile {
    pub path: PathBuf,
    /// As [`read_source`] gives it.
    pub text: Vec<u8>,
}

pub fn preprocess(
    main: MainFile,
    options: &PreprocessorOptions,
    file_system: &dyn FileSystem,
    capabilities: &dyn Capabilities,
    sources: &mut SourceMap,
    interner: &mut Interner,
    diagnostics: &mut Diagnostics,
) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        options,
        file_system,
        capabilities,
        main_path: &main.path,
        dialect: options.language.into(),
        names: Names::new(interner),
        sources,
        interner,
        diagnostics,
        output: Preprocessed::default(),
        macros: MacroTable::default(),
        dormant: Dormant::default(),
        files: Vec::new(),
        headers: Headers::default(),
        conditionals: Vec::new(),
        pending: Vec::new(),
        active: Vec::new(),
        spare_buffers: Vec::new(),
        pasted: Vec::new(),
        arguments: Vec::new(),
        open_calls: 0,
        tokens_made: 0,
        strays: 0,
        counter: 0,
        pragmas: PragmaState::default(),
        end: Span::default(),
    };
    preprocessor.run(main.text);
    Preprocessed { macros: preprocessor.macros, ..preprocessor.output }
}

struct Preprocessor<'a> {
    options: &'a PreprocessorOptions,
    file_system: &'a dyn FileSystem,
    capabilities: &'a dyn Capabilities,
    main_path: &'a Path,
    dialect: Dialect,
    names: Names,
    sources: &'a mut SourceMap,
    interner: &'a mut Interner,
    diagnostics: &'a mut Diagnostics,
    output: Preprocessed,
    macros: MacroTable,
    dormant: Dormant<'a>,
    files: Vec<OpenFile>,
    headers: Headers,
    conditionals: Vec<Conditional>,
    /// Tokens to read before the current file's, the next one last.
    pending: Vec<Token>,
    active: Vec<ActiveMacro>,
    spare_buffers: Vec<Vec<Token>>,
    /// The result of the last `##`, kept for its room.
    pasted: Vec<u8>,
    /// The arguments of the open calls, those of the innermost last.
    arguments: Vec<substitute::Argument>,
    /// Macro calls whose arguments are being read or expanded.
    open_calls: usize,
    tokens_made: usize,
    /// How many invalid tokens have been reported.
    strays: usize,
    /// The next value of `__COUNTER__`.
    counter: u32,
    pragmas: PragmaState,
    /// Where reading ended.
    end: Span,
}

/// Names that the preprocessor looks for among ordinary tokens.
struct Names {
    defined: Symbol,
    pragma: Symbol,
    va_args: Symbol,
    va_opt: Symbol,
}

impl Names {
    fn new(interner: &mut Interner) -> Names {
        Names {
            defined: interner.intern("defined"),
            pragma: interner.intern("_Pragma"),
            va_args: interner.intern("__VA_ARGS__"),
            va_opt: interner.intern("__VA_OPT__"),
        }
    }
}

impl Preprocessor<'_> {
    fn run(&mut self, main_text: Vec<u8>) {
        let options = self.options;
        self.output.files.push(FileRead { path: self.main_path.into(), is_system: false });
        let varying = self.capabilities.varying_macros().into_iter();
        let varying = Vec::from_iter(varying.map(|name| self.interner.intern(name)));
        self.define_built_in_macros();
        self.read_text("<built-in>", &options.built_in.macros.text, Origin::BuiltIn);
        let built_in_symbols = self.interner.count();
        self.offer(&options.built_in.macros.families, built_in_symbols);
        self.macros.watch(&varying);
        for option in &options.macros {
            self.read_text("<command line>", &option.directive(), Origin::User);
        }
        self.read_text("<built-in>", &options.built_in.prelude.text, Origin::BuiltIn);
        self.offer(&options.built_in.prelude.families, built_in_symbols);
        self.output.prelude_len = self.output.tokens.len();
        self.output.pragma_lines.clear();
        for path in &options.forced_includes {
            self.open_forced_include(path);
            self.read_open_files();
        }
        self.open_main_file(main_text);
        self.read_open_files();
        self.output.tokens.push(Token::new(self.end, TokenKind::End, Symbol::EMPTY));
    }

    fn read_text(&mut self, name: &str, text: &str, origin: Origin) {
        self.open(Arc::new(SourceFile::new(name, text)), origin, None, None);
        self.read_open_files();
    }

    fn read_open_files(&mut self) {
        while !self.files.is_empty() {
            let token = self.next_expanded();
            match token.kind {
                TokenKind::Identifier if token.text == self.names.pragma => {
                    self.pragma_operator(token);
                }
                TokenKind::End => self.close_file(token),
                TokenKind::Invalid => {
                    let repaired = self.report_stray(token);
                    self.output.tokens.push(repaired);
                }
                _ => self.output.tokens.push(token),
            }
        }
    }

    /// Reports a fatal error. From here on every read gives [`TokenKind::End`].
    #[cold]
    fn stop(&mut self, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut self.output.stopped_early, true) {
            self.end = diagnostic.span.unwrap_or(self.end).after();
            self.diagnostics.push(diagnostic);
            self.files.clear();
        }
        self.pending.clear();
    }

    #[cold]
    fn stop_at(&mut self, span: Span, message: impl Message) {
        self.stop(Diagnostic::new(span, message));
    }

    fn expect(&mut self, found: Token, punct: Punct) -> Option<()> {
        if !found.is(punct) {
            self.expected(&format!("`{}`", punct.spelling()), found);
            return None;
        }
        Some(())
    }

    /// Reports that `found` is not what was `expected`, unless a fatal error took the input away.
    #[cold]
    fn expected(&mut self, expected: &str, found: Token) {
        if self.output.stopped_early {
            return;
        }
        if found.kind == TokenKind::Invalid {
            self.report_stray(found);
            return;
        }
        let span = found.span();
        let found = match found.kind {
            TokenKind::End => "the end of the line".to_owned(),
            _ => format!("`{}`", self.text(found)),
        };
        self.diagnostics.report(span, messages::Expected { expected: expected.into(), found });
    }

    fn spelling(&self, token: Token) -> &[u8] {
        text::spelling(token, self.interner)
    }

    fn text(&self, token: Token) -> String {
        String::from_utf8_lossy(self.spelling(token)).into_owned()
    }

    /// An empty buffer, which [`Self::recycle`] takes back.
    fn buffer(&mut self) -> Vec<Token> {
        self.spare_buffers.pop().unwrap_or_default()
    }

    fn recycle(&mut self, mut buffer: Vec<Token>) {
        buffer.clear();
        self.spare_buffers.push(buffer);
    }
}
