//! What the buffer builtins do, and what their parameters mean.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferOperation {
    /// Builds a resource.
    Make,
    Load,
    Store,
    Atomic,
    /// Copies from the buffer to work-group memory.
    LoadToLds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Base,
    Stride,
    NumRecords,
    Flags,
    Resource,
    /// The value that is stored, or an atomic's operand.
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
}
