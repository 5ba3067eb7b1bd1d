//! Where objects lie in the address spaces.
//!
//! | Flat addresses | Hold |
//! | --- | --- |
//! | to 2^45 and a little | no object, so that null faults; functions and a sanitizer's shadow are here |
//! | to 2^47 | buffers and variables, one in the middle of each 2^34 bytes |
//! | to 2^48 | what a work-group allocates, one block in the middle of each 2^24 bytes |
//! | 2^32 from 2^48 | the aperture of LDS, with an object in the middle of each 2^21 bytes |
//! | 2^32 from 2^49 | the aperture of private memory |

use std::ops::Range;

pub(crate) const FUNCTIONS_START: u64 = 1 << 32;
pub(crate) const FUNCTION_SPACING: u64 = 256;

/// Equal stretches of addresses, with one object starting in the middle of each.
#[derive(Clone, Copy)]
pub(crate) struct Windows {
    start: u64,
    size_log2: u32,
}

/// Has a byte for each 8 below 2^48.
pub(crate) const SHADOW: Range<u64> = 0x7fff_8000..(1 << 45) + (1 << 34);
pub(crate) const GLOBAL: Windows = Windows { start: SHADOW.end, size_log2: 34 };
pub(crate) const HEAP: Windows = Windows { start: 1 << 47, size_log2: 24 };
pub(crate) const LOCAL: Windows = Windows { start: 1 << 21, size_log2: 21 };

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
