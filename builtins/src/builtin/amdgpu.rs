//! The AMDGPU builtins that are more than one call of an intrinsic.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amdgpu {
    /// `(address, value)` is a relaxed `atomicrmw` of the agent. An order, a scope by name or by
    /// number, and a flag for `volatile` may follow.
    Atomic(Update),
    /// `(order, scope, address space...)`
    Fence,
    /// `(old, value, control...)`, moved as an integer of at least 32 bits.
    UpdateDpp,
    /// `(value, control...)`, likewise.
    MoveDpp,
    /// `(value, selectors)`, likewise.
    MoveDpp8,
    /// `(mask, size, sync_id)`
    ScheduleGroup,
    /// The high half of the mask of active lanes.
    HighLanes,
    /// `(resource)`, with an offset of 0.
    BufferPointer,
    DispatchPacket,
    ImplicitArguments,
    /// Along this axis, from the dispatch packet.
    GridSize(u8),
    /// Along this axis, from where the code object's version keeps it.
    WorkGroupSize(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Increment,
    Decrement,
    FloatAdd,
    /// Of two bf16 that are passed as `short`s.
    BFloatAdd,
    FloatMin,
    FloatMax,
}
