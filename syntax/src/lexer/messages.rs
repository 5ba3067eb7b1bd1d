//! What the lexer reports. It has no word on a bad token, which may yet be skipped.

amdcc_diagnostics::diagnostics! {
    UnicodeSpace { character: String }
        => Strict("unicode-whitespace", "this is {character}, not an ordinary space",
            help: "replace it with a space");
    NullCharacter => Warning("null-character", "zero bytes in this file are read as spaces",
        help: "if the file is UTF-16, save it as UTF-8 or with a byte-order mark");
    UnclosedComment => Fatal("unclosed-comment", "the file ends before this comment's `*/`");
    NestedComment => Warning("comment", "`/*` inside a comment does not start another");
    ContinuedComment
        => Warning("comment", "this backslash makes the next line part of the comment");
    SpacedSplice => Warning(
        "backslash-newline-escape",
        "this backslash joins two lines despite the space after it",
    );
    Trigraph { meaning: char } => Warning("trigraphs", "this trigraph is read as `{meaning}`",
        help: "in a string, write `?\\?` for two question marks");
    IgnoredTrigraph { meaning: char } => Warning(
        "trigraphs",
        "ISO C would read this trigraph as `{meaning}`, but GNU C does not",
    );
}
