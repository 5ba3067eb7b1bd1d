//! Floating-point functions. Where the hardware approximates one, the result here is the nearest to
//! what `f64` gives.

use std::f64::consts::TAU;

use amdcc_builtins::Family;

use super::number::Format;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::Scalar;
use crate::value::float::{classifier, maximum_number, minimum_number};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "rcp" => transcendental(op, |x, _| x.recip()),
        "sqrt" => transcendental(op, |x, _| x.sqrt()),
        "rsq" => transcendental(op, |x, _| x.sqrt().recip()),
        "rsq.clamp" => transcendental(op, |x, format| format.finite(x.sqrt().recip())),
        "exp2" => transcendental(op, |x, _| libm::exp2(x)),
        "log" => transcendental(op, |x, _| libm::log2(x)),
        "log.clamp" => transcendental(op, |x, format| match libm::log2(x) {
            log if log < 0.0 => format.finite(log),
            log => log,
        }),
        "tanh" => op.floats(|[x]| libm::tanh(x)),
        "sin" => trigonometric(op, sine),
        "cos" => trigonometric(op, cosine),
        "fract" => unary(op, |x, format| match x - x.floor() {
            fraction if fraction > format.below_one() => format.below_one(),
            fraction => fraction,
        }),
        "frexp.mant" => op.floats(|[x]| libm::frexp(x).0),
        "frexp.exp" => {
            let ([x], _) = op.elementwise(|it| it.len == 1)?;
            op.produce(move |wave, lane| match wave.float(x, lane) {
                x if x.is_finite() => libm::frexp(x).1.cast_unsigned(),
                _ => 0,
            })
        }
        "class" => {
            let ([x, classes], _) = op.elementwise(|it| it.len == 1)?;
            if !x.scalar.is_float() {
                return Err(Unsupported::Operation);
            }
            let class = classifier(x.scalar);
            op.produce(move |wave, lane| {
                wave.get::<u32>(classes, lane) >> class(wave.unsigned(x, lane) as u64) & 1
            })
        }
        "fmed3" => op.floats(median),
        "fmul.legacy" => op.floats(|[a, b]| if a == 0.0 || b == 0.0 { 0.0 } else { a * b }),
        "cubeid" => op.floats(|direction| cube(direction).id),
        "cubesc" => op.floats(|direction| cube(direction).s),
        "cubetc" => op.floats(|direction| cube(direction).t),
        "cubema" => op.floats(|direction| 2.0 * cube(direction).major),
        "trig.preop" => op.map(two_over_pi_segment),
        _ => Err(Unsupported::Operation),
    }
}

fn unary(
    op: &mut Operation,
    function: impl Fn(f64, Format) -> f64 + Send + Sync + 'static,
) -> Decoded {
    let ([x], result) = op.elementwise(|it| it.scalar.is_float())?;
    let format = Format::of(result.scalar)?;
    op.each_element(result, move |wave, lane, index| {
        let value = function(wave.float(x.element(index), lane), format);
        wave.set_float(result.element(index), lane, value);
    })
}

/// For `float`, these instructions take a subnormal argument or result for 0, in every mode.
fn transcendental(op: &mut Operation, function: fn(f64, Format) -> f64) -> Decoded {
    if op.result()?.scalar != Scalar::Float {
        return unary(op, function);
    }
    unary(op, move |x, format| format.flush((function(format.flush(x), format) as f32).into()))
}

/// The argument counts whole turns. Before gfx9, one beyond 256 acts as 0.
fn trigonometric(op: &mut Operation, function: fn(f64) -> f64) -> Decoded {
    let is_limited = op.target.processor().family() < Family::Gfx9;
    unary(op, move |turns, _| {
        function(if is_limited && turns.is_finite() && turns.abs() > 256.0 { 0.0 } else { turns })
    })
}

/// Reduces the argument exactly, so that each quarter turn gives exactly 0 or 1.
fn sine(turns: f64) -> f64 {
    if turns == 0.0 {
        return turns;
    }
    let turn = turns - turns.round();
    libm::sin(TAU * if turn.abs() > 0.25 { 0.5f64.copysign(turn) - turn } else { turn })
}

fn cosine(turns: f64) -> f64 {
    libm::sin(TAU * (0.25 - (turns - turns.round()).abs()))
}

fn median([a, b, c]: [f64; 3]) -> f64 {
    let (low, high) = (minimum_number(a, b), maximum_number(a, b));
    if a.is_nan() || b.is_nan() || c.is_nan() {
        return minimum_number(low, c);
    }
    maximum_number(low, minimum_number(high, c))
}

/// The face of a cube map that a direction points to, and the place on it.
struct Face {
    id: f64,
    s: f64,
    t: f64,
    major: f64,
}

fn cube([x, y, z]: [f64; 3]) -> Face {
    let face = |id, s, t, major| Face { id, s, t, major };
    if z.abs() >= x.abs() && z.abs() >= y.abs() {
        if z < 0.0 { face(5.0, -x, -y, z) } else { face(4.0, x, -y, z) }
    } else if y.abs() >= x.abs() {
        if y < 0.0 { face(3.0, x, -z, y) } else { face(2.0, x, z, y) }
    } else if x < 0.0 {
        face(1.0, z, -y, x)
    } else {
        face(0.0, -z, -y, x)
    }
}

/// The 1201 bits after the point that the hardware holds.
#[rustfmt::skip]
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000,
];

/// 53 bits of 2/π, counted from the first that matters in reducing `x`.
fn two_over_pi_segment(x: f64, segment: u32) -> f64 {
    let exponent = (x.to_bits() >> 52 & 0x7ff) as usize;
    let skipped = segment as usize % 32 * 53 + exponent.saturating_sub(1077);
    let word = |index| u128::from(*TWO_OVER_PI.get(skipped / 64 + index).unwrap_or(&0u64));
    let bits = (word(0) << 64 | word(1)) << (skipped % 64) >> (128 - 53);
    libm::ldexp(bits as f64, if exponent >= 1968 { 128 } else { 0 } - 53 - skipped as i32)
}
