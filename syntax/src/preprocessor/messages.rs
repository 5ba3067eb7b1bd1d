//! What the preprocessor reports.

amdcc_diagnostics::diagnostics! {
    StrayCharacter { character: String }
        => Error("stray-character", "{character} has no meaning outside a string or comment");
    StrayByte { byte: u8 } => Error("stray-character", "the byte {byte:#04x} is not UTF-8",
        help: "save the file as UTF-8; only comments and strings may use another encoding");
    Lookalike { character: String, ascii: char }
        => Error("stray-character", "this is {character}, not `{ascii}`",
            help: "replace it with `{ascii}`");
    UnclosedQuote { quote: char }
        => Error("unclosed-quote", "the line ends before the closing `{quote}`");

    Expected { expected: String, found: String }
        => Error("preprocessor-syntax", "expected {expected}, found {found}");
    UnknownDirective { name: String }
        => Error("unknown-directive", "there is no directive `#{name}`");
    ExtraTokens { name: String } => Warning(
        "extra-tokens",
        "`#{name}` ignores the rest of this line",
        help: "remove it, or make it a comment with `//`",
    );
    DirectiveInArguments { name: String }
        => Error("directive-in-arguments", "`#{name}` cannot stand among a macro's arguments");
    UserError { text: String } => Error("error-directive", "#{text}");
    PragmaError { text: String } => Error("error-directive", "{text}");
    UserWarning { text: String } => Warning("#warnings", "#{text}");
    PragmaMessage { text: String } => Warning("#pragma-messages", "{text}");

    WithoutIf { name: String } => Error("unbalanced-conditional", "this `#{name}` has no `#if`");
    WithoutEndif { name: String }
        => Error("unbalanced-conditional", "this `#{name}` has no `#endif`");
    AfterElse { name: String }
        => Error("unbalanced-conditional", "`#{name}` cannot follow `#else`");
    DivisionByZero => Error("invalid-condition", "this condition divides by zero");
    CallInCondition { name: String } => Error(
        "invalid-condition",
        "`{name}` is no function-like macro, so `#if` cannot call it",
    );
    Undefined { name: String } => Optional("undef", "`{name}` is no macro, so it counts as 0");
    RemovedMacro { name: String }
        => Warning("removed-macro", "clang no longer defines `{name}`, so it counts as 0",
            help: "use `__AMDCC_WAVEFRONT_SIZE__`, or `__builtin_amdgcn_wavefrontsize()` outside `#if`");
    UndefinedTrue => Warning("undef-true", "`true` is no macro here, so it counts as 0",
        help: "write `1`, or include `<stdbool.h>`");

    DefinedAsMacro => Error("invalid-macro", "`defined` is an operator and cannot name a macro");
    RepeatedParameter { name: String }
        => Error("invalid-macro", "this macro already has a parameter `{name}`");
    PasteWithoutOperand => Error("invalid-macro", "`##` needs a token on each side");
    StringizeWithoutParameter => Error("invalid-macro", "a parameter's name must follow `#`");
    NestedVaOpt => Error("invalid-macro", "one `__VA_OPT__` cannot hold another");
    NoSpaceAfterMacroName
        => Warning("c99-extensions", "the macro's name ends here, and the rest is its body",
            help: "put a space between the name and the body");
    MacroRedefined { name: String }
        => Warning("macro-redefined", "`{name}` was already defined differently",
            help: "put `#undef {name}` first if the change is meant");
    BuiltInMacroChanged { name: String }
        => Warning("builtin-macro-redefined", "this takes away the built-in meaning of `{name}`");
    UnclosedCall { name: String }
        => Fatal("unclosed-macro-call", "this call of `{name}` has no `)`");
    ArgumentCount { name: String, wanted: String, given: usize }
        => Error("macro-argument-count", "`{name}` takes {wanted}, but is given {given}");
    BadPaste { left: String, right: String }
        => Error("invalid-token-paste", "`##` cannot make one token of `{left}` and `{right}`");
    BadStringize
        => Error("invalid-stringize", "`#` cannot make a string of text that ends in `\\`");

    MissingHeader { path: String } => Fatal("missing-header", "cannot find `{path}`",
        help: "name its directory with `-I`");
    MissingResource { path: String } => Fatal("missing-header", "cannot read `{path}`",
        help: "name its directory with `--embed-dir=`");
    UnreadableHeader { path: String, error: std::io::Error }
        => Fatal("missing-header", "cannot read `{path}`: {error}");
    IncludeNextInMainFile => Warning(
        "include-next-outside-header",
        "outside a header, `#include_next` is `#include`",
    );

    UnknownPragma => Optional("unknown-pragmas", "this pragma is unknown and has no effect");
    BadDiagnosticPragma => Warning(
        "ignored-pragmas",
        "this pragma is malformed and has no effect",
        help: "write `push`, `pop`, or one of `ignored`, `warning` and `error` before `\"-Wname\"`",
    );
    FloatPragma => Warning("ignored-pragmas", "this pragma has no effect on this target");
    PopWithoutPush => Warning("ignored-pragmas", "this `pop` has no `push`");
    PopMacroWithoutPush { name: String }
        => Warning("ignored-pragmas", "no `push_macro` has saved `{name}`");
    SystemHeaderInMainFile => Warning(
        "pragma-system-header-outside-header",
        "the main file cannot be a system header",
    );
    Poisoned { name: String }
        => Error("poisoned-name", "`#pragma GCC poison` has forbidden `{name}`");

    IncludesTooDeep { max: usize } => Fatal(
        "preprocessor-limit",
        "includes nest more than {max} deep",
        help: "a header that includes itself needs a guard or `#pragma once`",
    );
    TooManyIncludes { files: usize, tokens: usize } => Fatal(
        "preprocessor-limit",
        "this unit includes more than {files} files or {tokens} tokens",
    );
    CallsTooDeep { max: usize }
        => Fatal("preprocessor-limit", "macro calls nest more than {max} deep");
    ConditionTooDeep { max: usize }
        => Fatal("preprocessor-limit", "this condition nests more than {max} deep");
    TooManyParameters { max: usize }
        => Fatal("preprocessor-limit", "a macro may have at most {max} parameters");
    ExpansionTooLarge { max: usize }
        => Fatal("preprocessor-limit", "the macros of this unit expand to more than {max} tokens");
    TooManyStrays { max: usize }
        => Fatal("preprocessor-limit", "more than {max} pieces of this file are not C",
            help: "check that it is a source file");
    OutOfLocations
        => Fatal("preprocessor-limit", "the files and macro expansions of this unit exceed 4 GiB");
}
