//! Statements.

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    MisplacedStatement { word: &'static str, place: &'static str }
        => Error("misplaced-statement", "`{word}` must be inside {place}");
    RepeatedCase { value: i128 }
        => Error("repeated-case", "this `switch` already has a case for {value}");
    RepeatedDefault => Error("repeated-case", "this `switch` already has a `default`");
    UndefinedLabel { name: String }
        => Error("undefined-label", "this function has no label `{name}`");
    JumpIntoGuardedScope => Error(
        "invalid-jump",
        "no jump may enter a statement expression, or the scope of a variable-length array or a `cleanup`",
    );
    ReturnLacksValue { name: String, ty: ShownType }
        => Strict("return-mismatch", "{name} must return {ty}");
    ReturnHasValue { name: String }
        => Strict("return-mismatch", "{name} returns `void`, so this value has nowhere to go");
}
