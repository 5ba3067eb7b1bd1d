//! What can be wrong with a number, a character constant or a string.

amdcc_diagnostics::diagnostics! {
    BadBinaryDigit { digit: char } => Error("invalid-number", "`{digit}` is not a binary digit");
    BadOctalDigit { digit: char } => Error("invalid-number", "`{digit}` is not an octal digit",
        help: "a leading `0` makes a number octal");
    BadIntegerSuffix { suffix: String }
        => Error("invalid-number", "an integer cannot end in `{suffix}`");
    BadFloatSuffix { suffix: String }
        => Error("invalid-number", "a floating-point number cannot end in `{suffix}`");
    EmptyExponent => Error("invalid-number", "this number's exponent has no digits");
    MissingExponent => Error("invalid-number", "a hexadecimal fraction needs an exponent",
        help: "add `p0` after the digits");
    IntegerTooLarge => Error("integer-too-large", "this number is too large for any integer type");

    UnknownEscape { letter: char }
        => Warning("unknown-escape-sequence", "`\\{letter}` is no escape, so it means `{letter}`",
            help: "write `\\\\` for a backslash");
    EscapeLacksDigits => Error("invalid-escape", "this escape has too few hexadecimal digits");
    BadEscapeBraces { letter: char, content: &'static str }
        => Error("invalid-escape", "`\\{letter}` needs {content} between braces",
            help: "write `\\\\` for a backslash");
    EscapeOutOfRange => Error("invalid-escape", "this escape's value does not fit in a character");
    BadUniversalName => Error("invalid-escape", "`\\u` and `\\U` cannot name this code point");
    LiteralNotUtf8 => Error("invalid-encoding", "a literal with a prefix must be written in UTF-8");
    EmptyCharacter => Error("invalid-character-constant", "there is no character in these quotes");
    CharacterTooLarge => Error("invalid-character-constant", "this does not fit in one character",
        help: "use double quotes for a string");
    SeveralCharacters => Warning("multichar", "these characters are packed into one `int`",
        help: "use double quotes for a string");
}
