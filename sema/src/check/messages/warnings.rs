//! Warnings about ordinary C.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    DividesByZero => Warning("division-by-zero", "this divides by zero, which has no defined result");
    NegativeShift { count: i128 }
        => Warning("shift-count-negative", "a shift by {count} has no defined result");
    LongShift { count: i128, ty: ShownType, bits: u32 } => Warning(
        "shift-count-overflow",
        "a shift by {count} has no defined result, since {ty} has {bits} bits",
        help: "give the left operand a wider type, as in `1ul`",
    );
    OutsideArray { index: i128, length: u64 }
        => Warning("array-bounds", "index {index} is outside this array of length {length}");
    ConstantChanges { before: i128, after: i128, ty: ShownType } => Warning(
        "constant-conversion",
        "{before} does not fit {ty}, and becomes {after}",
        help: "add a cast if that is meant",
    );

    AssignsInCondition { comparison: &'static str } => Warning(
        "parentheses",
        "this condition is an assignment",
        help: "write `{comparison}` to compare, or put the assignment in parentheses",
    );
    ComparesFirst { first: &'static str, second: &'static str } => Warning(
        "parentheses",
        "`{first}` is applied before `{second}`",
        help: "put parentheses around the part that is meant to come first",
    );
    SumBeforeChoice { operator: &'static str } => Warning(
        "parentheses",
        "`{operator}` is applied before `?:`",
        help: "put parentheses around the part that is meant to come first",
    );
    BitsBeforeChoice { operator: &'static str } => Warning(
        "bitwise-conditional-parentheses",
        "`{operator}` is applied before `?:`",
        help: "put parentheses around the part that is meant to come first",
    );
    SumInShift { first: &'static str, second: &'static str } => Warning(
        "shift-op-parentheses",
        "`{first}` is applied before `{second}`",
        help: "put parentheses around the part that is meant to come first",
    );
    MixedBitwise { first: &'static str, second: &'static str } => Optional(
        "bitwise-op-parentheses",
        "`{first}` is applied before `{second}`",
        help: "say so with parentheses",
    );
    MixedLogical => Optional(
        "logical-op-parentheses",
        "`&&` is applied before `||`",
        help: "say so with parentheses",
    );
    NegatesLeftOnly { operator: &'static str } => Warning(
        "logical-not-parentheses",
        "this `!` applies only to the left operand of `{operator}`",
        help: "put parentheses around what it is meant to negate",
    );
    DoubledParentheses => Warning(
        "parentheses-equality",
        "doubled parentheses mark an assignment, but this is a comparison",
        help: "remove one pair, or write `=` to assign",
    );
    DanglingElse => Warning(
        "dangling-else",
        "this `else` branch belongs to the inner `if`",
        help: "add braces to show which `if` is meant",
    );

    Uninitialized { name: String } => Optional("uninitialized", "`{name}` is read before it is set");
    SometimesUninitialized { name: String }
        => Optional("sometimes-uninitialized", "`{name}` may be read before it is set");
    UnsetResource { name: String } => Warning(
        "uninitialized-descriptor",
        "`{name}` is used before it is set, so its base and size are whatever the registers hold",
        help: "set it with `__builtin_amdgcn_make_buffer_rsrc`",
    );
    EndWithoutResult { name: String, ty: ShownType }
        => Warning("return-type", "{name} can reach its end without returning {ty}");

    UnusedVariable { name: String } => Optional("unused-variable", "`{name}` is never used");
    UnusedConstant { name: String } => Optional("unused-const-variable", "`{name}` is never used");
    OnlySet { name: String }
        => Optional("unused-but-set-variable", "`{name}` is set, but its value is never used");
    UnusedFunction { name: String } => Optional("unused-function", "`{name}` is never called");

    WrongConversion { text: String, ty: ShownType } => Warning("format", "`{text}` cannot print {ty}");
    NoConversion { text: String }
        => Warning("format-invalid-specifier", "`{text}` is no conversion of `printf`",
            help: "write `%%` for a percent sign");
    NothingToPrint { text: String }
        => Warning("format-insufficient-args", "no argument is left for `{text}`");
    StarInFormat
        => Warning("format-star", "`printf` on a GPU has no `*`, and will lose its last arguments",
            help: "write the width or precision into the format");
    ValueNotPrinted => Warning("format-extra-args", "the format has no conversion for this argument");

    UndefinedInline { name: String } => Warning(
        "undefined-inline",
        "`{name}` is not inlined everywhere, and `inline` alone leaves no definition to link",
        help: "declare it `static inline`",
    );
    UnknownIntrinsic { label: String } => Warning(
        "unknown-intrinsic",
        "LLVM 22 has no intrinsic `{label}` for AMD GPUs, so a call of it cannot be linked",
        help: "use a `__builtin_amdgcn_*` function, which `amdcc explain` describes",
    );
}
