//! The addresses of static objects, and the contents of read-only ones.

use std::borrow::Cow;

use super::vector;
use crate::tree::{
    Address, Base, Category, Conversion, Direction, ExprId, ExprKind, Unit, Value, VariableId,
};
use crate::types::{Length, RecordKind, TypeId};

impl Unit {
    pub(super) fn address_of(&self, place: ExprId) -> Option<Address> {
        match self.exprs[place].kind {
            ExprKind::Variable(id) | ExprKind::CompoundLiteral(id) => {
                // Each kernel lays out local memory anew, so such an address is no constant.
                let variable = &self.variables[id];
                let is_fixed = variable.static_storage().is_some() && !variable.ty.space.is_local();
                is_fixed.then_some(Address::of(Base::Variable(id)))
            }
            ExprKind::Function(id) => Some(Address::of(Base::Function(id))),
            ExprKind::String(id) => Some(Address::of(Base::String(id))),
            ExprKind::Dereference(pointer) => self.pointer(pointer),
            ExprKind::Element { pointer, index } => self.moved(pointer, Direction::Up, index),
            ExprKind::Member(record, field) => {
                let field = self.field(record, field)?;
                Some(self.address_of(record)?.plus(field.offset as i64))
            }
            _ => None,
        }
    }

    pub(super) fn read(&self, expr: ExprId) -> Option<Value> {
        self.contents(expr).map(Cow::into_owned)
    }

