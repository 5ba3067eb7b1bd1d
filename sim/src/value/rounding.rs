//! The four directions of rounding.

use std::cmp::Ordering;

use super::{Scalar, float, float_from_bits, float_to_bits};

#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// NaN gives 0.
    pub fn to_integer(self, value: f64) -> i128 {
        (match self {
            Rounding::Nearest => value.round_ties_even(),
            Rounding::TowardZero => value,
            Rounding::Up => value.ceil(),
            Rounding::Down => value.floor(),
        }) as i128
    }

    pub fn integer_to_float(self, scalar: Scalar, exact: i128) -> u64 {
        let nearest = match scalar {
            // By way of a double, it would be rounded twice.
            Scalar::Float => (exact as f32).into(),
            _ => float_from_bits(scalar, float_to_bits(scalar, exact as f64)),
        };
        self.adjust(scalar, nearest, exact.cmp(&(nearest as i128)))
    }

    pub fn narrow(self, scalar: Scalar, exact: f64) -> u64 {
        let nearest = float_from_bits(scalar, float_to_bits(scalar, exact));
        self.adjust(scalar, nearest, exact.partial_cmp(&nearest).unwrap_or(Ordering::Equal))
    }

    /// The result's bits, given the nearest value and the side of it that the exact one is on.
    fn adjust(self, scalar: Scalar, nearest: f64, side: Ordering) -> u64 {
        let wanted = match self {
            Rounding::Nearest => None,
            Rounding::TowardZero if nearest.is_sign_negative() => Some(Ordering::Greater),
            Rounding::TowardZero | Rounding::Down => Some(Ordering::Less),
            Rounding::Up => Some(Ordering::Greater),
        };
        let moves = wanted == Some(side);
        float_to_bits(scalar, if moves { float::neighbour(scalar, nearest, side) } else { nearest })
    }
}
