//! The explicit conversions of OpenCL C.
//!
//! A float that is out of an integer's range saturates even without `_sat`, as on the hardware.

use std::cmp::Ordering;

use super::integer::Integer;
use super::{Symbol, real};
use crate::decode::{Decoded, Operation, Unsupported};
use crate::value::{Operand, Scalar, float_from_bits, float_to_bits};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    if let Some(mode) = symbol.name.strip_prefix("cvt").and_then(|it| it.split('_').next()) {
        let ([from], to) = op.elementwise(|it| it.scalar.is_float())?;
        return round(op, to, from, Rounding::named(mode).ok_or(Unsupported::Operation)?);
    }
    let name = symbol.name.strip_prefix("convert_").ok_or(Unsupported::Operation)?;
    let ([from], to) = op.elementwise(|it| it.scalar.bits() <= 64)?;
    let rounding = Rounding::of_function(name);
    let source = Integer { bits: from.scalar.bits(), is_signed: symbol.is_signed() };
    let target = Integer { bits: to.scalar.bits(), is_signed: !name.starts_with('u') };
    let saturates = name.contains("_sat");
    match (from.scalar.is_float(), to.scalar.is_float()) {
        (true, true) => round(op, to, from, rounding.unwrap_or(Rounding::Nearest)),
        (true, false) => convert(op, to, from, move |bits| {
            let value = float_from_bits(from.scalar, bits as u64);
            let whole = rounding.unwrap_or(Rounding::TowardZero).to_integer(value);
            target.saturate(whole).cast_unsigned()
        }),
        (false, true) => convert(op, to, from, move |bits| {
            let rounding = rounding.unwrap_or(Rounding::Nearest);
            rounding.integer_to_float(to.scalar, source.value(bits)).into()
        }),
        (false, false) => convert(op, to, from, move |bits| {
            let value = source.value(bits);
            if saturates { target.saturate(value) } else { value }.cast_unsigned()
        }),
    }
}

/// From one floating-point type to another.
pub(super) fn round(op: &mut Operation, to: Operand, from: Operand, rounding: Rounding) -> Decoded {
    convert(op, to, from, move |bits| {
        let exact = float_from_bits(from.scalar, bits as u64);
        let nearest = float_from_bits(to.scalar, float_to_bits(to.scalar, exact));
        let side = exact.partial_cmp(&nearest).unwrap_or(Ordering::Equal);
        rounding.adjust(to.scalar, nearest, side).into()
    })
}

fn convert(
    op: &mut Operation,
    to: Operand,
    from: Operand,
    function: impl Fn(u128) -> u128 + Send + Sync + 'static,
) -> Decoded {
    op.each_element(to, move |wave, lane, index| {
        let bits = function(wave.unsigned(from.element(index), lane));
        wave.set_bits(to.element(index), lane, bits);
    })
}

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// The mode that a function's name ends in.
    pub fn of_function(name: &str) -> Option<Rounding> {
        Rounding::named(name.rsplit('_').next()?)
    }

    fn named(mode: &str) -> Option<Rounding> {
        match mode {
            "rte" => Some(Rounding::Nearest),
            "rtz" => Some(Rounding::TowardZero),
            "rtp" => Some(Rounding::Up),
            "rtn" => Some(Rounding::Down),
            _ => None,
        }
    }

    /// NaN gives 0.
    fn to_integer(self, value: f64) -> i128 {
        (match self {
            Rounding::Nearest => value.round_ties_even(),
            Rounding::TowardZero => value,
            Rounding::Up => value.ceil(),
            Rounding::Down => value.floor(),
        }) as i128
    }

    fn integer_to_float(self, scalar: Scalar, exact: i128) -> u64 {
        let nearest = match scalar {
            // By way of a double, it would be rounded twice.
            Scalar::Float => (exact as f32).into(),
            _ => float_from_bits(scalar, float_to_bits(scalar, exact as f64)),
        };
        self.adjust(scalar, nearest, exact.cmp(&(nearest as i128)))
    }

    /// The result's bits, given the nearest value and the side of it that the exact one is on.
    fn adjust(self, scalar: Scalar, nearest: f64, side: Ordering) -> u64 {
        let wanted = match self {
            Rounding::Nearest => None,
            Rounding::TowardZero if nearest.is_sign_negative() => Some(Ordering::Greater),
            Rounding::TowardZero | Rounding::Down => Some(Ordering::Less),
            Rounding::Up => Some(Ordering::Greater),
        };
        let moves = wanted == Some(side);
        float_to_bits(scalar, if moves { real::neighbour(scalar, nearest, side) } else { nearest })
    }
}
