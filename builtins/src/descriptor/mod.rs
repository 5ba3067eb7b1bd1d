//! Buffer descriptors: where each processor keeps the fields of the 128 bits, and what they mean.
//!
//! docs/runner-builtins.md gives the rules as a table, and says which are unconfirmed.

mod flags;
mod names;
mod range;

pub use flags::{FlagsProblem, FlagsVerdict, is_usual_flags_word};
pub use names::{FieldName, NamedField};
pub use range::BufferAccess;

use crate::{Family, Feature, Processor};

/// Processors that read a descriptor in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DescriptorLayout {
    /// gfx6, gfx7 and gfx8.
    Gfx6,
    /// CDNA too.
    Gfx9,
    Gfx10,
    Gfx11,
    Gfx12,
    Gfx1250,
}

/// A descriptor's fields. One that its layout lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Descriptor {
    pub layout: DescriptorLayout,
    pub base: u64,
    /// In bytes, before `stride_scale` multiplies it.
    pub stride: u32,
    pub stride_scale: u32,
    pub num_records: u64,
    pub swizzle: Option<Swizzle>,
    /// Whether each lane's number is added to its index.
    pub adds_lane: bool,
    /// Before gfx10, the data format.
    pub format: u8,
    pub oob_select: u8,
    /// The type field, in which 0 is a buffer.
    pub kind: u8,
}

/// Interleaves each `records` consecutive records, `element_bytes` at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    pub element_bytes: u32,
    pub records: u32,
}

/// Why no vector access through a descriptor reaches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbound {
    NotABuffer,
    NoFormat,
    /// Offsets are checked against the stride, which is 0.
    NoStride,
}

#[derive(Clone, Copy)]
struct Field {
    first: u32,
    bits: u32,
}

const fn field(last: u32, first: u32) -> Field {
    Field { first, bits: last - first + 1 }
}

const fn flag_field(last: u32, first: u32) -> Field {
    field(96 + last, 96 + first)
}

const ABSENT: Field = Field { first: 0, bits: 0 };

struct Fields {
    base: Field,
    stride: Field,
    stride_scale: Field,
    num_records: Field,
    swizzle: Field,
    element_size: Field,
    index_stride: Field,
    add_tid: Field,
    format: Field,
    oob_select: Field,
    kind: Field,
}

const GFX6: Fields = Fields {
    base: field(47, 0),
    stride: field(61, 48),
    stride_scale: ABSENT,
    num_records: field(95, 64),
    swizzle: field(63, 63),
    element_size: flag_field(20, 19),
    index_stride: flag_field(22, 21),
    add_tid: flag_field(23, 23),
    format: flag_field(18, 15),
    oob_select: ABSENT,
    kind: flag_field(31, 30),
};
const GFX9: Fields = Fields { element_size: ABSENT, ..GFX6 };
const GFX10: Fields = Fields { format: flag_field(18, 12), oob_select: flag_field(29, 28), ..GFX9 };
const GFX11: Fields = Fields {
    swizzle: field(63, 62),
    element_size: field(63, 62),
    format: flag_field(17, 12),
    ..GFX10
};
const GFX12: Fields = Fields { stride_scale: flag_field(19, 18), ..GFX11 };
const GFX1250: Fields = Fields {
    base: field(56, 0),
    stride: field(121, 108),
    stride_scale: field(123, 122),
    num_records: field(101, 57),
    swizzle: field(124, 124),
    element_size: ABSENT,
    index_stride: ABSENT,
    add_tid: ABSENT,
    format: ABSENT,
    oob_select: field(125, 125),
    kind: field(127, 126),
};

impl DescriptorLayout {
    pub fn of(processor: Processor) -> DescriptorLayout {
        match processor.family() {
            Family::Gfx6 | Family::Gfx7 | Family::Gfx8 => Self::Gfx6,
            Family::Gfx9 => Self::Gfx9,
            Family::Gfx10 => Self::Gfx10,
            Family::Gfx11 => Self::Gfx11,
            Family::Gfx12 if processor.features().contains(Feature::Gfx1250Insts) => Self::Gfx1250,
            Family::Gfx12 => Self::Gfx12,
        }
    }

