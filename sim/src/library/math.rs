//! The math and common functions of OpenCL C and of ROCm's `ocml`.
//!
//! Each is computed in double precision and rounded once, so a `half` or a `float` is within one
//! ulp. The `half_` and `native_` forms are as exact as the others.

use std::f64::consts::{PI, SQRT_2};

use super::{Symbol, real};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Scalar, float, float_from_bits, float_to_bits};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    let name = symbol.name.trim_start_matches("half_").trim_start_matches("native_");
    let scalar = op.arguments.first().ok_or(Unsupported::Operation)?.scalar;
    if let Some(function) = unary(name) {
        return op.floats(function);
    }
    if let Some(function) = binary(name) {
        return op.floats(function);
    }
    match name {
        // Only these would suffer from being rounded twice.
        "fma" | "mad" | "fmuladd" if scalar == Scalar::Float => op.vectorized(f32::mul_add),
        "fma" | "mad" | "fmuladd" => op.floats(|[a, b, c]| a.mul_add(b, c)),
        "clamp" => op.floats(|[x, low, high]| libm::fmin(libm::fmax(x, low), high)),
        "mix" => op.floats(|[x, y, a]| x + (y - x) * a),
        "smoothstep" => op.floats(|[low, high, x]| {
            let t = libm::fmin(libm::fmax((x - low) / (high - low), 0.0), 1.0);
            t * t * (3.0 - 2.0 * t)
        }),
        "ldexp" | "scalbn" => op.float_with_integer(libm::ldexp),
        "pown" => op.float_with_integer(|x, n| libm::pow(x, n.into())),
        "rootn" => op.float_with_integer(real::rootn),
        "ilogb" => {
            let ([x], result) = op.elementwise(|_| true)?;
            op.each_element(result, move |wave, lane, index| {
                let exponent = real::ilogb(wave.float(x.element(index), lane));
                wave.set(result.element(index), lane, exponent);
            })
        }
        "nan" => nan(op),
        "nextafter" => next_after(op),
        "fract" if scalar.is_float() => {
            let below_one = float_from_bits(scalar, float_to_bits(scalar, 1.0) - 1);
            paired(op, scalar, move |[x]| real::fract(x, below_one))
        }
        "modf" => paired(op, scalar, |[x]| libm::modf(x)),
        "sincos" => paired(op, scalar, |[x]| libm::sincos(x)),
        "sincospi" => paired(op, scalar, |[x]| (real::sinpi(x), real::cospi(x))),
        "frexp" => paired(op, Scalar::WORD, |[x]| libm::frexp(x)),
        "lgamma_r" => paired(op, Scalar::WORD, |[x]| real::lgamma_r(x)),
        "remquo" => paired(op, Scalar::WORD, |[x, y]| real::remquo(x, y)),
        _ => Err(Unsupported::Operation),
    }
}

fn unary(name: &str) -> Option<fn([f64; 1]) -> f64> {
    Some(match name {
        "acos" => |[x]| libm::acos(x),
        "acosh" => |[x]| if x < 1.0 { f64::NAN } else { libm::acosh(x) },
        "acospi" => |[x]| libm::acos(x) / PI,
        "asin" => |[x]| libm::asin(x),
        "asinh" => |[x]| libm::asinh(x),
        "asinpi" => |[x]| libm::asin(x) / PI,
        "atan" => |[x]| libm::atan(x),
        "atanh" => |[x]| libm::atanh(x),
        "atanpi" => |[x]| libm::atan(x) / PI,
        "cbrt" => |[x]| libm::cbrt(x),
        "ceil" => |[x]| x.ceil(),
        "cos" => |[x]| libm::cos(x),
        "cosh" => |[x]| libm::cosh(x),
        "cospi" => |[x]| real::cospi(x),
        "degrees" => |[x]| x.to_degrees(),
        "erf" => |[x]| libm::erf(x),
        "erfc" => |[x]| libm::erfc(x),
        "erfcinv" => |[x]| real::erfcinv(x),
        "erfinv" => |[x]| real::erfinv(x),
        "exp" => |[x]| libm::exp(x),
        "exp10" => |[x]| libm::pow(10.0, x),
        "exp2" => |[x]| libm::exp2(x),
        "expm1" => |[x]| libm::expm1(x),
        "fabs" => |[x]| x.abs(),
        "floor" => |[x]| x.floor(),
        "j0" => |[x]| libm::j0(x),
        "j1" => |[x]| libm::j1(x),
        "lgamma" => |[x]| libm::lgamma(x),
        "log" => |[x]| libm::log(x),
        "log10" => |[x]| libm::log10(x),
        "log1p" => |[x]| libm::log1p(x),
        "log2" => |[x]| libm::log2(x),
        "logb" => |[x]| real::logb(x),
        "ncdf" => |[x]| libm::erfc(-x / SQRT_2) / 2.0,
        "ncdfinv" => |[x]| 0.0 - SQRT_2 * real::erfcinv(2.0 * x),
        "radians" => |[x]| x.to_radians(),
        "rcbrt" => |[x]| libm::cbrt(x).recip(),
        "recip" => |[x]| x.recip(),
        "rint" | "nearbyint" => |[x]| x.round_ties_even(),
        "round" => |[x]| x.round(),
        "rsqrt" => |[x]| x.sqrt().recip(),
        "sign" => |[x]| if x.is_nan() { 0.0 } else { f64::from(x != 0.0).copysign(x) },
        "sin" => |[x]| libm::sin(x),
        "sinh" => |[x]| libm::sinh(x),
        "sinpi" => |[x]| real::sinpi(x),
        "sqrt" => |[x]| x.sqrt(),
        "tan" => |[x]| libm::tan(x),
        "tanh" => |[x]| libm::tanh(x),
        "tanpi" => |[x]| real::sinpi(x) / real::cospi(x),
        "tgamma" => |[x]| libm::tgamma(x),
        "trunc" => |[x]| x.trunc(),
        "y0" => |[x]| libm::y0(x),
        "y1" => |[x]| libm::y1(x),
        _ => return None,
    })
}

