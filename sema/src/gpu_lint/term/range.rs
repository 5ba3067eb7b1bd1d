//! Bounds on integers.

use crate::tree::{ArithmeticOp, CompareOp};
use crate::types::Integer;

/// Holds every value that a term can have, and perhaps others. Both ends are members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gpu_lint) struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    /// Of anything but an integer of up to 64 bits.
    pub const ANY: Range = Range { low: i128::MIN, high: i128::MAX };

    pub fn single(value: i128) -> Range {
        Range { low: value, high: value }
    }

    pub fn below(end: i128) -> Range {
        Range { low: 0, high: end - 1 }
    }

    pub fn of(Integer { bits, is_signed }: Integer) -> Range {
        let low = if is_signed { -1 << (bits - 1) } else { 0 };
        Range { low, high: low + (1 << bits) - 1 }
    }

    pub fn constant(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_within(self, outer: Range) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    /// Whether `bits` bits hold each value, as a signed or as an unsigned number.
    pub fn fits(self, bits: u32) -> bool {
        self.is_within(Range { low: -1 << (bits - 1), high: (1 << bits) - 1 })
    }

    pub fn union(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Bounds on the result before it wraps.
    pub fn apply(self, op: ArithmeticOp, other: Range) -> Option<Range> {
        use ArithmeticOp::*;
        let is_natural = self.low >= 0 && other.low >= 0;
        let power = || other.constant().filter(|count| (0..64).contains(count)).map(|n| 1 << n);
        match op {
            Add => self.corners(other, i128::checked_add),
            Subtract => self.corners(other, i128::checked_sub),
            Multiply => self.corners(other, i128::checked_mul),
            Divide if other.low > 0 => self.corners(other, i128::checked_div),
            Remainder if is_natural && other.high > 0 => {
                Some(Range { low: 0, high: self.high.min(other.high - 1) })
            }
            ShiftLeft => self.corners(Range::single(power()?), i128::checked_mul),
            ShiftRight => self.corners(Range::single(power()?), i128::checked_div_euclid),
            And => {
                let highs = [self, other].into_iter().filter(|it| it.low >= 0).map(|it| it.high);
                highs.min().map(|high| Range { low: 0, high })
            }
            Or | Xor if is_natural => {
                let highest = self.high.max(other.high) as u128;
                Some(Range::below((highest + 1).next_power_of_two() as i128))
            }
            _ => None,
        }
    }

    /// The answer, if all members agree on it.
    pub fn compare(self, op: CompareOp, other: Range) -> Option<bool> {
        let is_less =
            |a: Range, b: Range| (a.high < b.low || a.low >= b.high).then_some(a.high < b.low);
        match op {
            CompareOp::Less => is_less(self, other),
            CompareOp::Greater => is_less(other, self),
            CompareOp::LessEqual => is_less(other, self).map(|it| !it),
            CompareOp::GreaterEqual => is_less(self, other).map(|it| !it),
            CompareOp::NotEqual => self.compare(CompareOp::Equal, other).map(|it| !it),
            CompareOp::Equal if self.high < other.low || other.high < self.low => Some(false),
            CompareOp::Equal => self.constant().and(other.constant()).map(|_| true),
        }
    }

    fn corners(self, other: Range, op: fn(i128, i128) -> Option<i128>) -> Option<Range> {
        let edge =
            |a| Some(Range::single(op(a, other.low)?).union(Range::single(op(a, other.high)?)));
        Some(edge(self.low)?.union(edge(self.high)?))
    }
}
