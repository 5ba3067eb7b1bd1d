//! The condition that a load fails, in the words of a remark.

use std::fmt;

/// A name in a variant is that of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VectorReason {
    Indexed,
    Volatile,
    Atomic,
    CachePolicy,
    Divergent(&'static str),
    Size,
    UnknownDescriptor,
    MayChange,
    Misaligned(&'static str),
    NotPlain,
    SizeSetsStride,
    ScalarOffset,
    RaggedEnd,
    MayCrossEnd,
    Widened,
}

impl fmt::Display for VectorReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Indexed => "it has an index, which a scalar load lacks",
            Self::Volatile => "it is volatile",
            Self::Atomic => "it is atomic",
            Self::CachePolicy => "it has a cache policy, in `aux` or as a hint",
            Self::Divergent(operand) => {
                return write!(f, "its {operand} is not known to be uniform across the wave");
            }
            Self::Size => "its size is not 1, 2, 3, 4, 8 or 16 dwords",
            Self::UnknownDescriptor => {
                "its descriptor's stride, flags and size are not known; only those of a \
                 `make_buffer_rsrc` in the same function are"
            }
            Self::MayChange => {
                "its memory may be written during the dispatch; that of `constant` data and of a \
                 `const restrict` kernel argument is not"
            }
            Self::Misaligned(operand) => {
                return write!(f, "its {operand} is not known to be aligned to 4 bytes");
            }
            Self::NotPlain => {
                "its descriptor is not known to have a stride of 0 and this processor's flags for \
                 a raw buffer"
            }
            Self::SizeSetsStride => {
                "its buffer's size is not known to fit in 45 bits, and more would set the stride"
            }
            Self::ScalarOffset => "its `soffset` is not 0, and it is not known to be in range",
            Self::RaggedEnd => {
                "its buffer's size is not known to be a multiple of 4, and it is not known to be \
                 in range"
            }
            Self::MayCrossEnd => {
                "it may cross the end of its buffer, where this processor's two kinds of load keep \
                 different dwords"
            }
            Self::Widened => {
                "before gfx12 its 3 dwords would be read as 4, and its buffer's size may overstate \
                 the allocation"
            }
        })
    }
}
