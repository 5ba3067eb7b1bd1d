//! Conversions and casts.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    IncompatibleTypes { change: String } => Error("incompatible-types", "{change} is not allowed");
    IntConversion { change: String } => Strict(
        "int-conversion",
        "{change} mixes a pointer and an integer",
        help: "add a cast if that is meant",
    );
    IncompatiblePointers { change: String } => Strict(
        "incompatible-pointer-types",
        "{change} changes the type pointed to",
        help: "add a cast if that is meant",
    );
    IncompatibleFunctionPointers { change: String }
        => Strict("incompatible-function-pointer-types", "{change} changes the function's type");
    DiscardsQualifiers { change: String }
        => Warning("incompatible-pointer-types-discards-qualifiers", "{change} loses a qualifier");
    PointerSign { change: String }
        => Warning("pointer-sign", "{change} changes the sign of the type pointed to");
    InvalidCast { from: ShownType, to: ShownType }
        => Error("invalid-cast", "{from} cannot be cast to {to}");
    SizesDiffer { from: ShownType, from_size: u64, to: ShownType, to_size: u64 } => Error(
        "invalid-cast",
        "{from} cannot be reinterpreted as {to}: their sizes are {from_size} and {to_size}",
    );
    LanesDiffer { from: ShownType, to: ShownType }
        => Error("invalid-cast", "{from} and {to} must be vectors with the same number of lanes");
}
