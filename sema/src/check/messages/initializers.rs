//! Initializers.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    OnlyVariablesAreInitialized
        => Error("invalid-initializer", "only a variable can have an initializer");
    CannotBeInitialized { what: &'static str }
        => Error("invalid-initializer", "{what} cannot have an initializer");
    ConstantNeedsInitializer
        => Error("invalid-initializer", "a variable in constant memory needs an initializer");
    ArrayNeedsList { ty: ShownType }
        => Error("invalid-initializer", "{ty} needs its elements in braces");
    InitializerNotConstant => Error("not-constant", "this initializer must be a constant");
    WrongDesignator { ty: ShownType } => Error("invalid-designator", "this names no part of {ty}");
    DesignatorPastEnd { value: i128 }
        => Error("invalid-designator", "the array has no element {value}");
    DesignatorRange { limit: u64 }
        => Error("invalid-designator", "a range must have from 1 to {limit} elements");
    VectorLaneCount { ty: ShownType, needed: String, given: u32 }
        => Error("vector-lane-count", "{ty} has {needed}, but this gives {given}");
    ExcessInitializers { ty: ShownType }
        => Warning("excess-initializers", "{ty} has no room for this value, which is dropped");
    StringTooLong { units: u64, length: u64 } => Warning(
        "excess-initializers",
        "the string has {units} characters, but the array only {length}",
    );
}
