//! The intrinsics that every LLVM target has.

use super::arithmetic::float_operation;
use super::{Decoded, Operation, Unsupported};
use crate::value::Scalar;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name.split('.').next().unwrap_or(name) {
        "lifetime" | "assume" => Ok(()),
        "fma" | "fmuladd" => float_operation!(op, |a, b, c| a.mul_add(b, c)),
        _ => Err(Unsupported::Operation),
    }
}
