//! What the runner reports about descriptors and matrix instructions.

use amdcc_builtins::{Processor, Unbound};

use crate::work_item::WorkItem;

amdcc_diagnostics::diagnostics! {
    PastAllocation { item: WorkItem, extent: u64, offset: i64, object: String, size: String }
        => Warning(
            "descriptor-size",
            "{item} uses a descriptor that covers {extent} bytes from offset {offset} of {object}, \
             which has {size}",
            help: "the range check does not stop an access between the two ends",
        );
    UnboundDescriptor { item: WorkItem, processor: Processor, reason: Unbound, flags: u32 }
        => Warning(
            "unbound-descriptor",
            "{item} uses a descriptor through which {processor} loads and stores nothing, \
             because {reason}",
            help: "on {processor} its last word should be {flags:#010x}",
        );
    DroppedLoads { loads: String }
        => Warning("buffer-range", "the range check gave 0 for all or part of {loads}");
    DroppedStores { stores: String }
        => Warning("buffer-range", "the range check dropped all or part of {stores}");
    DroppedAtomics { atomics: String }
        => Warning("buffer-range", "the range check dropped {atomics}");

    PartialWave { item: WorkItem, active: u32, size: usize } => Warning(
        "matrix-lanes",
        "{item} multiplies matrices with only {active} of its wave's {size} lanes active",
        help: "the instruction reads every lane, and an inactive one may hold anything",
    );
    UnequalCopies { item: WorkItem, matrix: char, lane: usize } => Warning(
        "matrix-lanes",
        "{item} holds a different part of matrix {matrix} than lane {lane} of its wave",
        help: "on gfx11, every 16 lanes must hold the same copy of A and of B",
    );
}
