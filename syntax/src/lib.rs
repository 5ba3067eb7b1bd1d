//! Internal to amdcc: the lexer, preprocessor and parser.

mod keyword;
mod language;
pub mod literal;
mod preprocessor;
mod symbol;
mod token;

pub use keyword::Keyword;
pub use language::{CStandard, ClVersion, Language};
pub use preprocessor::messages::CODES as PREPROCESSOR_CODES;
pub use symbol::{Interner, Symbol};
pub use token::{PragmaKind, Punct, Token, TokenFlags, TokenKind};
