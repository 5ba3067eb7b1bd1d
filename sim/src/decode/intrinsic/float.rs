//! Floating-point intrinsics. Those that the hardware approximates are computed in `double`.

use crate::decode::arithmetic::{self, float_operation, with_sign_bit};
use crate::decode::{Decoded, Operation, Unsupported, cast};
use crate::value::{Scalar, float_from_bits, float_to_bits};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    if let Some(function) = transcendental(name) {
        let ([x], result) = op.elementwise(|it| it.scalar.is_float())?;
        return op.each_element(result, move |wave, lane, index| {
            let value = function(wave.float(x.element(index), lane));
            wave.set_float(result.element(index), lane, value);
        });
    }
    match name {
        "fmuladd" if !is_fused(op)? => op.vectorized(|a: f32, b: f32, c: f32| a * b + c),
        "fma" | "fmuladd" => float_operation!(op, |a, b, c| a.mul_add(b, c)),
        "sqrt" => float_operation!(op, |x| x.sqrt()),
        "floor" => float_operation!(op, |x| x.floor()),
        "ceil" => float_operation!(op, |x| x.ceil()),
        "trunc" => float_operation!(op, |x| x.trunc()),
        "round" => float_operation!(op, |x| x.round()),
        "rint" | "nearbyint" | "roundeven" => float_operation!(op, |x| x.round_ties_even()),
        "canonicalize" => op.floats(|[x]| if x.is_nan() { f64::NAN } else { x }),
        "fabs" => with_sign_bit(op, |sign| move |x, _| x & !sign),
        "copysign" => with_sign_bit(op, |sign| move |x, from| x & !sign | from & sign),
        "minnum" | "minimumnum" => {
            float_operation!(op, |a, b| arithmetic::minimum_number(a as _, b as _) as F)
        }
        "maxnum" | "maximumnum" => {
            float_operation!(op, |a, b| arithmetic::maximum_number(a as _, b as _) as F)
        }
        "minimum" => op.floats(|[a, b]| arithmetic::minimum(a, b)),
        "maximum" => op.floats(|[a, b]| arithmetic::maximum(a, b)),
        "pow" => op.floats(|[x, y]| libm::pow(x, y)),
        "atan2" => op.floats(|[y, x]| libm::atan2(y, x)),
        "powi" => with_integer(op, |x, n| libm::pow(x, n.into())),
        "ldexp" => with_integer(op, libm::ldexp),
        "sincos" => pair(op, libm::sincos),
        "modf" => pair(op, libm::modf),
        "frexp" => pair(op, |x| {
            let (fraction, exponent) = libm::frexp(x);
            (fraction, exponent.into())
        }),
        "lround" | "llround" => to_integer(op, "round"),
        "lrint" | "llrint" => to_integer(op, "rint"),
        "fptosi.sat" => cast::float_to_integer(op, true),
        "fptoui.sat" => cast::float_to_integer(op, false),
        "fptrunc.round" => truncate_with_mode(op),
        "is.fpclass" => is_in_classes(op),
        _ => Err(Unsupported::Operation),
    }
}

fn transcendental(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "sin" => libm::sin,
        "cos" => libm::cos,
        "tan" => libm::tan,
        "asin" => libm::asin,
        "acos" => libm::acos,
        "atan" => libm::atan,
        "sinh" => libm::sinh,
        "cosh" => libm::cosh,
        "tanh" => libm::tanh,
        "exp" => libm::exp,
        "exp2" => libm::exp2,
        "exp10" => libm::exp10,
        "log" => libm::log,
        "log2" => libm::log2,
        "log10" => libm::log10,
        _ => return None,
    })
}

/// The back end keeps the two roundings of `float` where the fused instruction is slow.
fn is_fused(op: &Operation) -> Decoded<bool> {
    Ok(op.result()?.scalar != Scalar::Float || op.target.processor().has_fast_fmaf())
}

fn with_integer(op: &mut Operation, function: fn(f64, i32) -> f64) -> Decoded {
    let ([x, n], result) = (op.arguments()?, op.result()?);
    op.each_element(result, move |wave, lane, index| {
        let n = wave.signed(n.element(index), lane).clamp(i32::MIN.into(), i32::MAX.into());
        let value = function(wave.float(x.element(index), lane), n as i32);
        wave.set_float(result.element(index), lane, value);
    })
}

/// The second result may be an integer.
fn pair(op: &mut Operation, function: fn(f64) -> (f64, f64)) -> Decoded {
    let ([x], [first, second]) = (op.arguments()?, op.results()?);
    op.each_element(x, move |wave, lane, index| {
        let (a, b) = function(wave.float(x.element(index), lane));
        wave.set_float(first.element(index), lane, a);
        match second.scalar {
            Scalar::Integer(_) => wave.set_bits(second.element(index), lane, b as i128 as u128),
            _ => wave.set_float(second.element(index), lane, b),
        }
    })
}

fn to_integer(op: &mut Operation, rounding: &str) -> Decoded {
    let ([x], result) = (op.arguments()?, op.result()?);
    let rounded = op.temporary(x.scalar, x.len);
    decode(rounding, &mut op.with(rounded, &[x]))?;
    cast::float_to_integer(&mut op.with(result, &[rounded]), true)
}

/// Rounds to the nearest, and steps back to the neighbour if that went the wrong way.
fn truncate_with_mode(op: &mut Operation) -> Decoded {
    let ([x, _], result) = (op.arguments()?, op.result()?);
    let went_wrong: fn(f64, f64) -> bool =
        match op.instruction.operand(1).and_then(|mode| mode.as_text()).as_deref() {
            Some("round.tonearest") => |_, _| false,
            Some("round.upward") => |nearest, exact| nearest < exact,
            Some("round.downward") => |nearest, exact| nearest > exact,
            Some("round.towardzero") => |nearest, exact| nearest.abs() > exact.abs(),
            _ => return Err(Unsupported::Operation),
        };
    op.each_element(result, move |wave, lane, index| {
        let exact = wave.float(x.element(index), lane);
        let bits = float_to_bits(result.scalar, exact);
        let nearest = float_from_bits(result.scalar, bits);
        let neighbour = if nearest.abs() > exact.abs() { bits - 1 } else { bits.wrapping_add(1) };
        let bits = if went_wrong(nearest, exact) { neighbour } else { bits };
        wave.set_bits(result.element(index), lane, bits.into());
    })
}

/// The mask's bits, from the lowest: signalling and quiet NaN, then from -infinity to +infinity.
fn is_in_classes(op: &mut Operation) -> Decoded {
    let ([x, _], result, classes) = (op.arguments()?, op.result()?, op.immediate(1)?);
    let infinity = float_to_bits(x.scalar, f64::INFINITY);
    let (sign, least_normal) = (1 << (x.scalar.bits() - 1), 1 << infinity.trailing_zeros());
    op.each_element(result, move |wave, lane, index| {
        let bits = wave.unsigned(x.element(index), lane) as u64;
        let magnitude = bits & !sign;
        let size = [1, least_normal, infinity].iter().filter(|&&least| magnitude >= least).count();
        let class = match (magnitude > infinity, bits & sign != 0) {
            (true, _) => usize::from(magnitude & least_normal >> 1 != 0),
            (false, true) => 5 - size,
            (false, false) => 6 + size,
        };
        wave.set(result.element(index), lane, classes >> class & 1 != 0);
    })
}
