//! Builtins whose rows name an operation on constants.

use amdcc_builtins::Fold;
use amdcc_syntax::literal::{Number, parse_number};

use super::float;
use crate::tree::{Base, ExprId, Unit, Value};
use crate::types::{Integer, TypeId};

impl Unit {
    pub(super) fn folded(&self, fold: Fold, arguments: &[ExprId], ty: TypeId) -> Option<Value> {
        let values = arguments
            .iter()
            .map(|&argument| self.evaluate(argument))
            .collect::<Option<Vec<_>>>()?;
        Some(match (fold, &values[..]) {
            (Fold::Infinity, []) => Value::Float(f64::INFINITY),
            (Fold::Nan, &[Value::Address(text)]) if text.offset == 0 => Value::Float(
                float::quiet_nan(self.nan_payload(text.base)?, self.types.float_format(ty)?),
            ),
            (Fold::FirstArgument, [first, ..]) => first.clone(),
            (Fold::FloatAbs, &[Value::Float(x)]) => Value::Float(x.abs()),
            (Fold::CopySign, &[Value::Float(x), Value::Float(y)]) => Value::Float(x.copysign(y)),
            (Fold::FloatMin, &[Value::Float(x), Value::Float(y)]) => Value::Float(x.min(y)),
            (Fold::FloatMax, &[Value::Float(x), Value::Float(y)]) => Value::Float(x.max(y)),
            (_, &[Value::Int(x)]) => {
                let operand = self.types.integer(self.exprs[arguments[0]].ty.id)?;
                Value::Int(self.types.integer(ty)?.wrap(bit_operation(fold, x, operand)?))
            }
            _ => return None,
        })
    }

    fn nan_payload(&self, text: Base) -> Option<u128> {
        let Base::String(id) = text else { return None };
        let digits: String = self.strings[id]
            .units
            .iter()
            .map(|&unit| char::from_u32(unit))
            .collect::<Option<_>>()?;
        match digits.as_bytes() {
            [] => Some(0),
            [b'0'..=b'9', ..] if let Ok(Number::Integer(payload)) = parse_number(&digits) => {
                Some(payload.value)
            }
            _ => None,
        }
    }
}

fn bit_operation(fold: Fold, value: i128, operand: Integer) -> Option<i128> {
    let unused = 128 - operand.bits;
    let at_top = (value as u128) << unused;
    Some(match fold {
        Fold::LeadingZeros if value != 0 => at_top.leading_zeros().into(),
        Fold::TrailingZeros if value != 0 => value.trailing_zeros().into(),
        Fold::CountOnes => at_top.count_ones().into(),
        Fold::SwapBytes => at_top.swap_bytes() as i128,
        Fold::ReverseBits => at_top.reverse_bits() as i128,
        Fold::IntegerAbs => value.checked_abs().filter(|&result| operand.holds(result))?,
        _ => return None,
    })
}
