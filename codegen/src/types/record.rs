//! Structs and unions as LLVM structs.
//!
//! Sema has placed the fields. What is chosen here is how bit-fields are grouped and where padding
//! is written out. Both must agree with clang, since a struct in registers is passed element by
//! element.

use std::ops::Range;

use amdcc_sema::types::{Field, Layout, Record, RecordKind};
use inkwell::types::StructType;

use super::TypeMap;
use crate::IrType;

/// The widest integer into which separate bit-fields are merged, in bytes.
const REGISTER_SIZE: u64 = 8;

pub(crate) struct RecordType<'ctx> {
    pub ty: StructType<'ctx>,
    /// The offset of each element of `ty`.
    pub offsets: Vec<u64>,
    /// One for each field.
    pub fields: Vec<Storage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    /// An element of the LLVM struct.
    Element(u32),
    /// A bit-field, in these bytes that are read and written as one integer.
    Unit { offset: u64, size: u64 },
    /// A member of a union, or one that takes no room.
    Overlaid,
}

/// An element of the LLVM struct, and the fields in it.
struct Member<'ctx> {
    offset: u64,
    ty: IrType<'ctx>,
    fields: Range<usize>,
}

impl<'ctx> TypeMap<'_, 'ctx> {
    pub(super) fn lower_record(&self, record: &Record) -> RecordType<'ctx> {
        if let (true, [real, imaginary]) = (record.is_complex, record.fields()) {
            let ty = self.context.struct_type(&[self.memory(real.ty.id); 2], false);
            let fields = vec![Storage::Element(0), Storage::Element(1)];
            return RecordType { ty, offsets: vec![0, imaginary.offset], fields };
        }
        let name = record.tag.or(record.typedef_name);
        let name = name.map_or("anon", |name| self.unit.names.name(name));
        let ty = self.context.opaque_struct_type(&format!("{}.{name}", record.kind.spelling()));
        let fields = vec![Storage::Overlaid; record.fields().len()];
        let mut lowered = RecordType { ty, offsets: Vec::new(), fields };
        let Some(body) = &record.body else { return lowered };

        let members = match record.kind {
            RecordKind::Struct => self.struct_members(&body.fields, body.layout),
            RecordKind::Union => Vec::from_iter(self.union_member(&body.fields, body.layout)),
        };
        let indices = self.set_body(&mut lowered, &members, body.layout.size);
        for (member, index) in members.iter().zip(indices) {
            let unit = Storage::Unit { offset: member.offset, size: self.stride(member.ty) };
            for field in member.fields.clone() {
                let is_bit_field = body.fields[field].bits.is_some();
                lowered.fields[field] = if is_bit_field { unit } else { Storage::Element(index) };
            }
        }
        if record.kind == RecordKind::Union {
            for (storage, field) in lowered.fields.iter_mut().zip(&body.fields) {
                if field.bits.is_some() {
                    *storage = Storage::Unit { offset: 0, size: end_of_bits(field) };
                }
            }
        }
        lowered
    }

    /// Adds padding where LLVM would not, and gives the index of each member.
    fn set_body(
        &self,
        record: &mut RecordType<'ctx>,
        members: &[Member<'ctx>],
        size: u64,
    ) -> Vec<u32> {
        let natural = |member: &Member<'ctx>| self.natural_alignment(member.ty);
        let strictest = members.iter().map(natural).max().unwrap_or(1);
        let is_packed = !size.is_multiple_of(strictest)
            || members.iter().any(|member| !member.offset.is_multiple_of(natural(member)));
        let needs_padding = |end: u64, align, offset| {
            end.next_multiple_of(if is_packed { 1 } else { align }) < offset
        };

        let mut elements = Vec::with_capacity(members.len());
        let mut indices = Vec::with_capacity(members.len());
        let mut end = 0;
        for member in members {
            if needs_padding(end, natural(member), member.offset) {
                elements.push((end, self.bytes(member.offset - end)));
            }
            indices.push(elements.len() as u32);
            elements.push((member.offset, member.ty));
            end = member.offset + self.stride(member.ty);
        }
        // Clang ends the struct as if with an integer, and none is aligned more than a register.
        if needs_padding(end, strictest.min(REGISTER_SIZE), size) {
            elements.push((end, self.bytes(size - end)));
        }
        let types: Vec<_>;
        (record.offsets, types) = elements.into_iter().unzip();
        record.ty.set_body(&types, is_packed);
        indices
    }

    /// A union looks like its most aligned member, and the largest of those.
    fn union_member(&self, fields: &[Field], layout: Layout) -> Option<Member<'ctx>> {
        let candidates = fields.iter().filter(|field| !self.takes_no_room(field)).map(|field| {
            match field.bits {
                Some(_) => self.integer(end_of_bits(field) * 8).into(),
                None => self.memory(field.ty.id),
            }
        });
        // Reversed, so that the first of equals wins.
        let best =
            candidates.rev().max_by_key(|&ty| (self.natural_alignment(ty), self.stride(ty)))?;
        let ty = if self.stride(best) > layout.size { self.bytes(layout.size) } else { best };
        Some(Member { offset: 0, ty, fields: 0..0 })
    }

    fn struct_members(&self, fields: &[Field], layout: Layout) -> Vec<Member<'ctx>> {
        let mut members = Vec::with_capacity(fields.len());
        let mut next = 0;
        while let Some(field) = fields.get(next) {
            if self.takes_no_room(field) {
                next += 1;
                continue;
            }
            let member = match field.bits {
                Some(_) => self.bit_field_unit(fields, next, layout),
                None => Member {
                    offset: field.offset,
                    ty: self.memory(field.ty.id),
                    fields: next..next + 1,
                },
            };
            next = member.fields.end;
            members.push(member);
        }
        members
    }

    /// Bit-fields that share a byte must be in one unit. More join it for as long as it is an
    /// aligned integer that fits a register and overlaps no later field.
    fn bit_field_unit(&self, fields: &[Field], first: usize, layout: Layout) -> Member<'ctx> {
        let offset = fields[first].offset;
        let integer_up_to = |end: usize| {
            let size = end_of_bits(&fields[end - 1]) - offset;
            (size, IrType::from(self.integer(size * 8)))
        };
        let least = end_of_shared_bytes(fields, first);
        let (size, exact) = integer_up_to(least);
        let ty = if self.stride(exact) == size { exact } else { self.bytes(size) };
        let mut best = Member { offset, ty, fields: first..least };

        let mut end = least;
        loop {
            let (size, ty) = integer_up_to(end);
            let align = self.natural_alignment(ty);
            let is_aligned = offset.is_multiple_of(align) && align <= layout.align.bytes().into();
            if !is_aligned || (end > least && size > REGISTER_SIZE) {
                return best;
            }
            let following = fields[end..].iter().find(|field| !self.takes_no_room(field));
            if offset + self.stride(ty) <= following.map_or(layout.size, |field| field.offset) {
                let ty = self.integer(self.stride(ty) * 8).into();
                best = Member { offset, ty, fields: first..end };
            }
            match fields.get(end).and_then(|field| field.bits) {
                Some(bits) if bits.width > 0 => end = end_of_shared_bytes(fields, end),
                _ => return best,
            }
        }
    }

    fn takes_no_room(&self, field: &Field) -> bool {
        match (field.bits, self.unit.types.record(field.ty.id)) {
            (Some(bits), _) => bits.width == 0,
            (None, Some(record)) => record.fields().iter().all(|inner| self.takes_no_room(inner)),
            (None, None) => false,
        }
    }
}

/// The first field after `first` that starts a new byte.
fn end_of_shared_bytes(fields: &[Field], first: usize) -> usize {
    let shares = |field: &&Field| field.bits.is_some_and(|bits| bits.shift != 0);
    first + 1 + fields[first + 1..].iter().take_while(shares).count()
}

/// The offset of the first byte past a bit-field.
fn end_of_bits(field: &Field) -> u64 {
    field.offset + field.bits.map_or(0, |bits| u64::from(bits.shift + bits.width).div_ceil(8))
}
