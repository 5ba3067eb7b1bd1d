//! The operators that atomics, reductions and scans apply.

use super::Symbol;
use super::integer::Integer;
use crate::value::{Scalar, float_from_bits, float_to_bits};

/// An operator on the bits of one type.
#[derive(Clone, Copy)]
pub(super) struct Combiner {
    operator: Operator,
    scalar: Scalar,
    integer: Integer,
}

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
}

impl Combiner {
    pub fn new(name: &str, symbol: &Symbol, scalar: Scalar) -> Option<Combiner> {
        let operator = match name {
            "add" => Operator::Add,
            "sub" => Operator::Subtract,
            "min" => Operator::Min,
            "max" => Operator::Max,
            "and" => Operator::And,
            "or" => Operator::Or,
            "xor" => Operator::Xor,
            _ => return None,
        };
        let integer = Integer { bits: scalar.bits(), is_signed: symbol.is_signed() };
        (integer.bits <= 64).then_some(Combiner { operator, scalar, integer })
    }

    /// The bits above the type's own mean nothing, in the operands and in the result.
    pub fn apply(self, a: u128, b: u128) -> u128 {
        match self.operator {
            Operator::Add => self.on_numbers(a, b, |a, b| a + b, |a, b| a + b),
            Operator::Subtract => self.on_numbers(a, b, |a, b| a - b, |a, b| a - b),
            Operator::Min => self.on_numbers(a, b, i128::min, libm::fmin),
            Operator::Max => self.on_numbers(a, b, i128::max, libm::fmax),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
        }
    }

    /// What an exclusive scan gives its first work-item.
    pub fn identity(self) -> u128 {
        let limit = match self.operator {
            Operator::Min => f64::INFINITY,
            Operator::Max => f64::NEG_INFINITY,
            Operator::And => return u128::MAX,
            _ => return 0,
        };
        match self.scalar.is_float() {
            true => float_to_bits(self.scalar, limit).into(),
            false => self.integer.saturate(limit as i128).cast_unsigned(),
        }
    }

    fn on_numbers(
        self,
        a: u128,
        b: u128,
        integers: fn(i128, i128) -> i128,
        floats: fn(f64, f64) -> f64,
    ) -> u128 {
        if !self.scalar.is_float() {
            return integers(self.integer.value(a), self.integer.value(b)).cast_unsigned();
        }
        let [a, b] = [a, b].map(|bits| float_from_bits(self.scalar, bits as u64));
        float_to_bits(self.scalar, floats(a, b)).into()
    }
}
