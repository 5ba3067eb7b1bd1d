//! The few mistakes that show only once symbols and instructions are made.

amdcc_diagnostics::diagnostics! {
    SymbolClash { symbol: String }
        => Error("symbol-clash", "the symbol `{symbol}` already stands for something else",
            help: "give one of the two another name or `asm` label");
    ForeignIntrinsic { name: String }
        => Error("invalid-intrinsic", "`{name}` is an intrinsic of another target");
    IntrinsicMisused { name: String, reason: String }
        => Error("invalid-intrinsic", "this call does not fit the intrinsic `{name}`",
            help: "LLVM says: {reason}");
    IntrinsicNotCalled { name: String }
        => Error("invalid-intrinsic", "`{name}` names an intrinsic, which can only be called");
    Internal { expected: &'static str }
        => Error("internal-error", "code generation expected {expected} here",
            help: "this is a bug in amdcc, not in the program");
}
