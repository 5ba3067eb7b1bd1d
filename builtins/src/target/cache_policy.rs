//! The bits of the operand that tells a memory instruction how to use the caches.

use super::{Family, Feature, Processor};

/// LLVM's own flag, which it turns into the processor's bits.
const VOLATILE: u32 = 1 << 31;

impl Processor {
    /// The cache-policy bits that mean something here. LLVM drops any other.
    pub fn cache_policy_bits(self) -> u32 {
        let own = match self.family() {
            Family::Gfx12 => 0b111_1111,
            Family::Gfx10 | Family::Gfx11 => 0b1111,
            _ if self.features().contains(Feature::Gfx90aInsts) => 0b1_1011,
            _ => 0b1011,
        };
        own | VOLATILE
    }

    /// Tells LLVM that neighbouring offsets need not be neighbours in memory.
    pub fn swizzle_bit(self) -> u32 {
        if self.family() == Family::Gfx12 { 0x40 } else { 0x8 }
    }
}

/// What the processors that have them call these cache-policy bits, if they are a single one.
pub fn cache_policy_name(bits: u32) -> Option<&'static str> {
    match bits {
        0x4 => Some("`dlc` of gfx10 and gfx11"),
        0x10 => Some("`scc` of gfx90a and `sc1` of gfx942"),
        0x20 => Some("`nv` of gfx12"),
        0x40 => Some("the swizzle bit of gfx12"),
        _ => None,
    }
}
