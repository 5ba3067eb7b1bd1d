//! Functions under the names that C and HIP give them, which say less than a mangled one.

use amdcc_llvm::runner_notes::UNSIGNED;

use super::Symbol;
use crate::operation::Operation;
use crate::value::Scalar;

/// The overload that an unmangled `name` stands for. IR has no signs, so an integer is C's `int`
/// unless the name or the declaration says otherwise.
pub(super) fn overload<'a>(name: &'a str, op: &Operation) -> Symbol<'a> {
    let callee = op.instruction.as_call().and_then(|call| call.callee());
    let is_declared_unsigned = callee.is_some_and(|it| it.attribute(UNSIGNED).is_some());
    let is_float = op.arguments.first().is_some_and(|it| it.scalar == Scalar::Float);
    let (name, is_unsigned) = match name {
        "labs" | "llabs" => ("abs", false),
        "llmin" | "llmax" => (&name[2..], false),
        "umin" | "umax" | "ullmin" | "ullmax" => (&name[name.len() - 3..], true),
        "erf" | "modf" | "isinf" | "ncdf" => (name, false),
        _ if is_float => (name.strip_suffix('f').unwrap_or(name), false),
        _ => (name, is_declared_unsigned),
    };
    Symbol { name, parameters: if is_unsigned { "j" } else { "i" } }
}
