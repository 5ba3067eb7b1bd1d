//! The `llvm.amdgcn.*` intrinsics. See [`Operation`] for how a meaning is written.

mod launch;
mod synchronization;

use crate::decode::{Decoded, Operation, first_that_knows};

/// `name` is what follows `llvm.amdgcn.`, without the types that an overloaded name ends in.
pub(crate) fn decode(name: &str, op: &mut Operation) -> Decoded {
    let families = [launch::decode, synchronization::decode];
    first_that_knows(families.into_iter().map(|decode| decode(name, op)))
}
