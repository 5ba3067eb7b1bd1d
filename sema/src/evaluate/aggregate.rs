//! Arrays, structs and unions from braced lists.

use std::collections::BTreeMap;

use crate::tree::{Aggregate, Unit, Value};
use crate::types::{Integer, Length, TypeId};

impl Unit {
    pub(super) fn aggregate(&self, aggregate: &Aggregate, ty: TypeId) -> Option<Value> {
        let mut given = Vec::with_capacity(aggregate.parts.len());
        for &(position, part) in &aggregate.parts {
            given.push((position, self.as_stored(ty, position, self.evaluate(part)?)?));
        }
        let Some(base) = aggregate.base else { return Some(Value::Aggregate(given)) };
        let mut parts = self.parts_of(self.evaluate(base)?, ty)?;
        parts.extend(given);
        Some(Value::Aggregate(parts.into_iter().collect()))
    }

    /// A bit-field keeps only its low bits, and cannot hold an address.
    fn as_stored(&self, whole: TypeId, position: u64, value: Value) -> Option<Value> {
        let field = self.types.record(whole).map(|record| record.fields()[position as usize]);
        match (field.and_then(|field| field.bits.zip(self.types.integer(field.ty.id))), value) {
            (None, value) => Some(value),
            (Some((field, integer)), Value::Int(value)) => {
                Some(Value::Int(Integer { bits: field.width, ..integer }.wrap(value)))
            }
            _ => None,
        }
    }

    fn parts_of(&self, value: Value, ty: TypeId) -> Option<BTreeMap<u64, Value>> {
        match (value, self.types.array(ty)) {
            (Value::Aggregate(parts), _) => Some(parts.into_iter().collect()),
            (Value::String(id), Some((element, Length::Fixed(length)))) => {
                let integer = self.types.integer(element)?;
                let units = self.strings[id]
                    .units
                    .iter()
                    .map(|&unit| Value::Int(integer.wrap(unit.into())));
                Some((0..length).zip(units).collect())
            }
            _ => None,
        }
    }
}
