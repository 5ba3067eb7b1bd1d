//! The diagnostics of decoding and running a kernel.

use crate::memory::Direction;
use crate::space::Space;
use crate::work_item::WorkItem;

amdcc_diagnostics::diagnostics! {
    CannotRun { what: String } => Error("cannot-run", "{what} cannot be run on the CPU");
    UndefinedSymbol { name: String } => Error(
        "cannot-run",
        "`{name}` is not defined, and the runner does not supply it",
        help: "define it in this file, or link it with `-mlink-builtin-bitcode`",
    );

    OutsideObject {
        item: WorkItem,
        direction: Direction,
        bytes: String,
        offset: i64,
        object: String,
        size: String,
        space: Space,
    } => Error(
        "out-of-bounds",
        "{item} {direction} {bytes} at offset {offset} of {object}, which has {size} of {space} memory",
    );
    ThroughNull { item: WorkItem, direction: Direction, bytes: String } => Error(
        "out-of-bounds",
        "{item} {direction} {bytes} through a null pointer",
    );
    NoObject { item: WorkItem, direction: Direction, bytes: String, address: u64, space: Space }
        => Error(
            "out-of-bounds",
            "{item} {direction} {bytes} at {space} address {address:#x}, where there is no object",
        );
    Poisoned { item: WorkItem, direction: Direction, bytes: String, address: u64 } => Error(
        "out-of-bounds",
        "{item} {direction} {bytes} at global address {address:#x}, which is poisoned or freed",
    );
    BadFree { item: WorkItem, address: u64 } => Error(
        "bad-call",
        "{item} frees address {address:#x}, where no allocated block starts",
    );
    OutsideVector { item: WorkItem, index: i64, len: u32 } => Error(
        "out-of-bounds",
        "{item} accesses element {index} of a vector or private array that has {len}",
        help: "the optimizer may keep a small array as a vector; with `-O0` an array is named",
    );
    OutsideImage { item: WorkItem, at: String, image: String, size: String } => Error(
        "out-of-bounds",
        "{item} accesses pixel ({at}) of {image}, which has {size} pixels",
        help: "only a read through a sampler that clamps or repeats may go outside an image",
    );
    NotAnImage { item: WorkItem } => Error(
        "bad-call",
        "{item} passes an image function something that is not an image of this launch",
    );
    WrongChannelType { item: WorkItem, image: String, suffix: &'static str } => Error(
        "bad-call",
        "{item} calls an image function that does not suit the channel type of {image}",
        help: "use `read_image{suffix}` and `write_image{suffix}`, or give the image another type",
    );
    ConstantWrite { item: WorkItem, object: String, offset: u32 } => Error(
        "constant-write",
        "{item} writes at offset {offset} of {object}, which is constant",
    );
    PartialBarrier { arrived: u32, size: u32, group: String, absent: WorkItem } => Error(
        "partial-barrier",
        "only {arrived} of the {size} work-items of work-group {group} reach this barrier; \
         {absent} does not",
        help: "every work-item of a group must reach the same barrier, the same number of times",
    );
    Trapped { item: WorkItem } => Error("trap", "{item} traps");
    Unreachable { item: WorkItem } => Error(
        "trap",
        "{item} reaches code that is marked as unreachable",
        help: "the optimizer also marks code whose behavior is undefined; `-O0` may show the cause",
    );
    NotAFunction { item: WorkItem, address: u64 } => Error(
        "bad-call",
        "{item} calls address {address:#x}, where there is no function",
    );
    WrongSignature { item: WorkItem, function: String } => Error(
        "bad-call",
        "{item} calls `{function}` with parameter or result types that are not its own",
    );
    NotALabel { item: WorkItem } => Error(
        "bad-call",
        "{item} jumps to an address that is not a label of this function",
    );
    StackOverflow { item: WorkItem, limit: String } => Error(
        "stack-overflow",
        "{item} needs more than {limit}",
    );

    UnwrittenRead { item: WorkItem, object: String, offset: u32 } => Warning(
        "uninitialized-lds",
        "{item} reads offset {offset} of {object}, which nothing has written",
        help: "local memory starts with whatever an earlier work-group left there",
    );
    InactiveLane { item: WorkItem, lane: usize } => Warning(
        "inactive-lane",
        "{item} reads lane {lane} of its wave, which is inactive and did not compute this value",
        help: "the result is whatever that lane's register held; read it where the lane is active",
    );
    PrintfOverflow { limit: String } => Warning(
        "printf-overflow",
        "`printf` wrote more than {limit}, and the rest is dropped",
    );
    Race { item: WorkItem, direction: Direction, object: String, offset: u32, wave: u32, earlier: Direction }
        => Warning(
            "lds-race",
            "{item} {direction} offset {offset} of {object}, which wave {wave} of its group \
             {earlier} with nothing to order the two",
            help: "put `barrier(CLK_LOCAL_MEM_FENCE)` between them; `s_barrier` orders memory only \
                   after a work-group fence or a wait",
        );
}

/// `1 byte` or `4 bytes`.
pub(crate) fn bytes(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 byte".to_owned(),
        count => format!("{count} bytes"),
    }
}
