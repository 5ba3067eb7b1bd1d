//! Builtins whose rows name an operation on constants.

use std::cmp::{Ordering, max_by, min_by};

use amdcc_builtins::{Fold, Relation, Scan};
use amdcc_syntax::literal::{Number, parse_number};

use super::{float, vector};
use crate::tree::{Address, Base, ExprId, StringData, Unit, Value};
use crate::types::{FloatFormat, Integer, TypeId};

impl Unit {
    pub(super) fn folded(&self, fold: Fold, arguments: &[ExprId], ty: TypeId) -> Option<Value> {
        let values = arguments.iter().map(|&argument| self.evaluate(argument));
        let values = values.collect::<Option<Vec<_>>>()?;
        let typed = if fold == Fold::FpClassify { arguments.last() } else { arguments.first() };
        let operand = typed.map_or(ty, |&argument| self.exprs[argument].ty.id);
        let Some(shape) = self.types.vector(operand) else {
            return self.folded_scalars(fold, &values, operand, ty);
        };
        let lanes: Vec<_> = values.into_iter().map(|value| self.lanes(operand, value)).collect();
        let apply = |values: &[Value]| {
            self.folded_scalars(fold, values, shape.element, self.types.lane(ty))
        };
        if self.types.vector(ty).is_none() {
            let (first, rest) = lanes[0].split_first()?;
            return rest.iter().try_fold(first.clone(), |sum, lane| apply(&[sum, lane.clone()]));
        }
        let results = (0..shape.lanes as usize).map(|lane| {
            apply(&lanes.iter().map(|of| of.get(lane).cloned()).collect::<Option<Vec<_>>>()?)
        });
        results.collect::<Option<_>>().map(vector)
    }

    fn folded_scalars(
        &self,
        fold: Fold,
        values: &[Value],
        operand: TypeId,
        ty: TypeId,
    ) -> Option<Value> {
        use Value::{Float, Int};
        let class = |x| Some(class_bit(x, self.types.float_format(operand)?));
        Some(match (fold, values) {
            (Fold::Infinity, []) => Float(f64::INFINITY),
            (Fold::Nan, &[Value::Address(text)]) if text.offset == 0 => {
                Float(float::quiet_nan(self.nan_payload(text.base)?, self.types.float_format(ty)?))
            }
            (Fold::SignalingNan, &[Value::Address(text)]) if text.offset == 0 => {
                let format = self.types.float_format(ty)?;
                Float(float::signaling_nan(self.nan_payload(text.base)?, format))
            }
            (Fold::Scan(scan), _) => Int(self.scanned(scan, values)?),
            (Fold::FirstArgument, [first, ..]) => first.clone(),
            (Fold::Abs, &[Float(x)]) => Float(x.abs()),
            (Fold::CopySign, &[Float(x), Float(y)]) => Float(x.copysign(y)),
            (Fold::Min, &[Float(x), Float(y)]) => Float(extreme(x, y, Ordering::Less)),
            (Fold::Max, &[Float(x), Float(y)]) => Float(extreme(x, y, Ordering::Greater)),
            (Fold::Classify, &[Float(x), Int(mask)]) => Int(mask >> class(x)? & 1),
            (Fold::FpClassify, &[ref choices @ .., Float(x)]) => {
                // For each class, the position of its argument.
                choices[[0, 0, 1, 2, 3, 4, 4, 3, 2, 1][class(x)?]].clone()
            }
            (Fold::InfinitySign, &[Float(x)]) => {
                Int(if x.is_infinite() { x.signum() as i128 } else { 0 })
            }
            (Fold::SignBit, &[Float(x)]) => Int(x.is_sign_negative().into()),
            (Fold::Compare(relation), &[Float(x), Float(y)]) => Int(holds(relation, x, y).into()),
            _ => {
                let integers = values.iter().map(|value| match *value {
                    Int(value) => Some(value),
                    _ => None,
                });
                let integers = integers.collect::<Option<Vec<_>>>()?;
                let result = integer_operation(fold, &integers, self.types.integer(operand)?)?;
                Int(self.types.integer(ty)?.wrap(result))
            }
        })
    }

    /// `None` if the scan runs past the end of a literal.
    fn scanned(&self, scan: Scan, values: &[Value]) -> Option<i128> {
        let mut left = self.literal_bytes(values.first()?)?;
        if scan == Scan::Length {
            return left.position(|byte| byte == 0).map(|length| length as i128);
        }
        let mut right = self.literal_bytes(values.get(1)?)?;
        let limit = match values.get(2) {
            Some(&Value::Int(limit)) => limit,
            Some(_) => return None,
            None => i128::MAX,
        };
        for _ in 0..limit {
            let (a, b) = (left.next()?, right.next()?);
            if a != b || scan == Scan::Strings && a == 0 {
                return Some(a.cmp(&b) as i128);
            }
        }
        Some(0)
    }

