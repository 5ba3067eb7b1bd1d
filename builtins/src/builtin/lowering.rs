//! How a call of a builtin becomes a constant or LLVM IR.

use super::{ARGUMENTS, Amdgpu, Custom, Lanewise, OUTPUTS, Requirement, SLOTS, Special};
use crate::pool::{Run, Text};
use crate::types::{Type, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    Intrinsic(Intrinsic),
    Custom(Custom),
    Amdgpu(Amdgpu),
    /// Every valid call is a constant, by the row's [`Fold`](super::Fold).
    Folded,
    Special(Special),
}

impl Lowering {
    /// The operation on its first argument that decides whether it needs a C library.
    pub fn lanewise(self) -> Option<Lanewise> {
        match self {
            Lowering::Custom(Custom::Lanewise(operation))
            | Lowering::Special(Special::Elementwise(operation)) => Some(operation),
            Lowering::Custom(Custom::Sincos) => Some(Lanewise::Sin),
            _ => None,
        }
    }
}

/// One call of an LLVM intrinsic.
///
/// Where the types of the two differ, an integer is truncated or zero-extended, a vector loses its
/// last lanes, a pointer changes its address space, and any other value keeps its bits. A texture
/// is passed as the descriptor that it points to, and a string as metadata. A struct result without
/// [`outputs`](Self::outputs) gives the lanes of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intrinsic {
    pub(super) name: Text,
    pub(super) requires: Requirement,
    pub(super) overloads: Run,
    pub(super) arguments: Run,
    pub(super) outputs: Run,
}

impl Intrinsic {
    /// The name without type suffixes, such as `llvm.amdgcn.raw.ptr.buffer.load`.
    pub fn name(self) -> &'static str {
        self.name.get()
    }

    /// What the back end needs for it, which may be less than the builtin asks.
    pub fn requires(self) -> Requirement {
        self.requires
    }

    /// Where the types that complete the name come from, in LLVM's order.
    pub fn overloads(self) -> &'static [Slot] {
        self.overloads.of(&SLOTS)
    }

    pub fn arguments(self) -> &'static [Argument] {
        self.arguments.of(&ARGUMENTS)
    }

    /// The pointer parameters that receive the fields of a struct result, from the second on.
    pub fn outputs(self) -> &'static [u8] {
        self.outputs.of(&OUTPUTS)
    }
}

/// Where a type in an intrinsic's name comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Result,
    Parameter(u8),
    /// A type that the builtin's own values are converted to or from.
    Fixed(FixedType),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedType(pub(super) TypeId);

impl FixedType {
    pub fn get(self) -> Type {
        self.0.get()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The builtin's argument with this index.
    Parameter(u8),
    /// Likewise, as the first active lane has it, since it must be in a scalar register.
    Uniform(u8),
    /// An `i1` constant.
    Flag(bool),
}
