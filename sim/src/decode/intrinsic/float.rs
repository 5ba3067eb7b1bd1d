//! Floating-point intrinsics. Those that the hardware approximates are computed in `double`.

use crate::decode::arithmetic::{float_operation, with_sign_bit};
use crate::decode::cast;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Rounding, Scalar, float};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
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
            float_operation!(op, |a, b| float::minimum_number(a as _, b as _) as F)
        }
        "maxnum" | "maximumnum" => {
            float_operation!(op, |a, b| float::maximum_number(a as _, b as _) as F)
        }
        "minimum" => op.floats(|[a, b]| float::minimum(a, b)),
        "maximum" => op.floats(|[a, b]| float::maximum(a, b)),
        "sin" => op.floats(|[x]| libm::sin(x)),
        "cos" => op.floats(|[x]| libm::cos(x)),
        "tan" => op.floats(|[x]| libm::tan(x)),
        "asin" => op.floats(|[x]| libm::asin(x)),
        "acos" => op.floats(|[x]| libm::acos(x)),
        "atan" => op.floats(|[x]| libm::atan(x)),
        "sinh" => op.floats(|[x]| libm::sinh(x)),
        "cosh" => op.floats(|[x]| libm::cosh(x)),
        "tanh" => op.floats(|[x]| libm::tanh(x)),
        "exp" => op.floats(|[x]| libm::exp(x)),
        "exp2" => op.floats(|[x]| libm::exp2(x)),
        "exp10" => op.floats(|[x]| libm::exp10(x)),
        "log" => op.floats(|[x]| libm::log(x)),
        "log2" => op.floats(|[x]| libm::log2(x)),
        "log10" => op.floats(|[x]| libm::log10(x)),
        "pow" => op.floats(|[x, y]| libm::pow(x, y)),
        "atan2" => op.floats(|[y, x]| libm::atan2(y, x)),
        "powi" => op.float_with_integer(|x, n| libm::pow(x, n.into())),
        "ldexp" => op.float_with_integer(libm::ldexp),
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

/// The back end keeps the two roundings of `float` where the fused instruction is slow.
fn is_fused(op: &Operation) -> Decoded<bool> {
    Ok(op.result()?.scalar != Scalar::Float || op.target.processor().has_fast_fmaf())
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

fn truncate_with_mode(op: &mut Operation) -> Decoded {
    let ([x, _], result) = (op.arguments()?, op.result()?);
    let rounding = match op.instruction.operand(1).and_then(|mode| mode.as_text()).as_deref() {
        Some("round.tonearest") => Rounding::Nearest,
        Some("round.upward") => Rounding::Up,
        Some("round.downward") => Rounding::Down,
        Some("round.towardzero") => Rounding::TowardZero,
        _ => return Err(Unsupported::Operation),
    };
    op.round(result, x, rounding)
}

fn is_in_classes(op: &mut Operation) -> Decoded {
    let ([x, _], result, classes) = (op.arguments()?, op.result()?, op.immediate(1)?);
    let class_of = float::classifier(x.scalar);
    op.each_element(result, move |wave, lane, index| {
        let class = class_of(wave.unsigned(x.element(index), lane) as u64);
        wave.set(result.element(index), lane, classes >> class & 1 != 0);
    })
}