    /// From where `pointer` points into a narrow string literal, to its final zero.
    fn literal_bytes(&self, pointer: &Value) -> Option<impl Iterator<Item = u8>> {
        let &Value::Address(Address { base: Base::String(id), offset }) = pointer else {
            return None;
        };
        let StringData { ty, units } = &self.strings[id];
        let is_narrow = self.types.layout(self.types.innermost(ty.id))?.size == 1;
        let bytes = units.iter().map(|&unit| unit as u8).chain([0]);
        is_narrow.then_some(bytes.skip(offset.try_into().ok()?))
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

/// Passes over a NaN, and takes -0 for less than +0.
fn extreme(x: f64, y: f64, side: Ordering) -> f64 {
    if y.is_nan() || (!x.is_nan() && x.total_cmp(&y) == side) { x } else { y }
}

/// The bit that stands for the class of `x` in a `__FPCLASS_*` mask.
fn class_bit(x: f64, format: FloatFormat) -> usize {
    let least_normal = match format {
        FloatFormat::Half => 1.0 / 16384.0,
        FloatFormat::BFloat | FloatFormat::Single => f32::MIN_POSITIVE.into(),
        FloatFormat::Double => f64::MIN_POSITIVE,
    };
    let rank = match x.abs() {
        _ if x.is_nan() => return usize::from(x.to_bits() & float::QUIET != 0),
        0.0 => 0,
        f64::INFINITY => 3,
        magnitude if magnitude < least_normal => 1,
        _ => 2,
    };
    if x.is_sign_negative() { 5 - rank } else { 6 + rank }
}

fn holds(relation: Relation, x: f64, y: f64) -> bool {
    match relation {
        Relation::Greater => x > y,
        Relation::GreaterEqual => x >= y,
        Relation::Less => x < y,
        Relation::LessEqual => x <= y,
        Relation::LessGreater => x.partial_cmp(&y).is_some_and(Ordering::is_ne),
        Relation::Unordered => x.partial_cmp(&y).is_none(),
    }
}

/// With a value moved to the top of 128 bits, one rule serves every width.
fn integer_operation(fold: Fold, values: &[i128], operand: Integer) -> Option<i128> {
    let unused = 128 - operand.bits;
    let top = |value: i128| (value as u128) << unused;
    let back = |value: u128| (value >> unused) as i128;
    let order =
        |x: &i128, y: &i128| if operand.is_signed { x.cmp(y) } else { top(*x).cmp(&top(*y)) };
    // The high half of the two joined and shifted left by 0 to `bits`.
    let funnel = |high, low, by| {
        back(top(high).unbounded_shl(by) | top(low).unbounded_shr(operand.bits - by))
    };
    let reduced = |count: i128| count as u32 % operand.bits;
    Some(match (fold, values) {
        (Fold::LeadingZeros | Fold::TrailingZeros, &[0, ref for_zero @ ..]) => *for_zero.first()?,
        (Fold::LeadingZeros, &[x, ..]) => top(x).leading_zeros().into(),
        (Fold::TrailingZeros, &[x, ..]) => x.trailing_zeros().into(),
        (Fold::CountOnes, &[x]) => top(x).count_ones().into(),
        (Fold::FindFirstSet, &[0]) => 0,
        (Fold::FindFirstSet, &[x]) => (x.trailing_zeros() + 1).into(),
        (Fold::Parity, &[x]) => (top(x).count_ones() % 2).into(),
        (Fold::RedundantSignBits, &[x]) => (x.max(!x).leading_zeros() - unused - 1).into(),
        (Fold::SwapBytes, &[x]) => top(x).swap_bytes() as i128,
        (Fold::ReverseBits, &[x]) => top(x).reverse_bits() as i128,
        (Fold::FunnelLeft, &[x, by]) => funnel(x, x, reduced(by)),
        (Fold::FunnelLeft, &[x, y, by]) => funnel(x, y, reduced(by)),
        (Fold::FunnelRight, &[x, by]) => funnel(x, x, operand.bits - reduced(by)),
        (Fold::FunnelRight, &[x, y, by]) => funnel(x, y, operand.bits - reduced(by)),
        (Fold::Abs, &[x]) => x.checked_abs().filter(|&result| operand.holds(result))?,
        (Fold::Min, &[x, y]) => min_by(x, y, order),
        (Fold::Max, &[x, y]) => max_by(x, y, order),
        (Fold::Add, &[x, y]) => x.wrapping_add(y),
        (Fold::Mul, &[x, y]) => x.wrapping_mul(y),
        (Fold::And, &[x, y]) => x & y,
        (Fold::Or, &[x, y]) => x | y,
        (Fold::Xor, &[x, y]) => x ^ y,
        (Fold::AddSat, &[x, y]) if operand.is_signed => {
            (x << unused).saturating_add(y << unused) >> unused
        }
        (Fold::SubSat, &[x, y]) if operand.is_signed => {
            (x << unused).saturating_sub(y << unused) >> unused
        }
        (Fold::AddSat, &[x, y]) => back(top(x).saturating_add(top(y))),
        (Fold::SubSat, &[x, y]) => back(top(x).saturating_sub(top(y))),
        _ => return None,
    })
}
