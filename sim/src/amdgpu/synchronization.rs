//! Barriers, and the waits that make them order LDS.

use crate::decode::{Decoded, Operation, Unsupported};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "s.barrier" => op.meet(|_| Ok(())),
        "wave.barrier" => Ok(()),
        _ => Err(Unsupported::Operation),
    }
}
