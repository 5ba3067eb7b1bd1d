//! Real functions that C's library lacks, or whose special values OpenCL C 7.5.1 defines otherwise.

use std::cmp::Ordering;
use std::f64::consts::{FRAC_2_SQRT_PI, PI};

/// The argument is reduced exactly, before it is multiplied by π.
pub(super) fn sinpi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    match turn.abs().min(1.0 - turn.abs()) {
        0.0 => 0f64.copysign(x),
        angle if angle > 0.25 => libm::cos(PI * (0.5 - angle)).copysign(turn),
        angle => libm::sin(PI * angle).copysign(turn),
    }
}

pub(super) fn cospi(x: f64) -> f64 {
    let angle = libm::remainder(x, 2.0).abs();
    if angle < 0.25 { libm::cos(PI * angle) } else { sinpi(0.5 - angle) }
}

/// As `exp(y * log(x))`, which has no value for 0⁰, ∞⁰ or 1^∞.
pub(super) fn powr(x: f64, y: f64) -> f64 {
    if (y * libm::log(x)).is_nan() { f64::NAN } else { libm::pow(x.abs(), y) }
}

pub(super) fn rootn(x: f64, n: i32) -> f64 {
    let is_even = n % 2 == 0;
    if n == 0 || is_even && x < 0.0 {
        return f64::NAN;
    }
    let (magnitude, n) = (x.abs(), f64::from(n));
    let mut root = libm::pow(magnitude, n.recip());
    if root.is_normal() {
        // The rounding of 1/n is magnified by log(x).
        let lost = n.mul_add(-n.recip(), 1.0) / n;
        root = root.mul_add(lost * libm::log(magnitude), root);
    }
    if is_even { root } else { root.copysign(x) }
}

pub(super) fn hypot(x: f64, y: f64) -> f64 {
    if x.is_infinite() || y.is_infinite() { f64::INFINITY } else { libm::hypot(x, y) }
}

pub(super) fn maxmag(x: f64, y: f64) -> f64 {
    match x.abs().partial_cmp(&y.abs()) {
        Some(Ordering::Greater) => x,
        Some(Ordering::Less) => y,
        _ => libm::fmax(x, y),
    }
}

pub(super) fn minmag(x: f64, y: f64) -> f64 {
    match x.abs().partial_cmp(&y.abs()) {
        Some(Ordering::Less) => x,
        Some(Ordering::Greater) => y,
        _ => libm::fmin(x, y),
    }
}

/// `FP_ILOGBNAN` is `INT_MAX`.
pub(super) fn ilogb(x: f64) -> i32 {
    if x.is_nan() { i32::MAX } else { libm::ilogb(x) }
}

pub(super) fn logb(x: f64) -> f64 {
    match x {
        0.0 => f64::NEG_INFINITY,
        _ if x.is_finite() => libm::ilogb(x).into(),
        _ => x.abs(),
    }
}

/// `below_one` is the largest value under 1 that the result's type has.
pub(super) fn fract(x: f64, below_one: f64) -> (f64, f64) {
    if x == 0.0 || x.is_infinite() {
        return (0f64.copysign(x), x);
    }
    ((x - x.floor()).clamp(0.0, below_one), x.floor())
}

pub(super) fn lgamma_r(x: f64) -> (f64, i32) {
    let (value, sign) = libm::lgamma_r(x);
    (value, if x <= 0.0 && x == x.floor() { 0 } else { sign })
}

/// The quotient has its sign and its lowest seven bits.
pub(super) fn remquo(x: f64, y: f64) -> (f64, i32) {
    let (remainder, quotient) = libm::remquo(x, y);
    (remainder, quotient % 128)
}

pub(super) fn erfinv(y: f64) -> f64 {
    if y.abs() > 0.5 {
        return erfcinv(1.0 - y.abs()).copysign(y);
    }
    let newton = |x: f64, _| x - (libm::erf(x) - y) * libm::exp(x * x) / FRAC_2_SQRT_PI;
    (0..NEWTON_STEPS).fold(y, newton)
}

/// In the tail, Newton's method runs on the logarithm, which is concave.
pub(super) fn erfcinv(y: f64) -> f64 {
    match y {
        0.0 => f64::INFINITY,
        0.5..=1.5 => erfinv(1.0 - y),
        1.5.. => -erfcinv(2.0 - y),
        _ => (0..NEWTON_STEPS).fold((-libm::log(y)).sqrt(), |x, _| {
            let tail = libm::erfc(x).max(f64::from_bits(1));
            x + libm::log(tail / y) * libm::exp(libm::log(tail) + x * x) / FRAC_2_SQRT_PI
        }),
    }
}

/// Enough for double precision from either starting point.
const NEWTON_STEPS: u32 = 7;