    /// The flags that make a raw buffer, whose size counts bytes.
    pub fn raw_flags(self) -> u32 {
        match self {
            Self::Gfx6 | Self::Gfx9 => 0x0002_0000,
            Self::Gfx10 => 0x3101_4000,
            Self::Gfx11 | Self::Gfx12 => 0x3100_4000,
            Self::Gfx1250 => 0,
        }
    }

    /// Whether these operands of `make_buffer_rsrc` give a plain range of bytes, which a scalar load
    /// reads as a vector load does although it ignores the flags.
    pub fn is_plain(self, stride: u16, flags: u32) -> bool {
        let descriptor = self.unpack(self.pack(0, stride, 1, flags));
        let usual = self.unpack(self.pack(0, 0, 1, self.raw_flags()));
        stride == 0
            && descriptor.unbound().is_none()
            && descriptor.swizzle.is_none()
            && !descriptor.adds_lane
            && descriptor.oob_select == usual.oob_select
    }

    /// The width of the field that holds the size.
    pub fn num_records_bits(self) -> u32 {
        self.fields().num_records.bits
    }

    /// What LLVM makes of `make_buffer_rsrc`'s arguments. On gfx1250 it masks none of them.
    pub fn pack(self, base: u64, stride: u16, num_records: u64, flags: u32) -> u128 {
        let (base, num_records, flags_first) = match self {
            Self::Gfx1250 => (base, num_records, 124),
            _ => (base & ((1 << 48) - 1), num_records & u64::from(u32::MAX), 96),
        };
        u128::from(base)
            | u128::from(stride) << self.fields().stride.first
            | u128::from(num_records) << self.fields().num_records.first
            | u128::from(flags) << flags_first
    }

    pub fn unpack(self, bits: u128) -> Descriptor {
        let fields = self.fields();
        let read = |field: Field| (bits >> field.first) as u64 & ((1 << field.bits) - 1);
        let (element_bytes, records) = match self {
            Self::Gfx9 | Self::Gfx10 => (4, 8 << read(fields.index_stride)),
            Self::Gfx1250 => (16, 32),
            _ => (2 << read(fields.element_size), 8 << read(fields.index_stride)),
        };
        let mut descriptor = Descriptor {
            layout: self,
            base: read(fields.base),
            stride: read(fields.stride) as u32,
            stride_scale: [1, 4, 8, 32][read(fields.stride_scale) as usize],
            num_records: read(fields.num_records),
            swizzle: (read(fields.swizzle) != 0).then_some(Swizzle { element_bytes, records }),
            adds_lane: read(fields.add_tid) != 0,
            format: read(fields.format) as u8,
            oob_select: read(fields.oob_select) as u8,
            kind: read(fields.kind) as u8,
        };
        if descriptor.format_extends_stride() {
            descriptor.stride |= u32::from(descriptor.format) << fields.stride.bits;
        }
        descriptor
    }

    fn fields(self) -> &'static Fields {
        match self {
            Self::Gfx6 => &GFX6,
            Self::Gfx9 => &GFX9,
            Self::Gfx10 => &GFX10,
            Self::Gfx11 => &GFX11,
            Self::Gfx12 => &GFX12,
            Self::Gfx1250 => &GFX1250,
        }
    }
}

impl Descriptor {
    pub fn unbound(&self) -> Option<Unbound> {
        let has_format = self.layout != DescriptorLayout::Gfx1250 && !self.format_extends_stride();
        if self.kind != 0 {
            Some(Unbound::NotABuffer)
        } else if has_format && self.format == 0 {
            Some(Unbound::NoFormat)
        } else {
            (self.stride == 0 && self.checks_offset_against_stride()).then_some(Unbound::NoStride)
        }
    }

    fn format_extends_stride(&self) -> bool {
        self.layout == DescriptorLayout::Gfx9 && self.adds_lane
    }
}
