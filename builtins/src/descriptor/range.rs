//! Where an access through a descriptor goes, and whether the range check lets it.

use super::{Descriptor, DescriptorLayout, Swizzle};

/// One lane's vector access, or a part of it that is checked on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferAccess {
    pub lane: u32,
    /// `None` for a raw access.
    pub index: Option<u32>,
    pub offset: u32,
    pub scalar_offset: u32,
    /// The bytes of the whole access.
    pub len: u32,
    /// Where the part starts in the access.
    pub part_start: u32,
    pub part_len: u32,
}

/// What `num_records` counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Bytes,
    Records,
}

impl Descriptor {
    /// The part's distance from the base, unless it is out of range.
    #[inline]
    pub fn locate(&self, access: BufferAccess) -> Option<u64> {
        let lane = if self.adds_lane { access.lane } else { 0 };
        let index = u64::from(access.index.unwrap_or(0).wrapping_add(lane));
        let offset = u64::from(access.offset) + u64::from(access.part_start);
        let scalar_offset = u64::from(access.scalar_offset);
        self.admits(access, index, offset).then(|| match (self.swizzle, self.layout) {
            (None, _) => scalar_offset + index * self.record_bytes() + offset,
            (Some(swizzle), DescriptorLayout::Gfx1250) => {
                self.swizzled(swizzle, index, scalar_offset + offset)
            }
            (Some(swizzle), _) => scalar_offset + self.swizzled(swizzle, index, offset),
        })
    }

    /// The bytes that the range check opens to raw or to indexed accesses, if it has a limit.
    pub fn extent(&self, is_indexed: bool) -> Option<u64> {
        self.unit(is_indexed).map(|unit| match unit {
            Unit::Bytes => self.num_records,
            Unit::Records => self.num_records * self.record_bytes(),
        })
    }

    /// The address that a scalar load's offset counts from.
    pub fn scalar_base(&self) -> u64 {
        self.base & !3
    }

    pub fn scalar_extent(&self) -> u64 {
        u64::from(self.stride.max(1)) * self.num_records
    }

    /// The distance from [`Self::scalar_base`] of a part of a scalar load, unless it starts out of
    /// range. A part is a dword, or the whole of a narrower load.
    pub fn locate_scalar(&self, offset: u32, part_start: u32, part_len: u32) -> Option<u64> {
        let round = |bytes: u64| bytes - bytes % u64::from(part_len);
        let bound = match self.layout {
            DescriptorLayout::Gfx1250 => round(self.scalar_extent()),
            _ => self.scalar_extent(),
        };
        Some(round(offset.into()) + u64::from(part_start)).filter(|&start| start < bound)
    }

    #[inline]
    fn admits(&self, access: BufferAccess, index: u64, offset: u64) -> bool {
        use DescriptorLayout::*;
        let (size, stride) = (self.num_records, self.record_bytes());
        let (scalar_offset, end) =
            (u64::from(access.scalar_offset), offset + u64::from(access.part_len));
        let is_indexed = access.index.is_some();
        match (self.unit(is_indexed), self.layout) {
            (None, Gfx9 | Gfx1250) => true,
            (None, _) => size != 0,
            (Some(Unit::Bytes), Gfx6) => scalar_offset + offset < size,
            (Some(Unit::Bytes), Gfx1250) => {
                let whole_end = scalar_offset + u64::from(access.offset) + u64::from(access.len);
                // A raw access of several dwords that crosses the end loses one dword more.
                let crosses = !is_indexed && access.part_len < access.len && whole_end > size;
                scalar_offset + index * stride + end + 4 * u64::from(crosses) <= size
                    && (!self.checks_offset_against_stride() || scalar_offset + end <= stride)
            }
            (Some(Unit::Bytes), _) => scalar_offset + end <= size,
            (Some(Unit::Records), _) if index >= size => false,
            (Some(Unit::Records), Gfx6) => !(is_indexed || self.adds_lane) || offset < stride,
            (Some(Unit::Records), _) if !self.checks_offset_against_stride() => true,
            (Some(Unit::Records), Gfx10) => offset < stride,
            (Some(Unit::Records), _) => end <= stride,
        }
    }

    /// `None` if accesses are not compared with `num_records`.
    #[inline]
    fn unit(&self, is_indexed: bool) -> Option<Unit> {
        use DescriptorLayout::*;
        let counts_records = match self.layout {
            Gfx6 => self.stride != 0,
            Gfx9 if self.adds_lane && !is_indexed => return None,
            Gfx9 => self.stride != 0 && is_indexed,
            Gfx1250 if self.swizzle.is_some() => return None,
            Gfx1250 => false,
            _ if self.oob_select == 2 => return None,
            _ => self.oob_select == 1 || self.checks_offset_against_stride(),
        };
        Some(if counts_records { Unit::Records } else { Unit::Bytes })
    }

    /// Whether OOB_SELECT asks for it.
    #[inline]
    pub(super) fn checks_offset_against_stride(&self) -> bool {
        match (self.layout, self.oob_select) {
            (DescriptorLayout::Gfx6 | DescriptorLayout::Gfx9, _) => false,
            (DescriptorLayout::Gfx1250, select) => select == 1 && self.swizzle.is_none(),
            (_, 3) => self.swizzle.is_some() && self.stride != 0,
            (_, select) => select == 0,
        }
    }

    #[inline]
    fn record_bytes(&self) -> u64 {
        u64::from(self.stride * self.stride_scale)
    }

    fn swizzled(&self, swizzle: Swizzle, index: u64, offset: u64) -> u64 {
        let (element, records) = (u64::from(swizzle.element_bytes), u64::from(swizzle.records));
        let group = index / records * self.record_bytes() + offset / element * element;
        group * records + index % records * element + offset % element
    }
}
