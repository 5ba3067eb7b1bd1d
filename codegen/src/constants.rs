//! Sema's constant values as LLVM constants.
//!
//! A constant has its C type's LLVM type where it can. A union set through another member, a
//! flexible array and a mostly empty array get a packed struct with the same bytes instead.

use amdcc_diagnostics::Span;
use amdcc_llvm::build::{self, GepFlags};
use amdcc_sema::tree::{Address, Base, Value};
use amdcc_sema::types::{
    AddressSpace, Field, FloatFormat, Length, Opaque, RecordId, RecordKind, Type, TypeId,
};
use inkwell::types::{IntType, VectorType};
use inkwell::values::{IntValue, PointerValue};

use crate::module::Generator;
use crate::types::Storage;
use crate::{IrType, IrValue, Result, unexpected};

/// From this many elements on, a run of zeros is one `zeroinitializer`.
const LONG_GAP: u64 = 64;

/// A constant at an offset in bytes, or at an index.
type Piece<'ctx> = (u64, IrValue<'ctx>);

impl<'ctx> Generator<'_, 'ctx> {
    /// The contents of an object of type `ty`.
    pub fn constant(&self, ty: TypeId, value: &Value, span: Span) -> Result<IrValue<'ctx>> {
        let types = &self.unit.types;
        Ok(match (types.kind(ty), value, self.types.memory(ty)) {
            (&Type::Atomic(inner), ..) => self.constant(inner, value, span)?,
            (_, &Value::Int(value), IrType::IntType(int)) => integer(int, value).into(),
            (_, &Value::Float(value), IrType::FloatType(float)) if value.is_nan() => {
                build::const_bit_cast(self.nan_bits(value, ty).into(), float.into())
            }
            (_, &Value::Float(value), IrType::FloatType(float)) => float.const_float(value).into(),
            (Type::Pointer(pointee), &Value::Address(address), _) => {
                self.address(address, pointee.space)?.into()
            }
            (_, &Value::Address(address), IrType::IntType(int)) => {
                self.address_bits(address, int)?.into()
            }
            (Type::Opaque(Opaque::Block(_)), &Value::Address(address), _) => {
                self.address(address, AddressSpace::Generic)?.into()
            }
            (Type::Opaque(_), Value::Address(Address::NULL) | Value::Int(0), _) => self.zero(ty),
            (&Type::Array(element, length), &Value::String(string), _) => {
                let int = self.types.integer(self.types.size(element) * 8);
                let units = self.unit.strings[string].units.iter().chain(&[0]);
                let units = units.map(|&unit| int.const_int(unit.into(), false).into());
                self.array(element, length, (0..).zip(units).collect())
            }
            (&Type::Array(element, length), Value::Aggregate(parts), _) => {
                self.array(element, length, self.elements(element, parts, span)?)
            }
            (&Type::Vector(vector), Value::Aggregate(parts), _) => {
                let mut lanes = vec![self.zero(vector.element); vector.lanes as usize];
                for (index, lane) in self.elements(vector.element, parts, span)? {
                    lanes[index as usize] = lane;
                }
                VectorType::const_vector(&lanes).into()
            }
            (&Type::Record(id), Value::Aggregate(parts), _) => self.record(ty, id, parts, span)?,
            _ => return Err(unexpected(span, "a constant of this type")),
        })
    }

    /// An object that is initialized with nothing. Its pointers are null, which may not be 0.
    pub fn zero(&self, ty: TypeId) -> IrValue<'ctx> {
        match *self.unit.types.kind(ty) {
            _ if self.is_zero_bits(ty) => self.types.memory(ty).const_zero(),
            Type::Pointer(pointee) => self.null(pointee.space).into(),
            Type::Array(element, length) => self.array(element, length, Vec::new()),
            Type::Record(id) => self.assemble(ty, id, self.null_fields(id, &[])),
            Type::Atomic(inner) => self.zero(inner),
            _ => self.types.memory(ty).const_zero(),
        }
    }

    /// Whether [`Generator::zero`] has no bit set.
    pub fn is_zero_bits(&self, ty: TypeId) -> bool {
        match *self.unit.types.kind(ty) {
            Type::Pointer(pointee) => pointee.space.null_bits() == 0,
            Type::Array(inner, _) | Type::Atomic(inner) => self.is_zero_bits(inner),
            Type::Record(id) => {
                self.defaulted_fields(id).all(|(_, field)| self.is_zero_bits(field.ty.id))
            }
            _ => true,
        }
    }

    pub fn null(&self, space: AddressSpace) -> PointerValue<'ctx> {
        let pointer = self.types.pointer(space);
        match space.null_bits() {
            0 => pointer.const_null(),
            _ => self.null(AddressSpace::Generic).const_address_space_cast(pointer),
        }
    }

    /// LLVM's conversion from a `double` would make a signaling NaN quiet.
    fn nan_bits(&self, nan: f64, ty: TypeId) -> IntValue<'ctx> {
        let width = self.types.size(ty) * 8;
        let exponent = match self.unit.types.float_format(ty) {
            Some(FloatFormat::Half) => 5,
            Some(FloatFormat::BFloat | FloatFormat::Single) => 8,
            _ => 11,
        };
        // A NaN's exponent is all ones, so a narrower one is any part of it.
        let sign = nan.to_bits() & 1 << 63;
        let bits = sign | nan.to_bits() << (12 - exponent) >> 1;
        self.types.integer(width).const_int(bits >> (64 - width), false)
    }

    fn address(
        &self,
        Address { base, offset }: Address,
        space: AddressSpace,
    ) -> Result<PointerValue<'ctx>> {
        let pointer = self.types.pointer(space);
        let offset = integer(self.types.integer(space.pointer_size().min(8) * 8), offset.into());
        let start = match base {
            Base::Absolute => return Ok(offset.const_to_pointer(pointer)),
            Base::Null => self.null(space),
            Base::Variable(id) => self.variable(id)?.as_pointer_value(),
            Base::Function(id) => self.function_address(id)?,
            Base::String(id) => self.string(id)?.as_pointer_value(),
        };
        let start = if start.get_type() == pointer {
            start
        } else {
            start.const_address_space_cast(pointer)
        };
        Ok(self.context.const_gep(self.context.i8_type(), start, &[offset], GepFlags::empty()))
    }

    /// The address in the space that the language gives its object.
    fn address_bits(&self, address: Address, int: IntType<'ctx>) -> Result<IntValue<'ctx>> {
        let space = match address.base {
            Base::Null | Base::Absolute => return Ok(integer(int, address.offset.into())),
            Base::Variable(id) => self.unit.variables[id].ty.space,
            Base::String(id) => self.unit.strings[id].ty.space,
            Base::Function(_) => AddressSpace::Unnamed,
        };
        Ok(self.address(address, space)?.const_to_int(int))
    }

    fn elements(
        &self,
        element: TypeId,
        parts: &[(u64, Value)],
        span: Span,
    ) -> Result<Vec<Piece<'ctx>>> {
        parts
            .iter()
            .map(|(index, part)| Ok((*index, self.constant(element, part, span)?)))
            .collect()
    }

    /// A flexible array is as long as what is given.
    fn array(&self, element: TypeId, length: Length, mut given: Vec<Piece<'ctx>>) -> IrValue<'ctx> {
        let length = match length {
            Length::Fixed(length) => length,
            _ => given.last().map_or(0, |&(index, _)| index + 1),
        };
        given.retain(|&(index, _)| index < length);
        let (filler, stride) = (self.zero(element), self.types.size(element));
        let can_skip = self.is_zero_bits(element);
        if given.is_empty() && can_skip {
            return build::array_type(filler.get_type(), length).const_zero().into();
        }

        let mut runs = Vec::new();
        let (mut start, mut run) = (0, Vec::new());
        let given = given.into_iter().map(|(index, value)| (index, Some(value)));
        for (index, value) in given.chain([(length, None)]) {
            if can_skip && index - start - run.len() as u64 >= LONG_GAP {
                runs.push((start, std::mem::take(&mut run)));
                start = index;
            }
            run.resize((index - start) as usize, filler);
            run.extend(value);
        }
        if runs.is_empty() {
            return self.sequence(filler.get_type(), &run);
        }
        runs.push((start, run));
        let runs = runs.iter().filter(|(_, run)| !run.is_empty());
        let pieces =
            runs.map(|(start, run)| (start * stride, self.sequence(filler.get_type(), run)));
        self.packed(pieces.collect(), length * stride)
    }

    fn sequence(&self, element: IrType<'ctx>, values: &[IrValue<'ctx>]) -> IrValue<'ctx> {
        if values.iter().all(|value| value.get_type() == element) {
            build::const_array(element, values).into()
        } else {
            self.context.const_struct(values, true).into()
        }
    }

    fn record(
        &self,
        ty: TypeId,
        id: RecordId,
        parts: &[(u64, Value)],
        span: Span,
    ) -> Result<IrValue<'ctx>> {
        let (fields, lowered) = (self.unit.types.records[id].fields(), self.types.record(id));
        let mut pieces = self.null_fields(id, parts);
        let mut units: Vec<(u64, Vec<u8>)> = Vec::new();
        for (index, part) in parts {
            let field = &fields[*index as usize];
            match (lowered.fields[*index as usize], part) {
                (Storage::Unit { offset, size }, &Value::Int(value)) => {
                    if units.last().is_none_or(|&(last, _)| last != offset) {
                        units.push((offset, vec![0; size as usize]));
                    }
                    if let Some((_, bytes)) = units.last_mut() {
                        set_bits(&mut bytes[(field.offset - offset) as usize..], field, value);
                    }
                }
                (Storage::Unit { .. }, _) => {
                    return Err(unexpected(span, "an integer for a bit-field"));
                }
                _ => pieces.push((field.offset, self.constant(field.ty.id, part, span)?)),
            }
        }
        pieces.extend(units.iter().map(|(offset, bytes)| (*offset, self.unit_of(bytes))));
        Ok(self.assemble(ty, id, pieces))
    }

    fn unit_of(&self, bytes: &[u8]) -> IrValue<'ctx> {
        if bytes.len().is_power_of_two() && bytes.len() <= 16 {
            let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
            integer(self.types.integer(bytes.len() as u64 * 8), value).into()
        } else {
            self.context.const_string(bytes, false).into()
        }
    }

    /// The fields that an empty initializer sets: all of a struct's, and a union's first.
    fn defaulted_fields(&self, id: RecordId) -> impl Iterator<Item = (u64, &Field)> {
        let record = &self.unit.types.records[id];
        let count = if record.kind == RecordKind::Union { 1 } else { usize::MAX };
        (0..).zip(record.fields()).filter(|(_, field)| !field.is_padding()).take(count)
    }

    /// The fields that `parts` leaves out and that are not all zero bits.
    fn null_fields(&self, id: RecordId, parts: &[(u64, Value)]) -> Vec<Piece<'ctx>> {
        if self.unit.types.records[id].kind == RecordKind::Union && !parts.is_empty() {
            return Vec::new();
        }
        self.defaulted_fields(id)
            .filter(|(index, _)| parts.binary_search_by_key(index, |part| part.0).is_err())
            .filter(|(_, field)| !self.is_zero_bits(field.ty.id))
            .map(|(_, field)| (field.offset, self.zero(field.ty.id)))
            .collect()
    }

    fn assemble(&self, ty: TypeId, id: RecordId, mut pieces: Vec<Piece<'ctx>>) -> IrValue<'ctx> {
        pieces.retain(|(_, piece)| self.types.stride(piece.get_type()) > 0);
        pieces.sort_by_key(|&(offset, _)| offset);
        let lowered = self.types.record(id);
        let mut rest = pieces.iter().peekable();
        let elements = lowered.offsets.iter().zip(lowered.ty.get_field_types_iter());
        let elements: Vec<_> = elements
            .map(|(&offset, ty)| {
                let given = rest.next_if(|(at, piece)| *at == offset && piece.get_type() == ty);
                given.map_or_else(|| ty.const_zero(), |&(_, piece)| piece)
            })
            .collect();
        match rest.next() {
            None => lowered.ty.const_named_struct(&elements).into(),
            Some(_) => self.packed(pieces, self.types.size(ty)),
        }
    }

    /// The pieces with zeros between them, and after them up to `size`.
    fn packed(&self, pieces: Vec<Piece<'ctx>>, size: u64) -> IrValue<'ctx> {
        let (mut elements, mut end) = (Vec::new(), 0);
        let gap =
            |from: u64, to: u64| (from < to).then(|| self.types.bytes(to - from).const_zero());
        for (offset, piece) in pieces {
            elements.extend(gap(end, offset));
            elements.push(piece);
            end = offset + self.types.stride(piece.get_type());
        }
        elements.extend(gap(end, size));
        self.context.const_struct(&elements, true).into()
    }
}

/// The low bits of `value`.
pub(crate) fn integer(ty: IntType, value: i128) -> IntValue {
    ty.const_int_arbitrary_precision(&[value as u64, (value >> 64) as u64])
}

/// `bytes` starts at the byte that holds the field's lowest bit.
fn set_bits(bytes: &mut [u8], field: &Field, value: i128) {
    let Some(bits) = field.bits else { return };
    for bit in (0..bits.width).filter(|bit| value >> bit & 1 == 1) {
        let position = (bits.shift + bit) as usize;
        bytes[position / 8] |= 1 << (position % 8);
    }
}
