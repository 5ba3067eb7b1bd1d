//! What amdcc cannot do.

pub(crate) use amdcc_syntax::{TooDeep, Unsupported};

amdcc_diagnostics::diagnostics! {
    TypeTooComplex { parts: u32, depth: u32 } => Error(
        "object-limit",
        "written out, this type has more than {parts} parts or {depth} levels",
    );
    TooMuchData { mebibytes: u64 } => Error(
        "object-limit",
        "with this variable, the unit has more than {mebibytes} MiB of initialized data",
        help: "pass the data in a buffer; a variable that only starts as zeros needs no initializer",
    );
    TooManyRepeats { limit: u64 }
        => Error("object-limit", "the ranges of this unit set more than {limit} elements");
}
