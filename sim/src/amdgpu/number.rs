//! The formats of numbers, also those that IR has no type for and packs into integers.

use amdcc_builtins::{Feature, Target};

use crate::operation::{Decoded, Unsupported};
use crate::run::Wave;
use crate::value::{Operand, Scalar, float_from_bits, float_to_bits};

/// The widths of a float's fields.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub exponent: u32,
    pub fraction: u32,
}

impl Format {
    pub fn of(scalar: Scalar) -> Decoded<Format> {
        let (exponent, fraction) = match scalar {
            Scalar::Half => (5, 10),
            Scalar::BFloat => (8, 7),
            Scalar::Float => (8, 23),
            Scalar::Double => (11, 52),
            _ => return Err(Unsupported::Operation),
        };
        Ok(Format { exponent, fraction })
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The exponent field of a value of this format.
    pub fn biased_exponent(self, value: f64) -> i32 {
        ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023 + self.bias()).clamp(0, 2 * self.bias() + 1)
    }

    pub fn least_normal(self) -> f64 {
        libm::ldexp(1.0, 1 - self.bias())
    }

    /// The largest value that is less than 1.
    pub fn below_one(self) -> f64 {
        1.0 - libm::ldexp(0.5, -(self.fraction as i32))
    }

    /// Turns an infinity into the finite value nearest to it.
    pub fn finite(self, value: f64) -> f64 {
        let largest = libm::ldexp(self.below_one(), self.bias() + 1);
        value.clamp(-largest, largest)
    }

    /// Turns a subnormal value into 0.
    pub fn flush(self, value: f64) -> f64 {
        if value.abs() < self.least_normal() { 0f64.copysign(value) } else { value }
    }
}

/// An 8-bit float, as one processor encodes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Float8 {
    /// 3 bits for fp8, and 2 for bf8.
    fraction: u32,
    encoding: Encoding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    /// The Open Compute Project's. bf8 is like an IEEE format; fp8 has no infinity and one NaN of
    /// each sign.
    Ocp,
    /// A bias that is one more, no infinity, and the only NaN where -0 would be.
    Fnuz,
}

/// How stochastic rounding treats a value whose result is subnormal.
#[derive(Clone, Copy)]
pub(super) enum Subnormals {
    /// It is cut to as many extra bits as a normal result has.
    AlignedFirst,
    /// All its bits count, but less than half of the least subnormal is 0.
    Whole,
}

impl Float8 {
    const SIGN: u8 = 0x80;
    const OCP_NAN: u8 = 0x7f;
    const OCP_INFINITY: u8 = 0x7c;

    pub fn named(name: &str, target: &Target) -> Decoded<Float8> {
        let fraction = match name {
            "fp8" => 3,
            "bf8" => 2,
            _ => return Err(Unsupported::Operation),
        };
        let is_cdna3 = target.has(Feature::Gfx940Insts) && !target.has(Feature::Gfx950Insts);
        Ok(Float8 { fraction, encoding: if is_cdna3 { Encoding::Fnuz } else { Encoding::Ocp } })
    }

    pub fn decode(self, byte: u8) -> f64 {
        let code = byte & !Self::SIGN;
        let magnitude = match code {
            _ if self.encoding == Encoding::Fnuz && byte == Self::SIGN => f64::NAN,
            Self::OCP_INFINITY if self.has_infinity() => f64::INFINITY,
            _ if code > self.largest() => f64::NAN,
            _ => {
                let binade = (code >> self.fraction).saturating_sub(1);
                let units = code - (binade << self.fraction);
                libm::ldexp(units.into(), self.least_exponent() + i32::from(binade))
            }
        };
        if byte == code { magnitude } else { -magnitude }
    }

    /// Rounds to the nearest. What is too large becomes infinity or NaN: it does not saturate.
    pub fn encode(self, value: f64) -> u8 {
        self.encode_with(value, f64::round_ties_even)
    }

    /// Adds the top bits of `seed` to the bits that a `float` loses, and rounds toward zero.
    pub fn encode_stochastically(self, value: f64, seed: u32, subnormals: Subnormals) -> u8 {
        const SIGNIFICAND: i32 = f32::MANTISSA_DIGITS as i32;
        self.encode_with(value, |units| {
            let lost = match subnormals {
                Subnormals::AlignedFirst => SIGNIFICAND - 1 - self.fraction as i32,
                Subnormals::Whole if units < 0.5 => return 0.0,
                Subnormals::Whole => SIGNIFICAND - libm::frexp(units).1,
            };
            let scale = libm::ldexp(1.0, lost);
            (((units * scale).floor() + f64::from(seed >> (32 - lost))) / scale).floor()
        })
    }

