//! Names that are missing, or declared twice.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    Undeclared { name: String } => Error("undeclared", "`{name}` is not declared");
    RemovedMacro { name: String } => Error(
        "undeclared", "`{name}` is not declared, since clang no longer defines this macro",
        help: "use `__builtin_amdgcn_wavefrontsize()`, or `__AMDCC_WAVEFRONT_SIZE__` for a constant",
    );
    LibraryFunctionUnavailable { name: String } => Error(
        "opencl-version", "`{name}` is not in this version of OpenCL C, or not on this processor",
        help: "choose the version with `-cl-std`",
    );
    ImplicitFunction { name: String }
        => Strict("implicit-function-declaration", "`{name}` is called, but not declared");
    UnknownType { name: String } => Error("unknown-type", "there is no type `{name}`");
    TypeAsValue { name: String } => Error("syntax", "expected a value, found the type `{name}`");
    MustBeCalled { name: String } => Error("not-a-value", "`{name}` can only be called");
    Redefinition { name: String } => Error("redefinition", "`{name}` is already defined");
    LibraryNameTaken { name: String } => Error(
        "redefinition", "`{name}` is a function of the OpenCL library", help: "choose another name",
    );
    TypedefRedefinition { name: String } => Warning(
        "typedef-redefinition",
        "the typedef `{name}` is repeated, which only C11 allows",
    );
    ConflictingTypes { name: String, new: ShownType, old: ShownType }
        => Error("conflicting-declaration", "`{name}` is {new} here, but was {old}");
    ConflictingLinkage { name: String } => Error(
        "conflicting-declaration",
        "`{name}` is `static` in one declaration, but not in the other",
    );
    OverloadableMismatch { name: String } => Error(
        "conflicting-declaration",
        "`{name}` is `overloadable` in one declaration, but not in the other",
    );
    WrongTag { name: String, keyword: &'static str }
        => Error("conflicting-declaration", "`{name}` was declared as `{keyword} {name}`");
}
