//! What amdcc cannot do, in words that the parser and Sema share.

amdcc_diagnostics::diagnostics! {
    Unsupported { what: String } => Error(
        "unsupported", "amdcc does not support {what}",
        help: "compile this file with `clang -emit-llvm` and give amdcc the IR",
    );
    TooDeep { limit: u32 }
        => Fatal("nesting-limit", "this is nested or chained more than {limit} levels deep");
}