fn binary(name: &str) -> Option<fn([f64; 2]) -> f64> {
    Some(match name {
        "atan2" => |[y, x]| libm::atan2(y, x),
        "atan2pi" => |[y, x]| libm::atan2(y, x) / PI,
        "copysign" => |[x, y]| x.copysign(y),
        "divide" => |[x, y]| x / y,
        "fdim" => |[x, y]| libm::fdim(x, y),
        "fmax" | "max" => |[x, y]| libm::fmax(x, y),
        "fmin" | "min" => |[x, y]| libm::fmin(x, y),
        "fmod" => |[x, y]| libm::fmod(x, y),
        "hypot" => |[x, y]| real::hypot(x, y),
        "maxmag" => |[x, y]| real::maxmag(x, y),
        "minmag" => |[x, y]| real::minmag(x, y),
        "pow" => |[x, y]| libm::pow(x, y),
        "powr" => |[x, y]| real::powr(x, y),
        "remainder" => |[x, y]| libm::remainder(x, y),
        "rhypot" => |[x, y]| real::hypot(x, y).recip(),
        "step" => |[edge, x]| if x < edge { 0.0 } else { 1.0 },
        _ => return None,
    })
}

/// A function that stores a second result, of type `second`, through its last argument.
fn paired<const N: usize, T: Into<f64>>(
    op: &mut Operation,
    second: Scalar,
    function: impl Fn([f64; N]) -> (f64, T) + Send + Sync + 'static,
) -> Decoded {
    let &arguments = op.arguments.first_chunk::<N>().ok_or(Unsupported::Operation)?;
    let (result, pointer) = (op.result()?, op.pointer(N)?);
    let stored = op.temporary(second, result.len);
    op.each_element(result, move |wave, lane, index| {
        let (value, other) = function(arguments.map(|it| wave.float(it.element(index), lane)));
        wave.set_float(result.element(index), lane, value);
        match second {
            Scalar::WORD => wave.set(stored.element(index), lane, other.into() as i32),
            _ => wave.set_float(stored.element(index), lane, other.into()),
        }
    })?;
    op.store(stored, pointer)
}

fn nan(op: &mut Operation) -> Decoded {
    let ([code], result) = op.elementwise(|_| true)?;
    let quiet = u128::from(float_to_bits(result.scalar, f64::NAN));
    let payload = (1 << quiet.trailing_zeros()) - 1;
    op.each_element(result, move |wave, lane, index| {
        let bits = quiet | wave.unsigned(code.element(index), lane) & payload;
        wave.set_bits(result.element(index), lane, bits);
    })
}

fn next_after(op: &mut Operation) -> Decoded {
    let (arguments, result) = op.elementwise(|it| it.scalar.is_float())?;
    op.each_element(result, move |wave, lane, index| {
        let [x, y] = arguments.map(|it| wave.float(it.element(index), lane));
        let next = match y.partial_cmp(&x) {
            None => f64::NAN,
            Some(std::cmp::Ordering::Equal) => y,
            Some(direction) => float::neighbour(result.scalar, x, direction),
        };
        wave.set_float(result.element(index), lane, next);
    })
}
