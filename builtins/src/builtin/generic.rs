//! The checks, code and constant values that the rows of `tables/generic.toml` name.

use super::Atomic;
use crate::Scalar;

/// A builtin that no C prototype describes. The variant decides both its check and its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// `(integer or pointer, power of two)`
    Align(Aligning),
    /// `(size_t)`, giving a pointer into the function's frame.
    Alloca,
    /// `(number or vector)`, not evaluated, giving zero of its type.
    AnyValue,
    /// `(pointer, constant power of two[, size_t offset])`, giving a `void` pointer into the same
    /// address space.
    AssumeAligned,
    Atomic(Atomic),
    /// `(unsigned[, int result for zero])`, giving an `int`. Population counts take no second.
    CountBits(Lanewise),
    /// `(float)`, giving whether it is in the classes of this `llvm.is.fpclass` mask. Without a
    /// mask, that is a second argument and the first may be a vector.
    Classify(Option<u16>),
    /// `(expression)`, not evaluated, giving GCC's number for its kind of type.
    ClassifyType,
    /// `(number, number)`, at least one of them floating, giving an `int`.
    CompareFloats(Relation),
    /// `(float, float)`, giving the complex number with those parts.
    Complex,
    /// `(complex number)`, as are the next two, each with the type of its parts.
    Conjugate(Scalar),
    ImaginaryPart(Scalar),
    RealPart(Scalar),
    /// `(expression)`, not evaluated, giving an `int`.
    ConstantP,
    /// Scalars or vectors of one type, with no promotion.
    Elementwise(Lanewise),
    /// Five `int`s and a float, giving the one that stands for its class.
    FpClassify,
    /// `(float)`, giving 1 or -1 for an infinity and otherwise 0.
    InfinitySign,
    /// `(constant size[, pointer])`, giving a `bool`.
    LockFree,
    /// `(pointer)`
    NontemporalLoad,
    /// `(value, pointer)`
    NontemporalStore,
    /// `(pointer, constant from 0 to 3)`, not evaluated, giving a `size_t`.
    ObjectSize(Sizing),
    /// `(integer, integer, pointer to integer)`, giving a `bool`.
    Overflow(Checked),
    /// `(pointer to half)`, giving this floating type. It needs no `cl_khr_fp16`.
    HalfLoad(Scalar),
    /// `(value of this floating type, pointer to half)`
    HalfStore(Scalar),
    /// `(pointer[, constant 0 or 1[, constant from 0 to 3]])`
    Prefetch,
    /// `(format, ...)`, which becomes a call of `printf`.
    Printf,
    /// `()`, giving as an `int` constant the flags of a raw buffer on this processor.
    RawBufferFlags,
    /// `(vector)`, giving one of its lanes' type.
    Reduce(Reduction),
    /// `(vector, vector, constant index...)` or `(vector, vector of indices)`.
    ShuffleVector,
    /// `(float)`, giving an `int`.
    SignBit,
    /// `()`, giving a constant.
    Source(SourceFact),
    /// `(va_list lvalue, last named parameter)`
    VaStart,
    /// `(va_list lvalue)`
    VaEnd,
    /// `(va_list lvalue, va_list lvalue)`
    VaCopy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aligning {
    Up,
    Down,
    Test,
}

/// Whether the size of an object may be computed at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    Constant,
    Dynamic,
}

/// What a call can tell of where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceFact {
    Line,
    Column,
    Path,
    FileName,
    Function,
}

/// The code of a builtin that has a prototype, but is more than one call of an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Custom {
    /// `llvm.assume`; nothing if the condition has side effects, since it is not evaluated.
    Assume,
    /// Two overflow intrinsics, the second for the carry.
    Carry(Checked),
    /// `llvm.expect` when optimizing, otherwise the first argument.
    Expect,
    /// Likewise `llvm.expect.with.probability`, whose probability is a constant from 0 to 1.
    ExpectWithProbability,
    /// Sema makes it a call of the function that has its name without `__builtin_`.
    External,
    Fdim,
    FindFirstSet,
    FirstArgument,
    Frexp,
    Ilogb,
    Lanewise(Lanewise),
    Logb,
    /// `llvm.memcpy` with the pointers' known alignments, giving the destination.
    Memcpy,
    MemcpyInline,
    Memmove,
    /// `llvm.memset` with the value cut to a byte.
    Memset,
    MemsetInline,
    Modf,
    Overflow(Checked),
    Parity,
    RedundantSignBits,
    /// A funnel shift of a value with itself.
    Rotate(Lanewise),
    /// A loop over bytes.
    Scan(Scan),
    Sincos,
    /// That rounding and a conversion. `llvm.llround` cannot give OpenCL's 128 bits.
    ToInteger(Lanewise),
    Unreachable,
}

