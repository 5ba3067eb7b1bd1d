//! The address spaces, and casts between them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Flat,
    Global,
    Local,
    Constant,
    Private,
    /// `addrspace(7)`: a 32-bit offset, and above it a descriptor.
    BufferPointer,
    /// `addrspace(8)`: a descriptor.
    BufferResource,
}

impl Space {
    pub(crate) fn from_number(number: u32) -> Option<Space> {
        Some(match number {
            0 => Space::Flat,
            1 => Space::Global,
            3 => Space::Local,
            4 => Space::Constant,
            5 => Space::Private,
            7 => Space::BufferPointer,
            8 => Space::BufferResource,
            _ => return None,
        })
    }

    pub(crate) fn pointer_bits(self) -> u32 {
        match self {
            Space::Local | Space::Private => 32,
            Space::Flat | Space::Global | Space::Constant => 64,
            Space::BufferResource => 128,
            Space::BufferPointer => 160,
        }
    }

    /// The flat address of this space's address 0.
    pub(crate) fn aperture(self) -> u64 {
        match self {
            Space::Local => 1 << 48,
            Space::Private => 1 << 49,
            _ => 0,
        }
    }

    /// Which of global, local and private memory a flat address is in.
    pub(crate) fn of_address(flat: u64) -> Space {
        let holds = |space: &Space| flat >> 32 == space.aperture() >> 32;
        [Space::Local, Space::Private].into_iter().find(holds).unwrap_or(Space::Global)
    }

    pub(crate) fn null(self) -> u64 {
        if self.pointer_bits() == 32 { u32::MAX.into() } else { 0 }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Space::Flat => "generic",
            Space::Global => "global",
            Space::Local => "local",
            Space::Constant => "constant",
            Space::Private => "private",
            Space::BufferPointer => "buffer",
            Space::BufferResource => "buffer resource",
        })
    }
}

/// `addrspacecast`, between spaces whose pointers have at most 64 bits.
#[inline(always)]
pub(crate) fn convert_address(address: u64, from: Space, to: Space) -> u64 {
    if address == from.null() {
        return to.null();
    }
    (from.aperture() | address) & u64::MAX >> (64 - to.pointer_bits())
}
