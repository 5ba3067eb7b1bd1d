//! Integers of more than 128 bits, which the optimizer makes of vectors and structs.

use std::cmp::Ordering;

use amdcc_llvm::ir::Opcode;

use super::{Decoded, Operation, Unsupported};

pub(super) fn arithmetic(_: Opcode, _: &mut Operation) -> Decoded {
    Err(Unsupported::Operation)
}

pub(super) fn compare(_: &mut Operation, _: bool, _: impl Fn(Ordering) -> bool) -> Decoded {
    Err(Unsupported::Operation)
}
