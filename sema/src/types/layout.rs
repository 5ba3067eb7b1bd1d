//! Sizes, alignments and the placing of fields, as clang does it for the Itanium ABI.

use super::{
    BitField, Field, FloatFormat, Length, Opaque, RecordBody, RecordKind, Type, TypeId, Types,
};

/// In bytes, and a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Align(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: Align,
}

/// A member before it has a place.
pub(crate) struct FieldRequest {
    /// With no offset, shift or alignment yet.
    pub field: Field,
    pub is_packed: bool,
    pub align: Option<Align>,
}

/// What attributes and `#pragma pack` ask of a whole record.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    pub is_packed: bool,
    pub align: Option<Align>,
    pub max_field_align: Option<Align>,
}

impl Align {
    pub const BYTE: Align = Align(1);

    pub fn new(bytes: u64) -> Option<Align> {
        u32::try_from(bytes).ok().filter(|bytes| bytes.is_power_of_two()).map(Align)
    }

    pub fn bytes(self) -> u32 {
        self.0
    }

    /// The alignment of an address that is `offset` bytes past one with this alignment.
    #[must_use]
    pub fn at_offset(self, offset: u64) -> Align {
        Align(1 << (offset | u64::from(self.0)).trailing_zeros())
    }

    fn bits(self) -> u128 {
        u128::from(self.0) * 8
    }
}

impl Layout {
    /// The size of the largest object. Offsets in bits then fit in 64.
    pub(crate) const MAX_SIZE: u64 = (1 << 61) - 1;

    fn natural(size: u64) -> Layout {
        Layout { size, align: Align(size as u32) }
    }
}

impl Types {
    /// `None` for a function, an incomplete type and a variable-length array.
    pub fn layout(&self, ty: TypeId) -> Option<Layout> {
        Some(match *self.written(ty) {
            Type::Void | Type::Function(_) => return None,
            Type::Int(kind) => {
                let size = self.integer_of(kind).bits.div_ceil(8).next_power_of_two();
                let align = if self.is_bit_precise(ty) { size.min(8) } else { size };
                Layout { size: size.into(), align: Align(align) }
            }
            Type::Float(kind) => Layout::natural(FloatFormat::of(kind).size()),
            Type::Pointer(pointee) => Layout::natural(pointee.space.pointer_size()),
            Type::Array(element, Length::Fixed(length)) => {
                let element = self.layout(element)?;
                let size = (element.size * length).next_multiple_of(element.align.0.into());
                Layout { size, ..element }
            }
            Type::Array(..) => return None,
            Type::Vector(vector) => {
                let size = self.layout(vector.element)?.size * u64::from(vector.lanes);
                Layout::natural(size.next_power_of_two())
            }
            Type::Record(id) => self.records[id].body.as_ref()?.layout,
            Type::Enum(id) => {
                let layout = self.layout(TypeId::int(self.enums[id].underlying?))?;
                Layout { align: self.enums[id].align.unwrap_or(layout.align), ..layout }
            }
            Type::Atomic(value) => match self.layout(value)? {
                // Up to the widest atomic instruction, so that one can access the object.
                Layout { size: size @ ..=8, .. } => Layout::natural(size.next_power_of_two()),
                wide => wide,
            },
            Type::Opaque(Opaque::BufferResource) => Layout::natural(16),
            Type::Opaque(Opaque::Texture) => Layout::natural(32),
            Type::Opaque(Opaque::NamedBarrier) => Layout { size: 16, ..Layout::natural(4) },
            Type::Opaque(_) => Layout::natural(8),
            Type::Typedef(id) => {
                let typedef = &self.typedefs[id];
                let layout = self.layout(typedef.ty.id)?;
                Layout { align: typedef.align.unwrap_or(layout.align), ..layout }
            }
        })
    }

    /// Unlike [`Types::layout`], this also answers for arrays of unknown or variable length. Void,
    /// functions and incomplete types have byte alignment.
    pub fn align(&self, ty: TypeId) -> Align {
        let layout = self.layout(ty).or_else(|| self.layout(self.innermost(ty)));
        layout.map_or(Align::BYTE, |layout| layout.align)
    }

    /// 0 for a type without a fixed size.
    pub(crate) fn size_or_zero(&self, ty: TypeId) -> u64 {
        self.layout(ty).map_or(0, |layout| layout.size)
    }

    pub(crate) fn lane_size(&self, ty: TypeId) -> u64 {
        self.size_or_zero(self.lane(ty))
    }

    /// The bytes that hold a value, without the padding of three lanes.
    pub(crate) fn packed_size(&self, ty: TypeId) -> u64 {
        self.lane_size(ty) * u64::from(self.lane_count(ty))
    }

    /// Places members whose types are complete, but for a flexible array at the end.
    ///
    /// `None` when the record would be larger than [`Layout::MAX_SIZE`].
    pub(crate) fn lay_out_record(
        &self,
        kind: RecordKind,
        members: &[FieldRequest],
        packing: Packing,
    ) -> Option<RecordBody> {
        let mut fields = Vec::with_capacity(members.len());
        let mut align = packing.align.unwrap_or(Align::BYTE);
        let mut used_bits = 0;
        for member in members {
            let next_bit = if kind == RecordKind::Union { 0 } else { used_bits };
            let place = self.place_field(member, next_bit, packing);
            used_bits = used_bits.max(place.start + place.bits);
            align = align.max(place.record_align);
            fields.push(Field {
                offset: (place.start / 8) as u64,
                align: place.record_align,
                bits: member
                    .field
                    .bits
                    .map(|bits| BitField { shift: (place.start % 8) as u32, ..bits }),
                ..member.field
            });
        }
        let size = u64::try_from(used_bits.next_multiple_of(align.bits()) / 8).ok()?;
        let (layout, extent) = (Layout { size, align }, self.extent_of_fields(&fields));
        (size <= Layout::MAX_SIZE).then_some(RecordBody { fields, layout, extent })
    }

    fn place_field(&self, member: &FieldRequest, next_bit: u128, packing: Packing) -> Place {
        let ty = member.field.ty.id;
        let type_bits = self.layout(ty).map_or(0, |layout| u128::from(layout.size) * 8);
        let is_packed = member.is_packed || packing.is_packed;
        let capped = |align: Align| packing.max_field_align.map_or(align, |max| align.min(max));
        let asked = member.align.unwrap_or(Align::BYTE);
        let natural = self.align(ty).max(asked);
        let align = capped(if is_packed { asked } else { natural });

        let Some(BitField { width, .. }) = member.field.bits else {
            let start = next_bit.next_multiple_of(align.bits());
            return Place { start, bits: type_bits, record_align: align };
        };
        let bits = u128::from(width);
        let may_straddle = is_packed || packing.max_field_align.is_some();
        let straddles = next_bit % natural.bits() + bits > type_bits;
        let start = if width == 0 || (straddles && !may_straddle) {
            next_bit.next_multiple_of(natural.bits())
        } else if member.align.is_some_and(|asked| capped(asked) == asked) {
            next_bit.next_multiple_of(asked.bits())
        } else {
            next_bit
        };
        let record_align = match packing.max_field_align {
            _ if member.field.is_padding() => Align::BYTE,
            Some(_) => capped(natural),
            None => align,
        };
        Place { start, bits, record_align }
    }
}

struct Place {
    start: u128,
    bits: u128,
    /// The least alignment that the field demands of its record.
    record_align: Align,
}
