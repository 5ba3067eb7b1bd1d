//! What is reported about descriptors, accesses, values, uniformity and LDS.

use amdcc_builtins::{FlagsProblem, WaitCounts};

amdcc_diagnostics::diagnostics! {
    WrongFlags { flags: u32, processor: &'static str, problem: FlagsProblem, right: u32 } => Warning(
        "descriptor-flags",
        "the flags {flags:#010x} make a wrong descriptor for {processor}: {problem}",
        help: "use {right:#010x}; `__builtin_amdcc_raw_buffer_flags()` gives the flags of a raw \
               buffer on any processor",
    );
    SwappedOperands { size: u32 } => Warning(
        "descriptor-operand-order",
        "the size and the flags look swapped: {size:#010x} is a flags word, and the hardware will \
         read the size as flags",
        help: "the size comes before the flags",
    );
    StrideTooLarge { stride: i128, processor: &'static str, neighbour: &'static str } => Warning(
        "descriptor-field-range",
        "the stride {stride} does not fit its 14 bits, and on {processor} the next two {neighbour}",
        help: "a stride is at most 16383; to set those bits on purpose, add them with `|`",
    );
    SizeTooLarge { size: i128, bits: u32, processor: &'static str, kept: u64 } => Warning(
        "descriptor-field-range",
        "the size {size} does not fit its {bits} bits on {processor}, and becomes {kept}",
        help: "use the largest size, and move the base to reach more",
    );
    SizeSpills { size: i128, bits: u32, processor: &'static str } => Warning(
        "descriptor-field-range",
        "the size {size} does not fit its {bits} bits on {processor}, and overwrites the fields \
         above them",
        help: "use the largest size, and move the base to reach more",
    );
    SizeOverflows => Warning(
        "descriptor-size-overflow",
        "the size is multiplied in 32 bits and only then widened, so a large buffer gets a wrong one",
        help: "convert the first factor to `long`, and keep the product in 64 bits",
    );
    SizeOfPointer => Warning(
        "descriptor-sizeof-pointer",
        "the size counts the bytes of a pointer, not of what it points to, so accesses past them \
         give 0 or are dropped",
        help: "pass the number of elements times the size of one",
    );
    UnaddressableBase { memory: &'static str } => Warning(
        "descriptor-base",
        "a descriptor cannot address {memory} memory, so its accesses go to some global address",
        help: "make it from global memory, and use plain pointers for this",
    );
    UnsetDescriptor { name: String } => Warning(
        "uninitialized-descriptor",
        "nothing has set this descriptor in `{name}`, so its base and size are whatever the \
         registers hold",
        help: "set it with `__builtin_amdgcn_make_buffer_rsrc`",
    );
    StoreToConstant => Warning(
        "buffer-constant-store",
        "this writes through a descriptor of constant memory, whose readers may keep the old value",
        help: "put the data in `global` memory",
    );
    NegativeOffset { offset: i32 } => Warning(
        "buffer-offset",
        "the offset {offset} counts as unsigned, so it is out of range and reaches nothing",
        help: "start the descriptor at a lower address",
    );
    OffsetPastSize { len: u64, offset: u64, size: u64, outcome: &'static str } => Warning(
        "buffer-offset",
        "{len} bytes at offset {offset} do not fit the descriptor's {size} bytes, so {outcome}",
        help: "the size and the offset both count bytes, not elements",
    );
    RecordPastSize { index: u32, offset: u64, records: u64, stride: u32, outcome: &'static str }
        => Warning(
            "buffer-offset",
            "offset {offset} of record {index} is outside the descriptor's {records} records of \
             {stride} bytes, so {outcome}",
            help: "with a stride the size counts records; a stride of 0 makes it count bytes",
        );
    OffsetCut => Warning(
        "buffer-offset-truncation",
        "a 64-bit offset is cut to 32 bits, so one of 4 GiB or more wraps to the buffer's start",
        help: "add it to the descriptor's base, or cast it if it is known to be small",
    );
    MissingCacheBit { bits: u32, name: &'static str, processor: &'static str } => Warning(
        "cache-policy",
        "the cache-policy bit {bits:#x} is {name}, but {processor} lacks it, so it is dropped",
        help: "choose the policy by family, or leave the bit out",
    );
    MissingCacheBits { bits: u32, processor: &'static str } => Warning(
        "cache-policy",
        "{processor} lacks the cache-policy bits {bits:#x}, so they are dropped",
        help: "choose the policy by family, or leave them out",
    );
    ForeignWait { word: u16, family: u8, meant: WaitCounts, processor: &'static str, actual: WaitCounts, right: u16 }
        => Warning(
            "waitcnt-encoding",
            "{word:#06x} is {meant} as gfx{family} packs it, but on {processor} it waits for {actual}",
            help: "on {processor} that wait is {right:#06x}",
        );
    PackedWait { word: u16, processor: &'static str } => Warning(
        "waitcnt-encoding",
        "{word:#06x} packs the counters of an older family, but {processor} has other counters, \
         each with its own wait instruction",
        help: "pass 0 to wait for everything, or use `__builtin_amdgcn_fence`",
    );
    BitCountTooLarge { count: i128, kept: i128 } => Warning(
        "builtin-argument-range",
        "the instruction keeps only 5 bits of {count}, and so sees {kept}",
        help: "a position or a width is from 0 to 31",
    );

    FloatIn { ty: String } => Warning(
        "builtin-float-conversion",
        "this `{ty}` is converted by value, so the builtin gets its whole part and not its bits",
    );
    FloatOut { ty: String } => Warning(
        "builtin-float-conversion",
        "the builtin's result is converted to `{ty}` by value, so its bits count as an integer",
    );
    ValueCut { bits: u32 } => Warning(
        "builtin-truncation",
        "a 64-bit value is cut to the {bits} bits that the builtin takes, and the rest is lost",
        help: "pass each half on its own, or cast it if the rest is not needed",
    );
    MaskCut { bits: u32 } => Warning(
        "builtin-truncation",
        "a mask of 64 lanes is cut to {bits} bits, so lanes {bits} to 63 are lost",
        help: "keep it in 64 bits, and count or search it with 64-bit functions",
    );
    ShortLaneBit => Warning(
        "builtin-truncation",
        "this bit is shifted in 32 bits, so lanes 32 to 63 test a wrong part of the 64-lane mask",
        help: "shift `1UL`, and keep the result in 64 bits",
    );
    SignExtended => Warning(
        "builtin-sign-extension",
        "the builtin's result is an `int`, so its top bit is copied over the high half",
        help: "convert it to an unsigned type before it is widened",
    );
    LanePastWave { lane: i128, wave: u32, wrapped: i128 } => Warning(
        "lane-range",
        "lane {lane} does not exist in a wave of {wave}, so the instruction uses lane {wrapped}",
        help: "derive it from `__AMDCC_WAVEFRONT_SIZE__` or `__builtin_amdgcn_wavefrontsize()`",
    );

    DivergentDescriptor => Warning(
        "divergent-operand",
        "the descriptor differs between lanes, so the access is repeated in a loop for each one",
        help: "make one descriptor for the whole wave, and put the lane's part in the offset",
    );
    DivergentScalarOffset => Warning(
        "divergent-operand",
        "the scalar offset differs between lanes, so the access is repeated in a loop for each one",
        help: "put the lane's part in the other offset, which comes before it",
    );
    DivergentDestination => Warning(
        "divergent-operand",
        "the LDS destination differs between lanes, but only the first lane's is used",
        help: "pass the start of the wave's block; the hardware adds each lane's place in it",
    );
    DivergentOperand { parameter: &'static str } => Warning(
        "divergent-operand",
        "`{parameter}` differs between lanes, but only the first lane's is used",
        help: "pass one value for the whole wave; `__builtin_amdgcn_readfirstlane` makes one",
    );
    DivergentBarrier => Warning(
        "divergent-barrier",
        "only some work-items of a group may reach this barrier, so it may hang or let a wave \
         through too early",
        help: "let every work-item reach it, and put the condition on the work around it",
    );

    LdsIndex { who: String, index: i128, name: String, len: u64 } => Warning(
        "lds-bounds",
        "{who} reaches element {index} of `{name}`, which has {len}, so it gets whatever lies \
         beside that array",
        help: "make the array large enough for the work-group, or test the index",
    );
    LdsOverrun { lanes: usize, start: i128, end: i128, name: String, size: u64 } => Warning(
        "lds-bounds",
        "{lanes} lanes write bytes {start} to {end} of `{name}`, which has {size}, and so overwrite \
         what lies beside it",
        help: "each lane of a wave takes 4 bytes at the destination, or 16 for a larger load",
    );
    LdsOverLimit { kernel: String, total: u64, limit: u32, processor: &'static str } => Error(
        "lds-limit",
        "`{kernel}` needs {total} bytes of local memory, but a work-group of {processor} has {limit}",
        help: "use smaller tiles, or let arrays that are not needed together share a union",
    );
}
