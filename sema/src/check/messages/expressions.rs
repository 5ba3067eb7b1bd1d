//! Literals, operators, members and calls.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    IntegerTooLarge => Error("integer-too-large", "this number does not fit in 64 bits");
    InvalidFloatLiteral
        => Error("invalid-number", "this is no floating-point literal of this language");
    ImplicitlyUnsigned => Warning(
        "implicitly-unsigned-literal",
        "this number fits no signed type, so it is unsigned",
    );
    LiteralRange { ty: ShownType, outcome: &'static str } => Warning(
        "literal-range",
        "this number is out of the range of {ty}, and becomes {outcome}",
    );
    MixedStringPrefixes
        => Error("string-prefix", "strings with different prefixes cannot be joined");

    InvalidOperand { operator: &'static str, ty: ShownType }
        => Error("invalid-operands", "`{operator}` does not take {ty}");
    InvalidOperands { operator: &'static str, left: ShownType, right: ShownType }
        => Error("invalid-operands", "`{operator}` does not take {left} and {right}");
    ScalarOutranksLane { scalar: ShownType, vector: ShownType }
        => Error("invalid-operands", "{scalar} may not fit in a lane of {vector}");
    MaskMismatch { mask: ShownType, result: ShownType } => Error(
        "invalid-operands",
        "{mask} cannot choose the lanes of {result}: their number and width must match",
    );
    ChainedComparison { first: &'static str, second: &'static str } => Strict(
        "parentheses",
        "`a {first} b {second} c` compares `c` with the 0 or 1 that `a {first} b` gives",
        help: "write `a {first} b && b {second} c`, or put the first comparison in parentheses",
    );
    MeasuresBitField
        => Error("invalid-operands", "a bit-field has no size, alignment or offset in bytes");
    NotACondition { ty: ShownType } => Error("invalid-condition", "{ty} cannot be a condition");
    FloatChoice { ty: ShownType } => Error(
        "invalid-condition",
        "{ty} cannot be the condition of `?:` in OpenCL C",
        help: "compare it with zero",
    );
    NotAssignable { reason: &'static str }
        => Error("not-assignable", "this cannot be changed, since {reason}");
    NoAddress { what: &'static str } => Error("no-address", "{what} has no address");
    ComparesDistinctPointers { left: ShownType, right: ShownType }
        => Warning("compare-distinct-pointer-types", "this compares {left} with {right}");
    ComparesPointerWithInteger { pointer: ShownType, integer: ShownType }
        => Warning("pointer-integer-compare", "this compares {pointer} with {integer}");
    ChoosesDistinctPointers { left: ShownType, right: ShownType } => Warning(
        "pointer-type-mismatch",
        "this chooses between {left} and {right}, and gives a pointer to `void`",
    );
    ChoosesPointerOrInteger { pointer: ShownType, integer: ShownType }
        => Warning("conditional-type-mismatch", "this chooses between {pointer} and {integer}");
    RepeatedAssociation => Error("generic-selection", "`_Generic` already has this choice");
    NoAssociation { ty: ShownType }
        => Error("generic-selection", "`_Generic` has no choice for {ty}, and no `default`");

    NoSuchMember { ty: ShownType, name: String }
        => Error("no-such-member", "{ty} has no member `{name}`");
    HasNoMembers { ty: ShownType } => Error("no-such-member", "{ty} has no members");
    WrongMemberOperator { ty: ShownType, wanted: &'static str }
        => Error("member-operator", "the members of {ty} are reached with `{wanted}`");
    GnuVectorSwizzle { ty: ShownType } => Error(
        "invalid-swizzle", "{ty} has no named lanes",
        help: "index it with `[]`, or first assign it to a vector such as `uint4`",
    );
    NotASwizzle { name: String } => Error(
        "invalid-swizzle", "`.{name}` names no lanes",
        help: "use letters from `xyzw`, `s` and hexadecimal digits, or `lo`, `hi`, `even` or `odd`",
    );
    SwizzlePastEnd { name: String, lanes: String }
        => Error("invalid-swizzle", "`.{name}` goes past the vector's {lanes}");
    SwizzleLength { count: u32 } => Error("invalid-swizzle", "no vector has {count} lanes");
    ColourSwizzle => Warning(
        "opencl-unsupported-rgba",
        "`rgba` names lanes only from OpenCL C 3.0 on",
        help: "use `xyzw`",
    );

    NotCallable { ty: ShownType } => Error("not-callable", "{ty} is not a function");
    ArgumentCount { name: String, needed: String, given: usize }
        => Error("argument-count", "{name} takes {needed}, but the call has {given}");
    NoMatchingOverload { name: String, arguments: String, forms: String } => Error(
        "no-matching-overload",
        "no form of `{name}` takes `({arguments})`",
        help: "the nearest: {forms}",
    );
    AmbiguousCall { name: String, arguments: String, forms: String } => Error(
        "ambiguous-call", "more than one form of `{name}` takes `({arguments})`",
        help: "cast the arguments to choose among {forms}",
    );
}
