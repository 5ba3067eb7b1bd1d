//! Floating constants, each held as the `f64` of exactly its value.
//!
//! A sum, difference, product or quotient computed in `f64` and then rounded to a format of at most
//! half its precision is the correctly rounded one, so only conversions need software arithmetic.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::types::{FloatFormat, Integer};

/// The bit of an `f64` that makes a NaN quiet.
pub const QUIET: u64 = 1 << 51;

/// Calls a generic function with the software type of `$format`.
macro_rules! in_format {
    ($format:expr, $function:ident($($argument:expr),*)) => {
        match $format {
            FloatFormat::BFloat => $function::<BFloat>($($argument),*),
            FloatFormat::Half => $function::<Half>($($argument),*),
            FloatFormat::Single => $function::<Single>($($argument),*),
            FloatFormat::Double => $function::<Double>($($argument),*),
        }
    };
}

/// Reads a decimal or hexadecimal literal that has lost its suffix.
pub fn parse(digits: &str, format: FloatFormat) -> Option<f64> {
    fn parsed<F: FloatConvert<Double>>(digits: &str) -> Option<f64> {
        Some(widen(F::from_str_r(digits, Round::NearestTiesToEven).ok()?.value))
    }
    // The standard library is faster, but knows only these formats, and only in decimal.
    let decimal = match format {
        FloatFormat::Single => digits.parse::<f32>().ok().map(f64::from),
        FloatFormat::Double => digits.parse().ok(),
        FloatFormat::BFloat | FloatFormat::Half => None,
    };
    decimal.or_else(|| in_format!(format, parsed(digits)))
}

pub fn round(value: f64, format: FloatFormat) -> f64 {
    fn rounded<F: FloatConvert<Double>>(value: Double) -> f64
    where
        Double: FloatConvert<F>,
    {
        widen::<F>(value.convert(&mut false).value)
    }
    in_format!(format, rounded(software(value)))
}

pub fn from_integer(value: i128, integer: Integer, format: FloatFormat) -> f64 {
    fn converted<F: FloatConvert<Double>>(value: i128, integer: Integer) -> f64 {
        let rounded =
            if integer.is_signed { F::from_i128(value) } else { F::from_u128(value as u128) };
        widen(rounded.value)
    }
    in_format!(format, converted(value, integer))
}

/// Rounds toward zero. Out of range, which C leaves undefined, it saturates as clang does.
pub fn to_integer(value: f64, integer: Integer) -> i128 {
    let (value, bits) = (software(value), integer.bits as usize);
    if integer.is_signed { value.to_i128(bits).value } else { value.to_u128(bits).value as i128 }
}

pub fn quiet_nan(payload: u128, format: FloatFormat) -> f64 {
    fn nan<F: FloatConvert<Double>>(payload: u128) -> f64 {
        widen(F::qnan(Some(payload)))
    }
    in_format!(format, nan(payload))
}

/// Converting one would make it quiet, so the quiet one with its payload is converted.
pub fn signaling_nan(payload: u128, format: FloatFormat) -> f64 {
    let nan = f64::from_bits(quiet_nan(payload, format).to_bits() & !QUIET);
    // With no payload at all it would be an infinity.
    if nan.is_nan() { nan } else { f64::from_bits(nan.to_bits() | QUIET >> 1) }
}

fn software(value: f64) -> Double {
    Double::from_bits(value.to_bits().into())
}

fn widen<F: FloatConvert<Double>>(value: F) -> f64 {
    f64::from_bits(value.convert(&mut false).value.to_bits() as u64)
}
