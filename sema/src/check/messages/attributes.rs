//! Attributes and pragmas.

use amdcc_builtins::{Feature, TargetError};

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    UnknownAttribute { name: String }
        => Warning("unknown-attributes", "the attribute `{name}` is unknown and has no effect");
    AttributeArgument { name: String, expected: String }
        => Error("attribute-argument", "`{name}` takes {expected}");
    MisplacedAlignas { what: &'static str }
        => Error("invalid-alignas", "{what} cannot have `_Alignas`");
    AlignasTooLow { ty: ShownType, bytes: u32 } => Error(
        "invalid-alignas", "`_Alignas` cannot ask for less than the {bytes} bytes of {ty}",
        help: "`__attribute__((aligned(N)))` on a typedef can lower an alignment",
    );
    AlignValueIgnored { ty: ShownType } => Warning(
        "ignored-attributes",
        "`align_value` is for a pointer or a buffer resource, and says nothing of {ty}",
    );
    AlignasIgnored => Warning("ignored-attributes", "`_Alignas` has no effect in a type name");
    CleanupIgnored => Warning("ignored-attributes", "`cleanup` is only for automatic variables");
    NotTransparent => Warning(
        "ignored-attributes",
        "`transparent_union` needs a union of members of one size, the first an integer or a pointer",
    );
    TargetIgnored { reason: TargetError }
        => Warning("ignored-attributes", "{reason}, which `target` passes over");
    ForeignTarget { reason: TargetError } => Error(
        "function-target", "this function cannot be compiled to machine code: {reason}",
        help: "choose a processor that fits with `-mcpu`, or stop at IR with `-emit-llvm`",
    );
    NoBlockSaves { processor: &'static str } => Error(
        "function-target", "{processor} does not support `block-vgpr-csr`",
        help: "only gfx12 can save registers in blocks",
    );
    ForeignCall { name: String, reason: TargetError } => Warning(
        "foreign-call", "a call of {name} traps if it is reached: {reason}",
        help: "that is harmless if a test keeps this processor away from it",
    );
    InlinedFeature { name: String, feature: Feature } => Error(
        "function-target",
        "`{name}` is always inlined and needs `{feature}`, which this function lacks",
        help: "give this function `__attribute__((target(\"{feature}\")))`",
    );
    AliasDefined => Error("invalid-alias", "a definition cannot also be an alias");
    AliasTarget { kind: &'static str, symbol: String }
        => Error("invalid-alias", "this unit defines no {kind} with the symbol `{symbol}`");
    KernelOnlyAttribute { name: String }
        => Error("kernel-attribute", "only a kernel can have `{name}`");
    NotPlainText => Error(
        "attribute-argument",
        "this must be a plain string, neither empty nor with a zero in it",
    );
    UnknownExtension { name: String }
        => Warning("ignored-pragmas", "this target has no extension `{name}` to turn on or off");
    InvalidPack => Warning(
        "ignored-pragmas",
        "`pack` takes 1, 2, 4, 8 or 16, so this pragma has no effect",
    );
    NothingToPop
        => Warning("ignored-pragmas", "no `pack` was pushed, so this pragma has no effect");
    HintWithoutLoop => Error("loop-hint", "a loop hint must stand right before a loop");
    SecondLoopHint => Error("loop-hint", "this loop already has an unroll hint");
    RepeatedLoopHint => Error("loop-hint", "this loop already has such a hint");
    LoopHintCount => Error("loop-hint", "this count must be from 1 to 2147483647");
    UnmatchedPragma => Error("syntax", "this pragma needs a `push` before it");
    UnknownVisibility => Warning(
        "ignored-attributes", "a visibility is `default`, `hidden` or `protected`, so this has no effect",
    );
    UnrollCount => Error("loop-hint", "an unroll count must be from 0 to 2147483647");
}
