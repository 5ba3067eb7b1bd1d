//! Declarations and their types.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    DeclaresNothing => Warning("missing-declarations", "this declares nothing");
    ImplicitInt => Strict(
        "implicit-int",
        "this declaration has no type",
        help: "write `int` if that is meant",
    );
    OldStyleDefinition => Warning(
        "deprecated-non-prototype", "this definition lists its parameters without their types",
        help: "put the types in the parentheses; C23 removes this form",
    );
    NotAParameter { name: String }
        => Error("undeclared", "`{name}` is not in the list of parameters");
    NothingToInfer => Error(
        "invalid-type",
        "an inferred type needs a plain name and an expression to initialize it",
    );
    ReservedType => Error("invalid-type", "OpenCL reserves `long double`", help: "use `double`");
    RestrictNeedsPointer { ty: ShownType }
        => Error("invalid-type", "only a pointer can be `restrict`, not {ty}");
    BitIntWidth { min: u8, max: u8 }
        => Error("invalid-type", "this `_BitInt` must have from {min} to {max} bits");
    CannotBeComplex { ty: ShownType } => Error("invalid-type", "{ty} cannot be `_Complex`");
    ConstexprType { ty: ShownType } => Error("invalid-type", "{ty} cannot be `constexpr`");
    ConstexprValue { need: &'static str }
        => Error("not-constant", "a `constexpr` variable needs {need}");
    CannotBeAtomic { ty: ShownType } => Error("invalid-type", "{ty} cannot be atomic");
    InvalidResult { ty: ShownType } => Error("invalid-type", "{ty} cannot be a result");
    VoidParameter => Error("invalid-type", "a parameter cannot be `void`");
    OveralignedElement { ty: ShownType } => Error(
        "invalid-type",
        "{ty} cannot be in an array, since its size is no multiple of its alignment",
    );
    InvalidVectorElement { ty: ShownType }
        => Error("invalid-type", "a vector's lanes must be numbers, not {ty}");
    FlexibleArrayNotLast
        => Error("invalid-type", "an array without a length must be the last member");
    OverloadableNeedsPrototype => Error(
        "invalid-type",
        "an `overloadable` function needs a parameter list",
        help: "write `(void)` for none",
    );
    IncompleteType { what: &'static str, ty: ShownType }
        => Error("incomplete-type", "{what} needs a complete type, and {ty} is not one");
    TentativeArray => Warning(
        "tentative-definition-array",
        "this array has no length, so it gets one element",
    );
    TypeTooLarge => Error("type-too-large", "this type is larger than any object can be");
    NegativeArrayLength => Error("array-length", "an array's length cannot be negative");
    VariableLength { place: &'static str }
        => Error("array-length", "a variable-length array cannot be {place}");
    StarLength => Error("array-length", "`[*]` can only stand in a C prototype");
    VariableLengthInOpenCl
        => Error("array-length", "an array's length must be a constant in OpenCL");
    BitFieldWidth { min: u32, max: u32 }
        => Error("bit-field-width", "this bit-field's width must be from {min} to {max}");
    EnumeratorPastEnd => Error("enumerator-range", "no value comes after that of the enumerator before");
    EnumeratorOutOfRange { value: i128 }
        => Error("enumerator-range", "{value} does not fit in this enum");
    StorageClassHere { word: &'static str, what: &'static str }
        => Error("storage-class", "{what} cannot be `{word}`");
    NotAFunction { name: String } => Error(
        "storage-class",
        "`{name}` is not a function, so it cannot be `inline`, `kernel` or `_Noreturn`",
    );
    StaticAssertFailed { reason: String }
        => Error("static-assert", "static assertion failed{reason}");
    NotConstant { what: &'static str } => Error("not-constant", "{what} must be a constant");
    NotAnInteger { what: &'static str, ty: ShownType }
        => Error("not-an-integer", "{what} must be an integer, not {ty}");
}