    /// Borrowed where it can be, so that reading one element does not copy a table.
    fn contents(&self, id: ExprId) -> Option<Cow<'_, Value>> {
        let expr = &self.exprs[id];
        match expr.kind {
            _ if expr.ty.is_volatile() => None,
            ExprKind::Variable(id) => self.fixed_value(id).map(Cow::Borrowed),
            ExprKind::CompoundLiteral(id) => {
                self.evaluate(self.variables[id].initializer?).map(Cow::Owned)
            }
            ExprKind::String(id) => Some(Cow::Owned(Value::String(id))),
            ExprKind::Member(record, field) => {
                self.member(self.contents(record)?, self.exprs[record].ty.id, field.0 as usize)
            }
            ExprKind::Dereference(pointer) => self.pointee(pointer, 0),
            ExprKind::Element { pointer, index } => self.pointee(pointer, self.index(index)?),
            ExprKind::Lane { vector, index } => {
                let lanes = self.types.vector(self.exprs[vector].ty.id)?.lanes;
                self.part(
                    self.contents(vector)?,
                    below(self.index(index)?, lanes.into())?,
                    expr.ty.id,
                )
            }
            ExprKind::Swizzle(source, ref picks) => {
                let lanes = self.lanes(self.exprs[source].ty.id, self.read(source)?);
                let picked = picks.iter().map(|&pick| lanes.get(usize::from(pick)).cloned());
                let mut picked = picked.collect::<Option<Vec<_>>>()?;
                Some(Cow::Owned(if picked.len() == 1 { picked.pop()? } else { vector(picked) }))
            }
            _ if expr.category == Category::Value => self.evaluate(id).map(Cow::Owned),
            _ => None,
        }
    }

    fn fixed_value(&self, id: VariableId) -> Option<&Value> {
        let variable = &self.variables[id];
        let is_weak = variable.static_storage().is_some_and(|storage| storage.symbol.is_weak);
        let is_fixed = variable.ty.is_read_only() && !variable.ty.is_volatile() && !is_weak;
        variable.constant.as_ref().filter(|_| is_fixed)
    }

    fn index(&self, index: ExprId) -> Option<i64> {
        self.evaluate_integer(index)?.try_into().ok()
    }

    /// `pointer[index]`. An automatic variable has no constant address, so the pointer is followed
    /// back to its object as far as its form shows that.
    fn pointee(&self, pointer: ExprId, index: i64) -> Option<Cow<'_, Value>> {
        let ty = self.types.pointee(self.exprs[pointer].ty.id)?.id;
        match self.exprs[pointer].kind {
            ExprKind::Convert(Conversion::Decay, array) => {
                let (_, Length::Fixed(length)) = self.types.array(self.exprs[array].ty.id)? else {
                    return None;
                };
                let position = below(index, length)?;
                self.part(self.contents(array)?, position, ty)
            }
            ExprKind::PointerOffset { pointer, direction, index: step } => match direction {
                Direction::Up => self.pointee(pointer, index.checked_add(self.index(step)?)?),
                Direction::Down => self.pointee(pointer, index.checked_sub(self.index(step)?)?),
            },
            ExprKind::AddressOf(place) => match self.exprs[place].kind {
                ExprKind::Element { pointer, index: step } => {
                    self.pointee(pointer, index.checked_add(self.index(step)?)?)
                }
                _ => self.contents(place).filter(|_| index == 0),
            },
            _ => {
                let bytes = index.checked_mul(self.stride(pointer)?)?;
                self.object_at(self.pointer(pointer)?.plus(bytes), ty)
            }
        }
    }

    /// The part of a read-only object that starts at `address`, if there is one of type `wanted`.
    fn object_at(&self, address: Address, wanted: TypeId) -> Option<Cow<'_, Value>> {
        let (mut value, mut ty) = match address.base {
            Base::Variable(id) => (Cow::Borrowed(self.fixed_value(id)?), self.variables[id].ty.id),
            Base::String(id) => (Cow::Owned(Value::String(id)), self.strings[id].ty.id),
            _ => return None,
        };
        let mut offset = u64::try_from(address.offset).ok()?;
        while !self.types.same(ty, wanted) {
            if let Some((element, Length::Fixed(length))) = self.types.array(ty) {
                let size = self.types.layout(element)?.size;
                let position = offset.checked_div(size).filter(|&it| it < length)?;
                (value, ty, offset) =
                    (self.part(value, position, element)?, element, offset % size);
                continue;
            }
            let mut fields = self.types.record(ty)?.fields().iter().enumerate();
            let (position, field) = fields.find(|&(position, field)| {
                let bytes = field.offset..field.offset + self.types.size_or_zero(field.ty.id);
                bytes.contains(&offset)
                    && field.bits.is_none()
                    && !field.ty.is_volatile()
                    && self.holds_member(&value, ty, position)
            })?;
            (value, ty) = (self.member(value, ty, position)?, field.ty.id);
            offset -= field.offset;
        }
        (offset == 0).then_some(value)
    }

    fn member<'a>(
        &self,
        whole: Cow<'a, Value>,
        record: TypeId,
        position: usize,
    ) -> Option<Cow<'a, Value>> {
        let ty = self.types.record(record)?.fields()[position].ty.id;
        self.holds_member(&whole, record, position)
            .then(|| self.part(whole, position as u64, ty))?
    }

    /// A union holds only the member that it was given.
    fn holds_member(&self, whole: &Value, record: TypeId, position: usize) -> bool {
        let Value::Aggregate(parts) = whole else { return false };
        self.types.record(record).is_some_and(|record| record.kind == RecordKind::Struct)
            || parts.first().is_some_and(|part| part.0 == position as u64)
    }

    fn part<'a>(&self, whole: Cow<'a, Value>, position: u64, ty: TypeId) -> Option<Cow<'a, Value>> {
        let find =
            |parts: &[(u64, Value)]| parts.binary_search_by_key(&position, |part| part.0).ok();
        let given = match whole {
            Cow::Borrowed(Value::Aggregate(parts)) => {
                find(parts).map(|at| Cow::Borrowed(&parts[at].1))
            }
            Cow::Owned(Value::Aggregate(mut parts)) => {
                find(&parts).map(|at| Cow::Owned(parts.swap_remove(at).1))
            }
            Cow::Borrowed(&Value::String(id)) | Cow::Owned(Value::String(id)) => {
                let (unit, integer) =
                    (self.strings[id].units.get(position as usize), self.types.integer(ty)?);
                unit.map(|&unit| Cow::Owned(Value::Int(integer.wrap(unit.into()))))
            }
            _ => return None,
        };
        Some(given.unwrap_or_else(|| Cow::Owned(self.zero(ty))))
    }
}

fn below(index: i64, length: u64) -> Option<u64> {
    u64::try_from(index).ok().filter(|&index| index < length)
}
