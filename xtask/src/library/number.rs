//! The values of OpenCL C's scalar types, held as their bits.

use std::f64::consts::{E, FRAC_PI_2, PI};

use amdcc_builtins::Scalar;
use fastrand::Rng;
use half::f16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number(pub Scalar);

impl Number {
    pub fn bytes(self) -> usize {
        match self.0 {
            Scalar::Bool | Scalar::Char | Scalar::UChar => 1,
            Scalar::Short | Scalar::UShort | Scalar::Half => 2,
            Scalar::Int | Scalar::UInt | Scalar::Float => 4,
            _ => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self.0, Scalar::Half | Scalar::Float | Scalar::Double)
    }

    pub fn read(self, bytes: &[u8]) -> u64 {
        bytes[..self.bytes()].iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
    }

    pub fn value(self, bits: u64) -> f64 {
        let unused = 64 - 8 * self.bytes();
        match self.0 {
            Scalar::Half => f16::from_bits(bits as u16).into(),
            Scalar::Float => f32::from_bits(bits as u32).into(),
            Scalar::Double => f64::from_bits(bits),
            Scalar::Char | Scalar::Short | Scalar::Int | Scalar::Long => {
                ((bits << unused).cast_signed() >> unused) as f64
            }
            _ => bits as f64,
        }
    }

    /// The least and the greatest doubles that an integer type holds.
    pub fn limits(self) -> (f64, f64) {
        let least = self.value(self.sign()).min(0.0);
        (least, (least + 2.0 * self.sign() as f64).next_down().floor())
    }

    /// The distance from 1 to the next value.
    pub fn epsilon(self) -> f64 {
        self.value(self.bits(1.0) + 1) - 1.0
    }

    /// How many floating-point values lie from one to the other.
    pub fn ulps_between(self, a: u64, b: u64) -> u64 {
        let [x, y] = [a, b].map(|bits| bits & !self.sign());
        if (a ^ b) & self.sign() == 0 { x.abs_diff(y) } else { x + y }
    }

    pub fn edges(self) -> Vec<u64> {
        let sign = self.sign();
        let magnitudes = if self.is_float() {
            let infinity = self.bits(f64::INFINITY);
            let (least_normal, one) = (1 << infinity.trailing_zeros(), self.bits(1.0));
            let whole = self.epsilon().recip();
            let values = [0.25, 0.5, 0.75, 1.5, 2.0, 2.5, 3.0, FRAC_PI_2, PI, E, 127.5, 255.5];
            let large = [whole - 0.5, whole + 1.0, 2f64.powi(31), 2f64.powi(63)];
            let special = [0, 1, least_normal - 1, least_normal, one - 1, one, one + 1];
            let values = values.into_iter().chain(large).chain([f64::NAN]).map(|it| self.bits(it));
            values.chain(special).chain([infinity - 1, infinity]).collect()
        } else {
            let mut values = vec![0, 1, 2, 3, 5, 7, 8, 31, 32, 33, 64, 100, sign - 1, sign];
            values.extend([7, 8, 15, 16, 24, 31, 32, 53].map(|bit| (1 << bit) + 1));
            values.extend([65519, 65520, (1 << 60) + (1 << 36) + 1]);
            values
        };
        let negate = |bits: u64| if self.is_float() { bits ^ sign } else { bits.wrapping_neg() };
        magnitudes.into_iter().flat_map(|it| [it, negate(it)]).map(|it| it & self.mask()).collect()
    }

    /// Any bits, or a value of an everyday size.
    pub fn random(self, random: &mut Rng) -> u64 {
        let bits = random.u64(..) & self.mask();
        match (random.u8(..3), self.is_float()) {
            (0, _) => bits,
            (_, true) => self.bits((random.f64() - 0.5) * 2f64.powi(random.i32(-2..10))),
            (1, false) => bits >> random.usize(..8 * self.bytes()),
            (_, false) => !(bits >> random.usize(..8 * self.bytes())) & self.mask(),
        }
    }

    fn bits(self, value: f64) -> u64 {
        match self.0 {
            Scalar::Half => f16::from_f64(value).to_bits().into(),
            Scalar::Float => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    fn sign(self) -> u64 {
        1 << (8 * self.bytes() - 1)
    }

    fn mask(self) -> u64 {
        self.sign() | (self.sign() - 1)
    }
}
