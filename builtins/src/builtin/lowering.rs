//! How a call of a builtin becomes a constant or LLVM IR.

use super::{ARGUMENTS, SLOTS};
use crate::pool::{Run, Text};
use crate::types::{Type, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    Intrinsic(Intrinsic),
    Custom(Custom),
    /// Every valid call is a constant, by the row's [`Fold`].
    Folded,
}

/// One call of an LLVM intrinsic.
///
/// An integer result of another width than the builtin's is truncated or zero-extended to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intrinsic {
    pub(super) name: Text,
    pub(super) overloads: Run,
    pub(super) arguments: Run,
    pub(super) wire: Option<TypeId>,
}

impl Intrinsic {
    /// The name without type suffixes, such as `llvm.amdgcn.raw.ptr.buffer.load`.
    pub fn name(self) -> &'static str {
        self.name.get()
    }

    /// Where the types that complete the name come from, in LLVM's order.
    pub fn overloads(self) -> &'static [Slot] {
        self.overloads.of(&SLOTS)
    }

    pub fn arguments(self) -> &'static [Argument] {
        self.arguments.of(&ARGUMENTS)
    }

    /// The type that the value in `slot` is bit-cast to or from, because LLVM cannot select an
    /// instruction for its own. It is then the overload type too.
    pub fn wire_type(self, slot: Slot) -> Option<Type> {
        self.wire.filter(|_| self.overloads().first() == Some(&slot)).map(TypeId::get)
    }
}

/// A value in a call of the builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Result,
    Parameter(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The builtin's argument with this index.
    Parameter(u8),
    /// An `i1` constant.
    Flag(bool),
}

/// A builtin that is more than one call of an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Custom {
    /// `llvm.assume`; nothing if the condition has side effects, since it is not evaluated.
    Assume,
    /// `llvm.assume` with an `align` bundle, giving the pointer.
    AssumeAligned,
    /// `llvm.is.constant`, for an operand that did not fold and has no side effects.
    ConstantP,
    /// `llvm.expect` when optimizing, otherwise the first argument.
    Expect,
    /// `llvm.memcpy` with the pointers' known alignments, giving the destination.
    Memcpy,
    /// `llvm.memmove`, likewise.
    Memmove,
    /// `llvm.memset` with the value cut to a byte, likewise.
    Memset,
    ShuffleVector,
    /// `llvm.sqrt` with the accuracy that the language allows.
    Sqrt,
    Unreachable,
    VaCopy,
    VaEnd,
    VaStart,
}

/// An operation of constant expressions. Integer ones work in the first parameter's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Infinity,
    /// A quiet NaN. The argument is a string literal: empty, or the payload as an integer.
    Nan,
    FirstArgument,
    /// Not a constant for 0.
    LeadingZeros,
    /// Not a constant for 0.
    TrailingZeros,
    CountOnes,
    SwapBytes,
    ReverseBits,
    /// Not a constant for the most negative value.
    IntegerAbs,
    FloatAbs,
    CopySign,
    FloatMin,
    FloatMax,
}
