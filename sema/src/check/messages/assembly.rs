//! Inline assembly.

amdcc_diagnostics::diagnostics! {
    OutputConstraint { text: String } => Error(
        "asm-constraint",
        "`{text}` is no constraint for an output",
        help: "write `=` or `+`, perhaps `&`, and then `v`, `s`, `a`, or a register such as \
               `{{v0}}` or `{{s[0:1]}}`",
    );
    InputConstraint { text: String } => Error(
        "asm-constraint",
        "`{text}` is no constraint for this input",
        help: "write `v`, `s`, `a`, a register such as `{{v0}}`, `n` for a constant, or the number \
               of an `=` output that no other input has",
    );
    MemoryOperand => Error(
        "asm-constraint",
        "amdcc does not support operands in memory, nor does LLVM for this target",
        help: "pass the address in a register and clobber \"memory\", or the value with `v` or `s`",
    );
    UnknownClobber { name: String }
        => Error("asm-constraint", "`{name}` is neither a register nor `memory`");
    NoAccumulators { processor: &'static str }
        => Error("asm-constraint", "{processor} has no `a` registers");
    AssemblyOperand { expected: String } => Error("asm-operand", "this operand must be {expected}");
    AssemblyEscape { part: String } => Error(
        "asm-template",
        "`{part}` has no meaning here",
        help: "`%0` and `%[name]` stand for operands; write `%%`, `%{{` and `%}}` for those \
               characters",
    );
}
