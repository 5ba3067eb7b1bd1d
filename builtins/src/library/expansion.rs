//! The library functions that become instructions. A variant with no comment has its function's name.

use crate::{AtomicOperation, AtomicUpdate, Family, Os, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    Atomic(Atomic),
    Common(Common),
    Convert(Convert),
    Geometric(Geometric),
    Integer(Integer),
    Math(Math),
    Media(Media),
    Memory(Memory),
    Native(Native),
    Relational(Relational),
    Selection(Selection),
    SubGroup(SubGroup),
    Synchronize(Synchronize),
    WorkItem(WorkItem),
}

impl Expansion {
    /// Only HSA says where a kernel finds the sizes of its launch.
    pub(super) fn suits(self, target: &Target) -> bool {
        match self {
            Self::WorkItem(WorkItem::Along(Axial::LocalId | Axial::GroupId))
            | Self::SubGroup(SubGroup::GetSubGroupLocalId | SubGroup::All | SubGroup::Any) => true,
            Self::WorkItem(_) | Self::SubGroup(_) => target.triple().os() == Os::AmdHsa,
            Self::Media(Media::Qsad) => target.processor().family() > Family::Gfx6,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    /// Of OpenCL C 1.x, which orders no other access.
    Relaxed(AtomicOperation),
    /// The same, with 1 as the operand.
    ByOne(AtomicUpdate),
    /// Of OpenCL C 2.0, whose orders and scope may be left out.
    Ordered(AtomicOperation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Common {
    Clamp,
    Degrees,
    Max,
    Min,
    Mix,
    Radians,
    Sign,
    Smoothstep,
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convert {
    Plain(Rounding),
    Saturating(Rounding),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Toward zero for an integer result, and otherwise to the nearest.
    ByDefault,
    ToNearestEven,
    TowardZero,
    Upward,
    Downward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometric {
    Cross,
    Dot,
    FastDistance,
    FastLength,
    FastNormalize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    Abs,
    AbsDiff,
    AddSat,
    Clz,
    Ctz,
    Hadd,
    Mad24,
    MadHi,
    MadSat,
    Mul24,
    MulHi,
    Popcount,
    Rhadd,
    Rotate,
    SubSat,
    Upsample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Math {
    Ceil,
    Copysign,
    Fabs,
    Fdim,
    Floor,
    Fma,
    Fmax,
    Fmin,
    Fract,
    HalfDivide,
    Ldexp,
    Mad,
    Maxmag,
    Minmag,
    Modf,
    Nan,
    Rint,
    Round,
    Sqrt,
    Trunc,
}

/// The functions whose names start with `amd_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Media {
    Bfe,
    Bfm,
    Bitalign,
    Bytealign,
    Lerp,
    Max3,
    Median3,
    Min3,
    Mqsad,
    Msad,
    Pack,
    Qsad,
    Sad,
    Sad4,
    Sadd,
    Sadhi,
    Sadw,
    /// With the number of the byte.
    Unpack(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Load,
    Store,
    LoadHalves(Packing),
    StoreHalves(Packing, Rounding),
    GetFence,
    Prefetch,
    ToGlobal,
    ToLocal,
    ToPrivate,
}

/// How vectors lie in an array of their elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Dense,
    /// As the vector type itself, so three lanes take the room of four.
    Aligned,
}

/// The functions whose names start with `native_`, and those with `half_` that they are good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    Cos,
    Divide,
    Exp,
    Exp2,
    Exp10,
    Log,
    Log2,
    Log10,
    Powr,
    Recip,
    Rsqrt,
    Sin,
    Sqrt,
    Tan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relational {
    Isequal,
    Isfinite,
    Isgreater,
    Isgreaterequal,
    Isinf,
    Isless,
    Islessequal,
    Islessgreater,
    Isnan,
    Isnormal,
    Isnotequal,
    Isordered,
    Isunordered,
    Signbit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    Any,
    Bitselect,
    Select,
    Shuffle,
    Shuffle2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubGroup {
    All,
    Any,
    GetEnqueuedNumSubGroups,
    GetMaxSubGroupSize,
    GetNumSubGroups,
    GetSubGroupId,
    GetSubGroupLocalId,
    GetSubGroupSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Synchronize {
    AtomicWorkItemFence,
    MemFence,
    ReadMemFence,
    SubGroupBarrier,
    WorkGroupBarrier,
    WriteMemFence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkItem {
    /// A query that takes a dimension.
    Along(Axial),
    GetGlobalLinearId,
    GetLocalLinearId,
    GetWorkDim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axial {
    EnqueuedLocalSize,
    GlobalId,
    GlobalOffset,
    GlobalSize,
    GroupId,
    LocalId,
    LocalSize,
    NumGroups,
}
