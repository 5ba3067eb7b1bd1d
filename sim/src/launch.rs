//! What a run takes and gives.

use std::ops::ControlFlow;

use amdcc_llvm::Position;

use crate::finding::Finding;
use crate::image::Image;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// The work-items in each of one to three dimensions.
    pub global: Vec<u32>,
    /// The size of a work-group. If empty, the kernel's required size, or one that divides `global`.
    pub local: Vec<u32>,
    /// The first global id; 0 in each dimension that is left out.
    pub offset: Vec<u64>,
    /// The bytes of the LDS arrays that are declared with no size.
    pub dynamic_lds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The little-endian bytes of a parameter that is passed by value.
    Value(Vec<u8>),
    /// Global or constant memory, which the kernel changes in place.
    Buffer(Vec<u8>),
    /// This many bytes of LDS.
    Local(u32),
    Null,
    Image(Image),
    /// The `CLK_*` bits of a sampler.
    Sampler(u32),
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Without checks, a load outside its object gives 0 and such a store is dropped, a barrier
    /// takes whichever waves come, and nothing is warned of. A trap is still a fault.
    pub checks: bool,
    /// All cores if `None`.
    pub threads: Option<std::num::NonZeroUsize>,
    /// Called on the caller's thread about 20 times a second. Breaking cancels the launch.
    pub watch: &'a dyn Fn(Progress) -> ControlFlow<()>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options { checks: true, threads: None, watch: &|_| ControlFlow::Continue(()) }
    }
}

/// Counts work-groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub end: End,
    /// In the order of work-groups, whichever threads ran them. A fault comes last.
    pub findings: Vec<Finding>,
    /// What `printf` wrote, in the same order, up to a limit that a finding tells of.
    pub printed: Vec<u8>,
    /// After a cancelled launch, where the lowest work-group that it stopped had got to.
    pub stopped: Option<Whereabouts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    /// Such as `work-item (5, 2)`.
    pub item: String,
    pub position: Option<Position>,
    /// The calls that led there, innermost first.
    pub callers: Vec<(Position, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    Faulted,
    Cancelled,
}

/// A launch that does not suit the kernel. An `index` counts parameters from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LaunchError {
    #[error("the kernel takes {expected} arguments, but the launch gives {given}")]
    ArgumentCount { expected: usize, given: usize },
    #[error("argument {} must be {expected}", index + 1)]
    WrongArgument { index: usize, expected: String },
    #[error("argument {} has 4 GiB or more, which is past the runner's limit", index + 1)]
    BufferTooLarge { index: usize },
    #[error("the global size needs one to three dimensions, and the local size and offset no more")]
    Dimensions,
    #[error("a global or local size is 0")]
    ZeroSize,
    #[error("the launch has 2^64 work-groups or more")]
    TooManyGroups,
    #[error(
        "a work-group of {size} work-items is more than the {limit} this kernel is compiled for"
    )]
    GroupTooLarge { size: u128, limit: u32 },
    #[error("the kernel requires a local size of {},{},{}", .0[0], .0[1], .0[2])]
    RequiredGroupSize([u32; 3]),
    #[error(
        "the global size {global} is not a multiple of the local size {local}, as this kernel \
         requires; OpenCL C 2.0 and later allow a smaller last group"
    )]
    UnevenGroups { global: u32, local: u32 },
    #[error("the launch needs {needed} bytes of LDS, but {processor} has {limit}")]
    TooMuchLds { needed: u64, limit: u32, processor: &'static str },
}
