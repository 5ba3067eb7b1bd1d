//! Floating constants, each held as the `f64` of exactly its value.
//!
//! A sum, difference, product or quotient computed in `f64` and then rounded to a format of at most
//! half its precision is the correctly rounded one, so only conversions need software arithmetic.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::types::{FloatFormat, Integer};

/// Evaluates `$body` with `$float` naming the software type of `$format`.
macro_rules! in_format {
    ($format:expr, $float:ident => $body:expr) => {
        match $format {
            FloatFormat::BFloat => {
                type $float = BFloat;
                $body
            }
            FloatFormat::Half => {
                type $float = Half;
                $body
            }
            FloatFormat::Single => {
                type $float = Single;
                $body
            }
            FloatFormat::Double => {
                type $float = Double;
                $body
            }
        }
    };
}

/// Reads a decimal or hexadecimal literal that has lost its suffix.
pub fn parse(digits: &str, format: FloatFormat) -> Option<f64> {
    // The standard library is many times faster, but knows only these formats, in decimal.
    let decimal = match format {
        FloatFormat::Single => digits.parse::<f32>().ok().map(f64::from),
        FloatFormat::Double => digits.parse().ok(),
        FloatFormat::BFloat | FloatFormat::Half => None,
    };
    decimal.or_else(|| in_format!(format, F => F::from_str_r(digits, Round::NearestTiesToEven).ok().map(|parsed| widen(parsed.value))))
}

pub fn round(value: f64, format: FloatFormat) -> f64 {
    in_format!(format, F => widen(narrow::<F>(value)))
}

pub fn from_integer(value: i128, integer: Integer, format: FloatFormat) -> f64 {
    in_format!(format, F => widen(if integer.is_signed { F::from_i128(value) } else { F::from_u128(value as u128) }.value))
}

/// Rounds toward zero. Out of range, which C leaves undefined, it saturates as clang does.
pub fn to_integer(value: f64, integer: Integer) -> i128 {
    let (value, bits) = (Double::from_bits(value.to_bits().into()), integer.bits as usize);
    if integer.is_signed { value.to_i128(bits).value } else { value.to_u128(bits).value as i128 }
}

pub fn quiet_nan(payload: u128, format: FloatFormat) -> f64 {
    in_format!(format, F => widen(F::qnan(Some(payload))))
}

fn widen<F: FloatConvert<Double>>(value: F) -> f64 {
    f64::from_bits(value.convert(&mut false).value.to_bits() as u64)
}

fn narrow<F: Float>(value: f64) -> F
where
    Double: FloatConvert<F>,
{
    Double::from_bits(value.to_bits().into()).convert(&mut false).value
}