    /// `round` gets the magnitude in units of the result's last place.
    fn encode_with(self, value: f64, round: impl Fn(f64) -> f64) -> u8 {
        let sign = if value.is_sign_negative() { Self::SIGN } else { 0 };
        let units = libm::ldexp(value.abs(), -self.least_exponent());
        let binade = (libm::frexp(units).1 - 1 - self.fraction as i32).max(0);
        let code = round(libm::ldexp(units, -binade)) + f64::from(binade << self.fraction);
        match (self.encoding, code <= self.largest().into()) {
            (Encoding::Fnuz, true) if code == 0.0 => 0,
            (_, true) => sign | code as u8,
            (Encoding::Fnuz, false) => Self::SIGN,
            _ if self.has_infinity() && !value.is_nan() => sign | Self::OCP_INFINITY,
            _ => sign | Self::OCP_NAN,
        }
    }

    fn has_infinity(self) -> bool {
        self.encoding == Encoding::Ocp && self.fraction == 2
    }

    /// The code of the largest finite value.
    fn largest(self) -> u8 {
        match self.encoding {
            Encoding::Fnuz => !Self::SIGN,
            Encoding::Ocp if self.has_infinity() => Self::OCP_INFINITY - 1,
            Encoding::Ocp => Self::OCP_NAN - 1,
        }
    }

    /// The least subnormal value is 2 to this power.
    fn least_exponent(self) -> i32 {
        let bias = (1 << (6 - self.fraction)) - i32::from(self.encoding == Encoding::Ocp);
        1 - bias - self.fraction as i32
    }
}

/// The type of the items that are packed in an operand. `f64` holds each of them exactly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    Signed(u32),
    Unsigned(u32),
    Float(Scalar),
    Float8(Float8),
    /// A `float` of whose fraction only 10 bits count.
    Reduced,
}

impl Number {
    /// By its name in an instruction's. The sign of an `iu` type is an argument; see [`Self::signed_if`].
    pub fn named(name: &str, target: &Target) -> Decoded<Number> {
        Ok(match name {
            "iu4" => Number::Unsigned(4),
            "iu8" => Number::Unsigned(8),
            "i8" => Number::Signed(8),
            "i32" => Number::Signed(32),
            "f16" => Number::Float(Scalar::Half),
            "bf16" => Number::Float(Scalar::BFloat),
            "f32" => Number::Float(Scalar::Float),
            "f64" => Number::Float(Scalar::Double),
            "xf32" => Number::Reduced,
            _ => Number::Float8(Float8::named(name, target)?),
        })
    }

    pub fn signed_if(self, is_signed: bool) -> Number {
        if is_signed { Number::Signed(self.bits()) } else { self }
    }

    pub fn bits(self) -> u32 {
        match self {
            Number::Signed(bits) | Number::Unsigned(bits) => bits,
            Number::Float(scalar) => scalar.bits(),
            Number::Float8(_) => 8,
            Number::Reduced => 32,
        }
    }

    /// The number of items in `operand`, if none of them would straddle its elements.
    pub fn count_in(self, operand: Operand) -> Decoded<u32> {
        let fits = operand.scalar.bits() <= 64 && operand.scalar.bits().is_multiple_of(self.bits());
        if fits { Ok(operand.bytes() * 8 / self.bits()) } else { Err(Unsupported::Operation) }
    }

    /// Items count from the lowest bits.
    #[inline]
    pub fn read(self, wave: &Wave, operand: Operand, lane: usize, item: u32) -> f64 {
        let (start, width, unused) = (item * self.bits(), operand.scalar.bits(), 64 - self.bits());
        let element = wave.unsigned(operand.element(start / width), lane) as u64;
        let bits = element >> (start % width) << unused >> unused;
        match self {
            Number::Signed(_) => ((bits << unused).cast_signed() >> unused) as f64,
            Number::Unsigned(_) => bits as f64,
            Number::Float(scalar) => float_from_bits(scalar, bits),
            Number::Float8(format) => format.decode(bits as u8),
            Number::Reduced => float_from_bits(Scalar::Float, bits & !0x1fff),
        }
    }

    /// The bits of a sum of products. `clamp` saturates an integer, and keeps a float from 0 to 1.
    #[inline]
    pub fn accumulator_bits(self, sum: f64, clamp: bool) -> u64 {
        match (self, clamp) {
            (Number::Float(scalar), false) => float_to_bits(scalar, sum),
            (Number::Float(scalar), true) => {
                float_to_bits(scalar, if sum > 0.0 { sum.min(1.0) } else { 0.0 })
            }
            (Number::Signed(_), true) => (sum as i32).cast_unsigned().into(),
            (_, true) => (sum as u32).into(),
            (_, false) => (sum as i64).cast_unsigned(),
        }
    }
}
