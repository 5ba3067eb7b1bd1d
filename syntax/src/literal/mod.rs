//! What the spelling of a number, character or string means, for `#if` and for Sema alike.

pub(crate) mod messages;
mod number;
mod text;

pub use number::{
    FloatLiteral, FloatSuffix, IntegerLength, IntegerLiteral, Number, NumberError, imaginary_part,
    parse_number, without_separators,
};
pub(crate) use text::first_character;
pub use text::{
    CharacterLiteral, Encoding, StringLiteral, TextProblem, TextProblemKind, decode_character,
    decode_string, decode_string_as,
};
