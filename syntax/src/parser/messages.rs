//! What the parser reports.

pub(super) use crate::{TooDeep, Unsupported};

amdcc_diagnostics::diagnostics! {
    Expected { expected: String, found: String }
        => Error("syntax", "expected {expected}, found {found}");
    Missing { punct: &'static str, found: String }
        => Error("syntax", "expected `{punct}` before {found}");
    MisspelledKeyword { word: String }
        => Error("syntax", "`{word}` is neither a keyword nor a declared name");
    UnmatchedBrace => Error("syntax", "this `}}` closes nothing");
    ElseWithoutIf => Error(
        "syntax", "this `else` has no `if`",
        help: "look for a `;` after the condition, or for several statements without braces",
    );
    UnclosedFunction
        => Error("syntax", "a function begins here, but the one before it lacks a `}}`");
    NestedFunction => Error("nested-function", "a function cannot be defined inside another");
    LastMemberLacksSemicolon => Warning("missing-semicolon", "the last member lacks its `;`");

    SecondType { word: String }
        => Error("conflicting-specifiers", "`{word}` does not go with the type before it");
    SecondStorageClass { word: &'static str }
        => Error("conflicting-specifiers", "`{word}` does not go with the storage class before it");
    SecondQualifier { what: &'static str }
        => Error("conflicting-specifiers", "a type has only one {what}");
    MisplacedStorageClass { word: &'static str, place: &'static str }
        => Error("storage-class", "{place} cannot be `{word}`");

    MisplacedConstexpr => Error("storage-class", "only a variable can be `constexpr`");
    PragmaWithoutLoop => Error("loop-hint", "a loop hint must stand right before a loop");
    ContractionInMidBlock
        => Error("syntax", "this pragma must stand at file scope or at the start of a block");
    ForeignAttribute { name: String } => Warning(
        "unknown-attributes",
        "the attribute `{name}` is unknown and has no effect",
        help: "in `[[...]]`, an extension needs `gnu::` or `clang::` before its name",
    );
    MalformedPragma { usage: &'static str } => Warning(
        "ignored-pragmas",
        "this pragma is malformed and has no effect",
        help: "write {usage}",
    );
}
