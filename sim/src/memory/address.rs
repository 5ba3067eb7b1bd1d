//! The address spaces, and where objects lie in them.
//!
//! | Flat addresses | Hold |
//! | --- | --- |
//! | to 2^45 and a little | no object, so that null faults; functions and a sanitizer's shadow are here |
//! | to 2^47 | buffers and variables, one in the middle of each 2^34 bytes |
//! | to 2^48 | what a work-group allocates, one block in the middle of each 2^24 bytes |
//! | 2^32 from 2^48 | the aperture of LDS, with an object in the middle of each 2^21 bytes |
//! | 2^32 from 2^49 | the aperture of private memory |

use std::fmt;
use std::ops::Range;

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

pub(crate) const FUNCTIONS_START: u64 = 1 << 32;
pub(crate) const FUNCTION_SPACING: u64 = 256;

/// Equal stretches of addresses, with one object starting in the middle of each.
#[derive(Clone, Copy)]
pub(super) struct Windows {
    start: u64,
    size_log2: u32,
}

/// Has a byte for each 8 below 2^48.
pub(super) const SHADOW: Range<u64> = 0x7fff_8000..(1 << 45) + (1 << 34);
pub(super) const GLOBAL: Windows = Windows { start: SHADOW.end, size_log2: 34 };
pub(super) const HEAP: Windows = Windows { start: 1 << 47, size_log2: 24 };
pub(super) const LOCAL: Windows = Windows { start: 1 << 21, size_log2: 21 };

pub(crate) const GLOBAL_OBJECTS: usize = ((HEAP.start - GLOBAL.start) >> GLOBAL.size_log2) as usize;
pub(super) const HEAP_OBJECTS: usize = 1 << 23;
pub(super) const LARGEST_HEAP_OBJECT: u32 = 1 << 23;
/// These stay below 2^31, so that code which takes an LDS address for an `int` works.
pub(crate) const LOCAL_OBJECTS: usize = (1 << 10) - 1;

impl Windows {
    pub fn base(self, index: usize) -> u64 {
        self.start + ((index as u64 * 2 + 1) << (self.size_log2 - 1))
    }

    pub fn is_below(self, address: u64) -> bool {
        address < self.start
    }

    /// Past any object's index, for an address outside the windows.
    pub fn index(self, address: u64) -> usize {
        (address.wrapping_sub(self.start) >> self.size_log2) as usize
    }
}

pub(crate) fn global_address(index: usize) -> u64 {
    GLOBAL.base(index)
}

pub(crate) fn heap_address(index: usize) -> u64 {
    HEAP.base(index)
}

pub(crate) fn local_address(index: usize) -> u64 {
    LOCAL.base(index)
}
