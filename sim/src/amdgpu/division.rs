//! The three steps around the Newton-Raphson iteration of a correctly rounded division.
//!
//! The ISA guides' pseudocode for the scaling does not give correct quotients. The thresholds here
//! are those that AMD's simulator reports from gfx1100 and gfx1201.

use super::number::Format;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Operand, Scalar};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "div.scale" => {
            let ([numerator, denominator, _], [result, flag]) = (op.arguments()?, op.results()?);
            let scaling = Scaling::of(result)?;
            let chosen = if op.immediate(2)? == 0 { denominator } else { numerator };
            op.each_lane(move |wave, lane| {
                let operands = [chosen, numerator, denominator].map(|it| wave.float(it, lane));
                let (value, rescale) = scaling.scale(operands);
                wave.set_float(result, lane, value);
                wave.set(flag, lane, rescale);
                Ok(())
            })
        }
        "div.fmas" => {
            let ([a, b, c, flag], result) = (op.arguments()?, op.result()?);
            let scaling = Scaling::of(result)?;
            op.each_lane(move |wave, lane| {
                let operands = [a, b, c].map(|it| wave.float(it, lane));
                let (sum, rescale) = ((scaling.fused)(operands), wave.get(flag, lane));
                let value = if rescale { scaling.rescale(sum, operands) } else { sum };
                wave.set_float(result, lane, value);
                Ok(())
            })
        }
        "div.fixup" => {
            let (operands, result) = op.elementwise(|it| it.len == 1)?;
            let format = Format::of(result.scalar)?;
            op.each_lane(move |wave, lane| {
                let value = fix_up(operands.map(|it| wave.float(it, lane)), format);
                wave.set_float(result, lane, value);
                Ok(())
            })
        }
        _ => Err(Unsupported::Operation),
    }
}

#[derive(Clone, Copy)]
struct Scaling {
    format: Format,
    /// The power of two that an operand is scaled by.
    step: i32,
    /// Exponents that differ by this much give a quotient near an end of the range.
    far: i32,
    /// The largest biased exponent of a numerator whose remainder could be subnormal.
    tiny: i32,
    fused: fn([f64; 3]) -> f64,
}

impl Scaling {
    fn of(value: Operand) -> Decoded<Scaling> {
        let format = Format::of(value.scalar)?;
        match (value.scalar, value.len) {
            (Scalar::Float, 1) => {
                let fused = |[a, b, c]: [f64; 3]| (a as f32).mul_add(b as f32, c as f32).into();
                Ok(Scaling { format, step: 64, far: 96, tiny: 24, fused })
            }
            (Scalar::Double, 1) => {
                let fused = |[a, b, c]: [f64; 3]| a.mul_add(b, c);
                Ok(Scaling { format, step: 128, far: 768, tiny: 53, fused })
            }
            _ => Err(Unsupported::Operation),
        }
    }

    /// `value` is one of the other two. The flag is set if only one of them gets scaled.
    fn scale(self, [value, numerator, denominator]: [f64; 3]) -> (f64, bool) {
        let [above, below] = [numerator, denominator].map(|it| self.format.biased_exponent(it));
        let (is_large, is_small) = (above - below >= self.far, below - above >= self.far);
        let is_reciprocal_subnormal = below >= 2 * self.format.bias() - 1;
        let (of_numerator, of_denominator) = match (is_small, is_reciprocal_subnormal) {
            _ if is_large => (0, 1),
            _ if below == 0 => (1, 1),
            (true, true) => (0, -1),
            (false, true) => (-1, -1),
            (true, false) => (1, 0),
            _ if above <= self.tiny => (1, 1),
            _ => (0, 0),
        };
        let steps = if value == denominator { of_denominator } else { of_numerator };
        let is_zero = numerator == 0.0 || denominator == 0.0;
        let scaled = if is_zero { f64::NAN } else { libm::ldexp(value, steps * self.step) };
        (scaled, of_numerator != of_denominator)
    }

    /// Undoes the scaling of `sum`, which is `a * b + c` rounded, as if it had not been rounded yet.
    fn rescale(self, sum: f64, [a, b, c]: [f64; 3]) -> f64 {
        if self.format.biased_exponent(c) > self.format.bias() {
            return libm::ldexp(sum, self.step);
        }
        let spacing =
            libm::ldexp(self.format.least_normal(), self.step - self.format.fraction as i32);
        let error = a.mul_add(b, c - sum);
        let is_false_tie = (sum / spacing).fract().abs() == 0.5 && error != 0.0;
        let sum = if is_false_tie { sum + (spacing / 2.0).copysign(error) } else { sum };
        libm::ldexp(sum, -self.step)
    }
}

fn fix_up([quotient, denominator, numerator]: [f64; 3], format: Format) -> f64 {
    let is_special = |value: f64| value == 0.0 || !value.is_finite();
    if is_special(numerator) || is_special(denominator) {
        return numerator / denominator;
    }
    let difference = format.biased_exponent(denominator) - format.biased_exponent(numerator);
    let underflows = format.exponent > 5 && difference > format.bias() + format.fraction as i32;
    let magnitude = match quotient {
        _ if underflows => 0.0,
        _ if quotient.is_nan() => f64::INFINITY,
        _ => quotient,
    };
    magnitude.copysign(numerator.signum() * denominator.signum())
}
