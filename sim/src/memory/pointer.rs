//! Where an access goes, and which way.

use std::fmt;

/// A flat address, and the one that it was computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub origin: u64,
    pub address: u64,
}

impl Pointer {
    pub fn new(address: u64) -> Pointer {
        Pointer { origin: address, address }
    }

    /// Wraps, so `bytes` may be a negative number.
    pub fn plus(self, bytes: u64) -> Pointer {
        Pointer { address: self.address.wrapping_add(bytes), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Read,
    Write,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Direction::Read { "reads" } else { "writes" })
    }
}
