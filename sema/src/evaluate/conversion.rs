//! Conversions of constants.

use super::{float, truth, vector};
use crate::tree::{Address, Base, Conversion, ExprId, Unit, Value};
use crate::types::TypeId;

impl Unit {
    pub(super) fn converted(
        &self,
        conversion: Conversion,
        operand: ExprId,
        to: TypeId,
    ) -> Option<Value> {
        let from = self.exprs[operand].ty.id;
        match conversion {
            Conversion::Load => self.read(operand),
            Conversion::Decay => self.address_of(operand).map(Value::Address),
            Conversion::Relabel | Conversion::Discard => self.evaluate(operand),
            Conversion::Numeric => self.lanewise(from, self.evaluate(operand)?, |lane| {
                self.numeric(lane, self.types.lane(from), self.types.lane(to))
            }),
            Conversion::Splat => {
                Some(vector(vec![self.evaluate(operand)?; self.types.vector(to)?.lanes as usize]))
            }
            Conversion::Pointer => {
                let address = self.pointer(operand)?;
                let spaces = [self.types.pointee(from)?, self.types.pointee(to)?]
                    .map(|it| it.space.number());
                // Flat, global and constant pointers have the same bits. Others need an aperture.
                let keeps_bits =
                    spaces[0] == spaces[1] || spaces.iter().all(|space| matches!(space, 0 | 1 | 4));
                (keeps_bits || address == Address::NULL).then_some(Value::Address(address))
            }
            Conversion::PointerToBool => Some(truth(!self.is_null(self.pointer(operand)?)?)),
            Conversion::PointerToInteger => {
                self.address_as_integer(self.pointer(operand)?, from, to)
            }
            Conversion::IntegerToPointer => match self.evaluate(operand)? {
                Value::Int(bits) => {
                    Some(Value::Address(Address::of(Base::Absolute).plus(bits as i64)))
                }
                address => Some(address),
            },
            Conversion::Reinterpret | Conversion::IntegerToSampler => None,
        }
    }

    fn numeric(&self, value: Value, from: TypeId, to: TypeId) -> Option<Value> {
        let types = &self.types;
        Some(match (value, types.float_format(to)) {
            (Value::Int(value), _) if types.is_bool(to) => truth(value != 0),
            (Value::Float(value), _) if types.is_bool(to) => truth(value != 0.0),
            (Value::Int(value), None) => Value::Int(types.integer(to)?.wrap(value)),
            (Value::Int(value), Some(format)) => {
                Value::Float(float::from_integer(value, types.integer(from)?, format))
            }
            (Value::Float(value), None) => Value::Int(float::to_integer(value, types.integer(to)?)),
            (Value::Float(value), Some(format)) => Value::Float(float::round(value, format)),
            (address @ Value::Address(_), None) if types.layout(from) == types.layout(to) => {
                address
            }
            _ => return None,
        })
    }

    /// `None` if only the linker or the hardware can tell.
    pub(super) fn is_null(&self, address: Address) -> Option<bool> {
        let is_weak = match address.base {
            Base::Null => return (address.offset == 0).then_some(true),
            Base::Absolute => return None,
            Base::Variable(id) => self.variables[id].static_storage()?.symbol.is_weak,
            Base::Function(id) => self.functions[id].symbol.is_weak,
            Base::String(_) => false,
        };
        (!is_weak).then_some(false)
    }

    fn address_as_integer(&self, address: Address, from: TypeId, to: TypeId) -> Option<Value> {
        match self.address_bits(address, from) {
            Some(bits) => Some(Value::Int(self.types.integer(to)?.wrap(bits.into()))),
            None => {
                let is_whole = self.types.layout(to)?.size == self.types.layout(from)?.size;
                is_whole.then_some(Value::Address(address))
            }
        }
    }

    /// `None` for the address of an object, which only the linker knows.
    pub(super) fn address_bits(&self, address: Address, pointer: TypeId) -> Option<u64> {
        let space = self.types.pointee(pointer)?.space;
        let start = match address.base {
            Base::Null => space.null_bits(),
            Base::Absolute => 0,
            _ => return None,
        };
        let mask = if space.pointer_size() == 4 { u32::MAX.into() } else { u64::MAX };
        Some(start.wrapping_add_signed(address.offset) & mask)
    }
}
