//! What is wrong with a descriptor's flags on a processor, and the word that would be right.

use std::fmt;

use super::{DescriptorLayout, Unbound};
use crate::{Feature, Processor};

/// The words for a raw buffer in composable_kernel, MLIR and Mesa, of any family.
const USUAL_WORDS: [u32; 9] = [
    0x0002_0000,
    0x0002_7000,
    0x0002_7fac,
    0x2102_7000,
    0x3001_6fac,
    0x3100_4000,
    0x3101_4000,
    0x3101_6fac,
    0x3102_7000,
];

const RESOURCE_LEVEL: u32 = 1 << 24;
const OOB_SELECT: u32 = 3 << 28;
/// The index stride and `add_tid`.
const INDEXING: u32 = 7 << 21;
const GFX1250_FLAGS: u32 = 0xf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlagsVerdict {
    /// The gravest first; none for a good word.
    pub problems: Vec<FlagsProblem>,
    /// A good word for the same kind of buffer.
    pub right: u32,
}

/// Written as a clause about the descriptor, which says what the hardware does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagsProblem {
    /// These bits have no place in the descriptor.
    Dropped(u32),
    /// A whole descriptor for gfx1250 ends in the word of an older family.
    OlderLayout,
    Unbound(Unbound),
    /// OOB_SELECT checks the index alone, of a buffer that has no records.
    OffsetUnchecked,
    /// gfx10's resource level is 0.
    RequiredBitClear,
    Reserved(u32),
}

impl FlagsVerdict {
    /// Judges the operands of `make_buffer_rsrc`. Without a `stride`, any word that suits some
    /// stride is good.
    pub fn of(processor: Processor, flags: u32, stride: Option<u16>) -> FlagsVerdict {
        let layout = DescriptorLayout::of(processor);
        let descriptor = layout.unpack(layout.pack(0, stride.unwrap_or(1), 1, flags));
        let is_raw = descriptor.stride == 0;
        let dropped = if layout == DescriptorLayout::Gfx1250 { flags & !GFX1250_FLAGS } else { 0 };
        let reserved = flags & reserved_bits(processor);
        let checks_index = layout != DescriptorLayout::Gfx1250 && descriptor.oob_select == 1;
        let lacks_level = layout == DescriptorLayout::Gfx10 && flags & RESOURCE_LEVEL == 0;
        let problems = Vec::from_iter(
            [
                (dropped != 0).then_some(FlagsProblem::Dropped(dropped)),
                descriptor.unbound().map(FlagsProblem::Unbound),
                (is_raw && checks_index && !descriptor.adds_lane)
                    .then_some(FlagsProblem::OffsetUnchecked),
                lacks_level.then_some(FlagsProblem::RequiredBitClear),
                (reserved != 0).then_some(FlagsProblem::Reserved(reserved)),
            ]
            .into_iter()
            .flatten(),
        );
        let kept = match layout {
            _ if problems.is_empty() => u32::MAX,
            _ if stride.is_none() || is_raw => 0,
            DescriptorLayout::Gfx1250 => 0,
            DescriptorLayout::Gfx6 | DescriptorLayout::Gfx9 => INDEXING,
            _ => INDEXING | OOB_SELECT,
        };
        FlagsVerdict { problems, right: layout.raw_flags() & !kept | flags & kept }
    }

    /// Judges a whole descriptor. [`right`](Self::right) is then its last word.
    pub fn of_descriptor(processor: Processor, bits: u128) -> FlagsVerdict {
        let word = (bits >> 96) as u32;
        if DescriptorLayout::of(processor) != DescriptorLayout::Gfx1250 {
            return FlagsVerdict::of(processor, word, Some((bits >> 48) as u16));
        }
        if is_usual_flags_word(word) {
            return FlagsVerdict { problems: vec![FlagsProblem::OlderLayout], right: 0 };
        }
        let verdict = FlagsVerdict::of(processor, word >> 28, Some((word >> 12) as u16));
        FlagsVerdict { right: word & !(GFX1250_FLAGS << 28) | verdict.right << 28, ..verdict }
    }
}

/// Whether libraries use `word` as the flags of a raw buffer, on some family.
pub fn is_usual_flags_word(word: u32) -> bool {
    USUAL_WORDS.contains(&word)
}

fn reserved_bits(processor: Processor) -> u32 {
    match DescriptorLayout::of(processor) {
        // Bits 28 to 24 choose address translation and the memory type.
        DescriptorLayout::Gfx6 => 1 << 29,
        DescriptorLayout::Gfx9 => OOB_SELECT | 7 << 24,
        DescriptorLayout::Gfx10 if processor.features().contains(Feature::Gfx103Insts) => 0,
        DescriptorLayout::Gfx10 | DescriptorLayout::Gfx11 => 3 << 26,
        DescriptorLayout::Gfx12 | DescriptorLayout::Gfx1250 => 0,
    }
}

impl fmt::Display for FlagsProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dropped(bits) => {
                write!(f, "only the low 4 bits are kept, so {bits:#010x} is dropped")
            }
            Self::OlderLayout => f.write_str("these bits hold the stride and the swizzle"),
            Self::Unbound(reason) => write!(f, "{reason}, so nothing is loaded or stored"),
            Self::OffsetUnchecked => {
                f.write_str("its OOB_SELECT checks only the index, so no offset is out of range")
            }
            Self::RequiredBitClear => f.write_str("bit 24, the resource level, must be set"),
            Self::Reserved(bits) => write!(f, "the bits {bits:#010x} are reserved"),
        }
    }
}

impl fmt::Display for Unbound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotABuffer => "its type is not that of a buffer",
            Self::NoFormat => "its format is 0",
            Self::NoStride => "its OOB_SELECT checks each offset against a stride of 0",
        })
    }
}
