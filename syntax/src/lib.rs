//! Internal to amdcc: the lexer, preprocessor and parser.

pub mod ast;
mod keyword;
mod language;
mod lexer;
mod limits;
pub mod literal;
mod parser;
mod preprocessor;
mod symbol;
mod token;

pub use keyword::Keyword;
pub use language::{CStandard, ClVersion, Language};
pub use lexer::written_tokens;
pub use limits::{TooDeep, Unsupported};
pub use parser::Unparsed;
pub use preprocessor::{
    BuiltInText, Capabilities, ConditionOutcome, Disk, FileRead, FileSystem, LineMarkers,
    MacroDefinition, MacroFamily, MacroOption, MainFile, Predefined, Preprocessed,
    PreprocessorOptions, is_removed_macro, preprocess, read_source,
};
pub use symbol::{Interner, Symbol};
pub use token::{PragmaKind, Punct, Token, TokenFlags, TokenKind};

pub const CODES: &[&[amdcc_diagnostics::Code]] = &[
    literal::messages::CODES,
    lexer::messages::CODES,
    preprocessor::messages::CODES,
    parser::messages::CODES,
    limits::CODES,
];
