//! The addresses of static objects, and the contents of read-only ones.

use std::borrow::Cow;

use super::vector;
use crate::tree::{Address, Base, Category, Conversion, Direction, ExprId, ExprKind, Unit, Value};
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
            ExprKind::Variable(id) => {
                let variable = &self.variables[id];
                let is_weak =
                    variable.static_storage().is_some_and(|storage| storage.symbol.is_weak);
                variable
                    .constant
                    .as_ref()
                    .filter(|_| variable.ty.is_read_only() && !is_weak)
                    .map(Cow::Borrowed)
            }
            ExprKind::CompoundLiteral(id) => {
                self.evaluate(self.variables[id].initializer?).map(Cow::Owned)
            }
            ExprKind::String(id) => Some(Cow::Owned(Value::String(id))),
            ExprKind::Member(record, field) => {
                let whole = self.contents(record)?;
                let is_union =
                    self.types.record(self.exprs[record].ty.id)?.kind == RecordKind::Union;
                let position = u64::from(field.0);
                let Value::Aggregate(parts) = &*whole else { return None };
                let holds_field = parts.first().is_some_and(|part| part.0 == position);
                (holds_field || !is_union).then(|| self.part(whole, position, expr.ty.id))?
            }
            ExprKind::Element { pointer, index } => {
                let ExprKind::Convert(Conversion::Decay, array) = self.exprs[pointer].kind else {
                    return None;
                };
                let (_, Length::Fixed(length)) = self.types.array(self.exprs[array].ty.id)? else {
                    return None;
                };
                self.part(self.contents(array)?, self.index_below(index, length)?, expr.ty.id)
            }
            ExprKind::Lane { vector, index } => {
                let lanes = self.types.vector(self.exprs[vector].ty.id)?.lanes;
                self.part(
                    self.contents(vector)?,
                    self.index_below(index, lanes.into())?,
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

    fn index_below(&self, index: ExprId, length: u64) -> Option<u64> {
        u64::try_from(self.evaluate_integer(index)?).ok().filter(|&index| index < length)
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
