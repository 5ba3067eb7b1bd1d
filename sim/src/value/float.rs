//! Floating-point numbers of every width, each held exactly in an `f64`.

use std::cmp::Ordering;

use half::{bf16, f16};

use super::Scalar;

#[inline]
pub(crate) fn float_from_bits(scalar: Scalar, bits: u64) -> f64 {
    match scalar {
        Scalar::Half => f16::from_bits(bits as u16).into(),
        Scalar::BFloat => bf16::from_bits(bits as u16).into(),
        Scalar::Double => f64::from_bits(bits),
        _ => f32::from_bits(bits as u32).into(),
    }
}

/// Rounds once, to the nearest.
#[inline]
pub(crate) fn float_to_bits(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::Half => f16::from_f32(narrow_to_odd(value)).to_bits().into(),
        Scalar::BFloat => bf16::from_f32(narrow_to_odd(value)).to_bits().into(),
        Scalar::Double => value.to_bits(),
        _ => (value as f32).to_bits().into(),
    }
}

/// Rounds toward zero and sets the last bit if that lost anything, so that rounding the result to
/// a narrower type gives what rounding `value` to it would.
fn narrow_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || value.is_nan() {
        return nearest;
    }
    let went_up = f64::from(nearest).abs() > value.abs();
    f32::from_bits((nearest.to_bits() - u32::from(went_up)) | 1)
}

/// IEEE 754's `minimumNumber`: -0 is below +0, and a NaN gives way to a number.
pub(crate) fn minimum_number(a: f64, b: f64) -> f64 {
    if a < b || b.is_nan() || (a == b && a.is_sign_negative()) { a } else { b }
}

pub(crate) fn maximum_number(a: f64, b: f64) -> f64 {
    if a > b || b.is_nan() || (a == b && a.is_sign_positive()) { a } else { b }
}

/// IEEE 754's `minimum`, in which a NaN wins.
pub(crate) fn minimum(a: f64, b: f64) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { minimum_number(a, b) }
}

pub(crate) fn maximum(a: f64, b: f64) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { maximum_number(a, b) }
}

/// The next value of a type after `x`, which is one of them, upwards or downwards.
pub(crate) fn neighbour(scalar: Scalar, x: f64, direction: Ordering) -> f64 {
    let sign = f64::from(direction as i8);
    let x = if x == 0.0 { 0f64.copysign(sign) } else { x };
    let outwards = if x.signum() == sign { 1 } else { -1 };
    float_from_bits(scalar, float_to_bits(scalar, x).wrapping_add_signed(outwards))
}

/// Gives a value's bit in a class mask: signalling and quiet NaN, and then from negative to
/// positive infinity.
pub(crate) fn classifier(scalar: Scalar) -> impl Fn(u64) -> u32 {
    let infinity = float_to_bits(scalar, f64::INFINITY);
    let (sign, least_normal) = (1 << (scalar.bits() - 1), 1 << infinity.trailing_zeros());
    move |bits| {
        let magnitude = bits & !sign;
        let size = [1, least_normal, infinity].iter().filter(|&&least| magnitude >= least).count();
        match (magnitude > infinity, bits & sign != 0) {
            (true, _) => u32::from(magnitude & least_normal >> 1 != 0),
            (false, true) => 5 - size as u32,
            (false, false) => 6 + size as u32,
        }
    }
}
