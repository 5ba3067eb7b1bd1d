//! Values as rows of 32-bit lanes, as in the hardware's vector registers.
//!
//! A register holds one word for each lane. A scalar of up to 32 bits takes one register and is
//! zero-extended in it; a wider one takes consecutive registers, lowest word first. A vector is its
//! elements one after another, each in registers of its own.

mod atomic;
pub(crate) mod bytes;
mod element;
pub(crate) mod float;
mod lanes;
mod registers;
mod rounding;
mod row;

pub(crate) use atomic::AtomicChange;
pub(crate) use element::{Element, LaneFunction};
pub(crate) use float::{float_from_bits, float_to_bits};
pub(crate) use lanes::{Lanes, MOST_LANES};
pub(crate) use registers::{Register, Registers, copy_rows};
pub(crate) use rounding::Rounding;
pub(crate) use row::{ROW_LANES, Row, blend, lanes_where};

use crate::space::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    /// With its bits.
    Integer(u32),
    Half,
    BFloat,
    Float,
    Double,
    Pointer(Space),
}

impl Scalar {
    pub const WORD: Scalar = Scalar::Integer(32);

    pub fn bits(self) -> u32 {
        match self {
            Scalar::Integer(bits) => bits,
            Scalar::Half | Scalar::BFloat => 16,
            Scalar::Float => 32,
            Scalar::Double => 64,
            Scalar::Pointer(space) => space.pointer_bits(),
        }
    }

    /// The registers that it takes. Three become four, so that a host integer fits each width.
    pub fn words(self) -> u32 {
        match self.bits().div_ceil(32) {
            3 => 4,
            words => words,
        }
    }

    /// Has a one for each of its bits, up to 128.
    pub fn mask(self) -> u128 {
        u128::MAX >> 128u32.saturating_sub(self.bits())
    }

    /// Gives the signed value of an integer of up to 32 bits from its word.
    pub fn sign_extension(self) -> impl Fn(u32) -> i32 + Copy {
        let unused = 32u32.saturating_sub(self.bits());
        move |word| (word << unused).cast_signed() >> unused
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::Half | Scalar::BFloat | Scalar::Float | Scalar::Double)
    }
}

/// Where a scalar or a vector is, and its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub first: Register,
    pub scalar: Scalar,
    /// The number of elements: 1 for a scalar.
    pub len: u32,
}

impl Operand {
    /// A scalar stands for each element of a vector, so it takes any index.
    pub fn element(self, index: u32) -> Operand {
        let skipped = if self.len == 1 { 0 } else { index * self.scalar.words() };
        Operand { first: self.first + skipped, len: 1, ..self }
    }

    pub fn elements(self) -> impl Iterator<Item = Operand> {
        (0..self.len).map(move |index| self.element(index))
    }

    pub fn registers(self) -> std::ops::Range<Register> {
        self.first..self.first + self.len * self.scalar.words()
    }

    /// One of its registers, as an `i32`.
    pub fn word(self, index: u32) -> Operand {
        Operand { first: self.first + index, scalar: Scalar::WORD, len: 1 }
    }

    /// All its registers, as a vector of `i32`.
    pub fn words(self) -> Operand {
        Operand { scalar: Scalar::WORD, len: self.len * self.scalar.words(), ..self }
    }

    /// Its size in memory, without padding.
    pub fn bytes(self) -> u32 {
        (self.len * self.scalar.bits()).div_ceil(8)
    }

    pub fn space(self) -> Option<Space> {
        match self.scalar {
            Scalar::Pointer(space) => Some(space),
            _ => None,
        }
    }
}
