//! What a builtin's operands and result mean, for the warnings that follow values through a kernel.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Base,
    Stride,
    NumRecords,
    Flags,
    Resource,
    /// Bits that are stored or moved as they are, or an atomic's operand.
    Data,
    /// The record's number in a structured buffer.
    Index,
    /// The byte offset, which may differ between lanes.
    Offset,
    /// A byte offset that the whole wave shares.
    ScalarOffset,
    /// A byte offset that is part of the instruction.
    ImmediateOffset,
    /// The cache-policy and swizzle bits.
    Aux,
    /// Where in work-group memory the wave's data goes.
    Destination,
    /// The number of bytes that each lane copies.
    Size,
    /// A lane's number.
    Lane,
    /// Four times a lane's number.
    LaneAddress,
    /// One bit for each lane, or for half of them.
    LaneMask,
    /// A bit's position or a number of bits, of which the instruction reads five bits.
    BitCount,
    /// The packed counters of `s_waitcnt`.
    WaitCounts,
    /// A split barrier's number, of which -1 is the work-group's.
    Barrier,
}

/// What a builtin gives or does. With none, its result is some function of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Gives the work-item's coordinate along this axis.
    LocalId(u8),
    GroupId(u8),
    GroupSize(u8),
    WaveSize,
    /// Adds the number of lower lanes in a mask that covers 32 lanes from this one.
    CountLanes(u8),
    /// Gives every lane one mask of lanes.
    Vote,
    /// Gives every lane the data of one.
    Broadcast,
    /// Gives each lane the data of another.
    Shuffle,
    /// Gives every lane one result.
    Reduce,
    /// Gives each lane a result of its own, even from equal arguments.
    PerLane,
    /// Waits for the work-group's waves.
    Barrier,
}