/// A search through bytes. A comparison may have a third argument, which limits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// Counts up to the first zero.
    Length,
    /// Compares up to the first difference.
    Bytes,
    /// Compares up to the first difference or zero.
    Strings,
}

/// An operation on numbers, or on each lane of vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanewise {
    Abs,
    Acos,
    AddSat,
    Asin,
    Atan,
    Atan2,
    Canonicalize,
    Ceil,
    CopySign,
    Cos,
    Cosh,
    CountOnes,
    Exp,
    Exp10,
    Exp2,
    Floor,
    Fma,
    Fmod,
    FunnelLeft,
    FunnelRight,
    Ldexp,
    LeadingZeros,
    Log,
    Log10,
    Log2,
    Max,
    MaxNum,
    Maximum,
    MaximumNum,
    Min,
    MinNum,
    Minimum,
    MinimumNum,
    NearbyInt,
    Pow,
    Powi,
    ReverseBits,
    Rint,
    Round,
    RoundEven,
    Sin,
    Sinh,
    Sqrt,
    SubSat,
    SwapBytes,
    Tan,
    Tanh,
    TrailingZeros,
    Trunc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Add,
    Mul,
    And,
    Or,
    Xor,
    Max,
    Min,
    Maximum,
    Minimum,
}

/// The numbers that an operation takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Integers,
    Floats,
    /// Signed integers and floats.
    Signed,
    Numbers,
}

/// Arithmetic that tells whether it overflowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checked {
    Add,
    Sub,
    Mul,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Greater,
    GreaterEqual,
    Less,
    LessEqual,
    LessGreater,
    Unordered,
}

/// An operation of constant expressions. Integer ones work in the first argument's width.
///
/// On vectors it is applied lane by lane, or across the lanes if the result is a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Infinity,
    /// A quiet NaN. The argument is a string literal: empty, or the payload as an integer.
    Nan,
    /// Likewise.
    SignalingNan,
    /// Of string literals.
    Scan(Scan),
    FirstArgument,
    /// For 0 it gives the second argument, and without one is not a constant.
    LeadingZeros,
    /// Likewise.
    TrailingZeros,
    CountOnes,
    FindFirstSet,
    Parity,
    RedundantSignBits,
    SwapBytes,
    ReverseBits,
    /// With two arguments, a rotation.
    FunnelLeft,
    FunnelRight,
    /// Not a constant for the most negative integer.
    Abs,
    CopySign,
    Min,
    Max,
    Add,
    Mul,
    And,
    Or,
    Xor,
    AddSat,
    SubSat,
    /// The second argument is a mask of classes.
    Classify,
    FpClassify,
    InfinitySign,
    SignBit,
    Compare(Relation),
}

impl Lanewise {
    /// The number of operands, without the optional one of the zero counts.
    pub fn arity(self) -> usize {
        use Lanewise::*;
        match self {
            Fma | FunnelLeft | FunnelRight => 3,
            AddSat | Atan2 | CopySign | Fmod | Ldexp | Max | MaxNum | Maximum | MaximumNum
            | Min | MinNum | Minimum | MinimumNum | Pow | Powi | SubSat => 2,
            _ => 1,
        }
    }

    pub fn domain(self) -> Domain {
        use Lanewise::*;
        match self {
            AddSat | CountOnes | FunnelLeft | FunnelRight | LeadingZeros | ReverseBits | SubSat
            | SwapBytes | TrailingZeros => Domain::Integers,
            Abs => Domain::Signed,
            Max | Min => Domain::Numbers,
            _ => Domain::Floats,
        }
    }

    /// Whether LLVM would call the C library for floats of this many bytes. A GPU has none.
    pub fn needs_library(self, bytes: u64) -> bool {
        use Lanewise::*;
        match self {
            Acos | Asin | Atan | Atan2 | Cosh | Sinh | Tan | Tanh => true,
            Cos | Exp | Exp10 | Exp2 | Log | Log10 | Log2 | Pow | Powi | Sin => bytes == 8,
            _ => false,
        }
    }
}

impl Reduction {
    pub fn domain(self) -> Domain {
        match self {
            Reduction::Max | Reduction::Min => Domain::Numbers,
            Reduction::Maximum | Reduction::Minimum => Domain::Floats,
            _ => Domain::Integers,
        }
    }
}
