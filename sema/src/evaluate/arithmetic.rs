//! Operators on constants. Signed overflow wraps, as it does when clang folds.

use std::cmp::Ordering;

use super::{float, truth};
use crate::tree::{Address, ArithmeticOp, Base, CompareOp, StaticStorage, Unit, Value};
use crate::types::{Integer, TypeId};

impl Unit {
    pub(super) fn negated(&self, ty: TypeId, value: Value) -> Option<Value> {
        self.lanewise(ty, value, |lane| match lane {
            Value::Int(value) => self.wrapped(ty, value.wrapping_neg()),
            Value::Float(value) => Some(Value::Float(-value)),
            _ => None,
        })
    }

    pub(super) fn complemented(&self, ty: TypeId, value: Value) -> Option<Value> {
        self.lanewise(ty, value, |lane| match lane {
            Value::Int(value) => self.wrapped(ty, !value),
            _ => None,
        })
    }

    fn wrapped(&self, ty: TypeId, value: i128) -> Option<Value> {
        Some(Value::Int(self.types.integer(self.types.lane(ty))?.wrap(value)))
    }

    pub(super) fn computed(
        &self,
        op: ArithmeticOp,
        ty: TypeId,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let lane = self.types.lane(ty);
        self.pairwise(ty, a, b, |a, b| match (op, a, b) {
            (_, Value::Int(a), Value::Int(b)) => {
                self.wrapped(lane, self.integer_operation(op, self.types.integer(lane)?, a, b)?)
            }
            (_, Value::Float(a), Value::Float(b)) => Some(Value::Float(float::round(
                float_operation(op, a, b)?,
                self.types.float_format(lane)?,
            ))),
            (ArithmeticOp::Add, Value::Address(address), Value::Int(bytes))
            | (ArithmeticOp::Add, Value::Int(bytes), Value::Address(address)) => {
                Some(Value::Address(address.plus(bytes as i64)))
            }
            (ArithmeticOp::Subtract, Value::Address(address), Value::Int(bytes)) => {
                Some(Value::Address(address.plus((bytes as i64).wrapping_neg())))
            }
            _ => None,
        })
    }

    pub(crate) fn integer_operation(
        &self,
        op: ArithmeticOp,
        integer: Integer,
        a: i128,
        b: i128,
    ) -> Option<i128> {
        // OpenCL takes the count modulo the width. In C a larger one is undefined; clang clamps it.
        let count = match self.language.is_opencl() {
            true => b as u32 % integer.bits,
            false => (b as u128).min((integer.bits - 1).into()) as u32,
        };
        Some(match op {
            ArithmeticOp::Add => a.wrapping_add(b),
            ArithmeticOp::Subtract => a.wrapping_sub(b),
            ArithmeticOp::Multiply => a.wrapping_mul(b),
            ArithmeticOp::Divide | ArithmeticOp::Remainder if b == 0 => return None,
            ArithmeticOp::Divide if integer.is_signed => a.wrapping_div(b),
            ArithmeticOp::Divide => (a as u128 / b as u128) as i128,
            ArithmeticOp::Remainder if integer.is_signed => a.wrapping_rem(b),
            ArithmeticOp::Remainder => (a as u128 % b as u128) as i128,
            ArithmeticOp::ShiftLeft => a << count,
            ArithmeticOp::ShiftRight if integer.is_signed => a >> count,
            ArithmeticOp::ShiftRight => (a as u128 >> count) as i128,
            ArithmeticOp::And => a & b,
            ArithmeticOp::Or => a | b,
            ArithmeticOp::Xor => a ^ b,
        })
    }

    /// `ty` is the type of the operands.
    pub(super) fn compared(&self, op: CompareOp, ty: TypeId, a: Value, b: Value) -> Option<Value> {
        let is_signed =
            self.types.integer(self.types.lane(ty)).is_some_and(|integer| integer.is_signed);
        let is_vector = self.types.vector(ty).is_some();
        self.pairwise(ty, a, b, |a, b| {
            let order = match (a, b) {
                (Value::Int(a), Value::Int(b)) if is_signed => Some(a.cmp(&b)),
                (Value::Int(a), Value::Int(b)) => Some((a as u128).cmp(&(b as u128))),
                (Value::Float(a), Value::Float(b)) => a.partial_cmp(&b),
                (Value::Address(Address::NULL), Value::Address(Address::NULL)) => {
                    Some(Ordering::Equal)
                }
                (Value::Address(a), Value::Address(b))
                    if !a.is_of_object() && !b.is_of_object() =>
                {
                    Some(self.address_bits(a, ty)?.cmp(&self.address_bits(b, ty)?))
                }
                (Value::Address(a), Value::Address(b)) if a.base == b.base => {
                    Some(a.offset.cmp(&b.offset))
                }
                (Value::Address(a), Value::Address(b)) if op.is_equality() => {
                    let are_apart = a.offset == 0
                        && b.offset == 0
                        && self.is_own_object(a.base)
                        && self.is_own_object(b.base);
                    (are_apart || self.is_null(a)? != self.is_null(b)?).then_some(None)?
                }
                _ => return None,
            };
            let holds = satisfies(op, order);
            Some(if is_vector { Value::Int(-i128::from(holds)) } else { truth(holds) })
        })
    }

    /// Whether no other variable can start at the same address.
    fn is_own_object(&self, base: Base) -> bool {
        let Base::Variable(id) = base else { return false };
        let variable = &self.variables[id];
        let is_shared = |it: &StaticStorage| {
            it.symbol.is_weak || it.symbol.alias.is_some() || it.symbol.asm_label.is_some()
        };
        !variable.static_storage().is_some_and(is_shared)
            && self.types.size_or_zero(variable.ty.id) > 0
    }

    fn pairwise(
        &self,
        ty: TypeId,
        a: Value,
        b: Value,
        operation: impl Fn(Value, Value) -> Option<Value>,
    ) -> Option<Value> {
        if self.types.vector(ty).is_none() {
            return operation(a, b);
        }
        let mut others = self.lanes(ty, b).into_iter();
        self.lanewise(ty, a, |lane| operation(lane, others.next()?))
    }
}

fn float_operation(op: ArithmeticOp, a: f64, b: f64) -> Option<f64> {
    let result = match op {
        ArithmeticOp::Add => a + b,
        ArithmeticOp::Subtract => a - b,
        ArithmeticOp::Multiply => a * b,
        ArithmeticOp::Divide => a / b,
        _ => return None,
    };
    // The sign of a new NaN depends on the host, and output must not.
    Some(if result.is_nan() {
        [a, b].into_iter().find(|x| x.is_nan()).unwrap_or(f64::NAN)
    } else {
        result
    })
}

/// `order` is `None` for values that differ but have no order, as with a NaN.
fn satisfies(op: CompareOp, order: Option<Ordering>) -> bool {
    order.map_or(
        op == CompareOp::NotEqual,
        match op {
            CompareOp::Equal => Ordering::is_eq,
            CompareOp::NotEqual => Ordering::is_ne,
            CompareOp::Less => Ordering::is_lt,
            CompareOp::LessEqual => Ordering::is_le,
            CompareOp::Greater => Ordering::is_gt,
            CompareOp::GreaterEqual => Ordering::is_ge,
        },
    )
}
