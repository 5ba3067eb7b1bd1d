//! Every field of a descriptor by name, for showing one.

use super::{DescriptorLayout, Field, flag_field};

/// Bits `first` to `last` of the 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedField {
    pub name: FieldName,
    pub first: u32,
    pub last: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldName {
    Base,
    Stride,
    StrideScale,
    NumRecords,
    CacheSwizzle,
    Swizzle,
    /// Which channel a formatted load puts in this one of `xyzw`.
    Select(char),
    NumberFormat,
    DataFormat,
    Format,
    ElementSize,
    IndexStride,
    AddTid,
    ResourceLevel,
    Compression,
    OobSelect,
    Type,
    /// Reserved, or about caches and address translation.
    Other,
}

impl DescriptorLayout {
    /// They cover every bit, and the highest come first.
    pub fn named_fields(self) -> Vec<NamedField> {
        let mut named = Vec::from_iter(self.known_fields().into_iter().filter(|it| it.1.bits > 0));
        named.sort_by_key(|(_, field)| field.first);
        let mut all = Vec::new();
        let mut next = 0;
        for (name, Field { first, bits }) in named {
            if next < first {
                all.push(NamedField { name: FieldName::Other, first: next, last: first - 1 });
            }
            next = first + bits;
            all.push(NamedField { name, first, last: next - 1 });
        }
        all.reverse();
        all
    }

    fn known_fields(self) -> Vec<(FieldName, Field)> {
        use FieldName::*;
        let fields = self.fields();
        let format = if self <= Self::Gfx9 { DataFormat } else { Format };
        let mut known = vec![
            (Base, fields.base),
            (Stride, fields.stride),
            (StrideScale, fields.stride_scale),
            (NumRecords, fields.num_records),
            (Swizzle, fields.swizzle),
            (IndexStride, fields.index_stride),
            (AddTid, fields.add_tid),
            (format, fields.format),
            (OobSelect, fields.oob_select),
            (Type, fields.kind),
        ];
        let selects = "xyzw".chars().zip((0..).step_by(3));
        let selects = selects.map(|(lane, at)| (Select(lane), flag_field(at + 2, at)));
        let extras = [
            (self <= Self::Gfx10, CacheSwizzle, super::field(62, 62)),
            (self <= Self::Gfx9, NumberFormat, flag_field(14, 12)),
            (self == Self::Gfx6, ElementSize, fields.element_size),
            (self == Self::Gfx10, ResourceLevel, flag_field(24, 24)),
            (self == Self::Gfx12, Compression, flag_field(27, 24)),
        ];
        known.extend(selects.filter(|_| self != Self::Gfx1250));
        known.extend(extras.into_iter().filter(|it| it.0).map(|(_, name, field)| (name, field)));
        known
    }
}
