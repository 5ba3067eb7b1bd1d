//! The `llvm.amdgcn.*` intrinsics. See [`Operation`] for how a meaning is written.

mod bits;
mod buffer;
mod conversion;
mod division;
mod dot;
mod hint;
mod launch;
mod lds;
mod mask;
mod math;
mod matrix;
mod messages;
mod number;
mod permute;
mod synchronization;

pub(crate) use messages::CODES;
pub(crate) use permute::reads_inactive_lanes;

use crate::operation::{Decoded, Operation, first_that_knows};

/// `name` is what follows `llvm.amdgcn.`, without the types that an overloaded name ends in.
pub(crate) fn decode(name: &str, op: &mut Operation) -> Decoded {
    let families = [
        launch::decode,
        synchronization::decode,
        hint::decode,
        buffer::decode,
        lds::decode,
        mask::decode,
        permute::decode,
        bits::decode,
        math::decode,
        division::decode,
        conversion::decode,
        dot::decode,
        matrix::decode,
    ];
    first_that_knows(families.into_iter().map(|decode| decode(name, op)))
}
