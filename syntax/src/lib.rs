//! Internal to amdcc: the lexer, preprocessor and parser.

mod keyword;
mod language;
mod symbol;
mod token;

pub use keyword::Keyword;
pub use language::{CStandard, ClVersion, Language};
pub use symbol::{Interner, Symbol};
pub use token::{PragmaKind, Punct, Token, TokenFlags, TokenKind};
