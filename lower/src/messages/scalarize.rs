//! Why a variable keeps its layout or its vectors, in the words of a remark.

use std::fmt;

/// What can tell where a variable's bytes are, and so keeps them from moving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LayoutReason {
    /// To this function, unless the call is indirect or is assembly.
    Passed(Option<String>),
    Stored,
    Returned,
    MadeInteger,
    InInitializer,
    Escapes,
    Mixed,
    UnknownLane,
    Reinterpreted,
    UnknownLength,
    LongCopy,
    PaddingCopied,
}

impl fmt::Display for LayoutReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Passed(Some(signature)) => {
                let callee = signature.split_once('(').map_or(&**signature, |(name, _)| name);
                return write!(f, "its address escapes to `{callee}`");
            }
            Self::Passed(None) => "its address escapes into a call",
            Self::Stored => "its address escapes into memory",
            Self::Returned => "its address escapes as a function's result",
            Self::MadeInteger => "its address escapes as an integer",
            Self::InInitializer => "its address escapes into an initializer or an alias",
            Self::Escapes => "its address escapes",
            Self::Mixed => "a pointer into it is mixed or compared with one that may lie elsewhere",
            Self::UnknownLane => "it is reinterpreted, at an offset that may fall in any lane",
            Self::Reinterpreted => "it is reinterpreted as a type that does not cover whole lanes",
            Self::UnknownLength => "it is copied or filled as bytes, with a length that varies",
            Self::LongCopy => "it is copied as bytes, and too many to copy lane by lane",
            Self::PaddingCopied => "its padding is written as bytes, and then copied out",
        })
    }
}

/// Why a variable with vectors in it is left as it is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unfit {
    Mixed,
    LanesShareBytes,
    ComputedInitializer,
    HugeInitializer,
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Mixed => "they are in a struct with members of other types",
            Self::LanesShareBytes => "their lanes are not whole bytes that lie apart",
            Self::ComputedInitializer => {
                "its initializer has a vector that is made from an address"
            }
            Self::HugeInitializer => "its initializer has more than 16,777,216 scalars",
        })
    }
}
