//! For which arguments the specification defines each function, and how exactly (OpenCL C 7.4).

use std::ops::RangeInclusive;

use amdcc_builtins::Scalar;

use super::number::Number;

pub type Domain = RangeInclusive<f64>;

const FINITE: Domain = f64::MIN..=f64::MAX;
const SMALL: Domain = -16.0..=16.0;
const POSITIVE: Domain = 0.0625..=16.0;
const BITS_24: Domain = -8388608.0..=8388607.0;

#[derive(Default)]
pub struct Rule {
    ulps: u64,
    /// Where terms may cancel, an ulp is that of a value this large.
    scale: f64,
    ignores_sign_of_zero: bool,
    /// For each argument; the last holds for the rest. With none, NaN is included.
    domains: Vec<Domain>,
}

impl Rule {
    pub fn of(name: &str, argument: Number, lanes: usize, result: Option<Number>) -> Rule {
        let within = |ulps| Rule { ulps, ..Rule::default() };
        let on = |domains: &[Domain], rule| Rule { domains: domains.to_vec(), ..rule };
        let either_zero = Rule { ignores_sign_of_zero: true, ..Rule::default() };
        let cancelling = |ulps, scale| Rule { ulps, scale, ..Rule::default() };
        match name {
            // In PoCL 3.1, one large lane ruins the results of the small ones.
            "cos" | "sin" | "sincos" | "tan" if lanes > 1 => {
                on(&[SMALL], Rule::of(name, argument, 1, result))
            }
            "cbrt" | "degrees" | "log1p" | "radians" | "rsqrt" => within(2),
            "exp" | "exp10" | "exp2" | "expm1" | "log" | "log10" | "log2" => within(3),
            "acos" | "acosh" | "asin" | "asinh" | "cos" | "cosh" | "cospi" | "hypot" | "sin"
            | "sincos" | "sinh" | "sinpi" => within(4),
            "acospi" | "asinpi" | "atan" | "atanh" | "atanpi" | "tan" | "tanh" => within(5),
            "atan2" | "atan2pi" | "tanpi" => within(6),
            "erf" | "erfc" | "pow" | "pown" | "powr" | "rootn" => within(16),
            // PoCL loses the sign of a result that underflows.
            "tgamma" => Rule { ulps: 16, ..either_zero },
            // The specification sets no limit.
            "lgamma" | "lgamma_r" => cancelling(16, 1.0),
            "fmax" | "fmin" | "maxmag" | "minmag" => either_zero,
            "max" | "min" => on(&[FINITE], either_zero),
            "clamp" => on(&[FINITE, f64::MIN..=100.0, 100.0..=f64::MAX], either_zero),
            "mad" => on(&[SMALL], cancelling(2, 256.0)),
            "mix" => on(&[SMALL, SMALL, 0.0..=1.0], cancelling(4, 32.0)),
            "smoothstep" => on(&[-16.0..=0.0, 1.0..=16.0, SMALL], cancelling(8, 1.0)),
            "cross" | "dot" => on(&[SMALL], cancelling(7, 256.0)),
            "distance" => on(&[SMALL], within(10)),
            "length" | "normalize" => within(6),
            "mul24" | "mad24" => on(&[BITS_24], within(0)),
            _ if ["half_", "native_", "fast_"].iter().any(|it| name.starts_with(it)) => {
                on(&[POSITIVE], cancelling(8192, 1.0))
            }
            _ => match result.filter(|result| !result.is_float() && argument.is_float()) {
                Some(result) if name.starts_with("convert_") && !name.contains("_sat") => {
                    on(&[result.limits().0..=result.limits().1], within(0))
                }
                _ => within(0),
            },
        }
    }

    pub fn allows(&self, index: usize, value: f64) -> bool {
        self.domains.get(index).or(self.domains.last()).is_none_or(|it| it.contains(&value))
    }

    pub fn agrees(&self, number: Number, expected: u64, found: u64) -> bool {
        let [x, y] = [expected, found].map(|bits| number.value(bits));
        if expected == found || !number.is_float() {
            return expected == found;
        }
        if x.is_nan() || y.is_nan() {
            return x.is_nan() && y.is_nan();
        }
        if x == y {
            return self.ignores_sign_of_zero || self.scale != 0.0;
        }
        // The reference for `half` is a `float`, rounded.
        let is_rounded = number.0 == Scalar::Half && self.scale == 0.0;
        let ulps = if is_rounded { self.ulps.min(1) } else { self.ulps };
        number.ulps_between(expected, found) <= ulps
            || (x - y).abs() <= ulps as f64 * number.epsilon() * self.scale
    }
}

/// The first arguments at which PoCL 3.1 departs from the specification, mostly from the special
/// values of OpenCL C 7.5.1. The runner's own tests have each of them.
pub fn is_wrong_in_pocl(name: &str, x: f64, lane: usize) -> bool {
    match name {
        // The sign of a zero or of an infinity.
        "atanpi" => x == 0.0,
        "cospi" => x.fract().abs() == 0.5,
        "sinpi" | "tanpi" => x.fract() == 0.0,
        "fract" => x == 0.0 || x == f64::NEG_INFINITY,
        // It gives a sign at the poles.
        "lgamma_r" => x <= 0.0 && x == x.floor(),
        // It gives 0 for a scalar.
        "normalize" => x.is_nan(),
        // It writes the padding.
        _ => name.starts_with("vstorea_half3") && lane == 3,
    }
}
