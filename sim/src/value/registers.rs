//! One wave's registers. A wave of 64 lanes has two sets of rows and runs each step on one half
//! after the other, so every loop over lanes has a length that the compiler knows.

use super::bytes::little_endian;
use super::{
    Element, Lanes, Operand, ROW_LANES, Row, blend, float_from_bits, float_to_bits, lanes_where,
};

pub(crate) type Register = u32;

/// A [`Row`] that starts at a cache line, so that no access to it straddles two.
type AlignedRow = [wide::u32x16; 2];

pub(crate) struct Registers {
    /// The second is empty in a wave of 32.
    halves: [Vec<AlignedRow>; 2],
}

impl Registers {
    pub fn new(count: u32, wave_size: usize) -> Registers {
        let len = |half| if half < wave_size / ROW_LANES { count as usize } else { 0 };
        Registers { halves: [0, 1].map(|half| vec![AlignedRow::default(); len(half)]) }
    }

    #[inline(always)]
    pub fn half(&mut self, half: usize) -> &mut [Row] {
        bytemuck::cast_slice_mut(&mut self.halves[half])
    }

    /// Gives `lanes` the same word.
    #[inline]
    pub fn broadcast(&mut self, register: Register, word: u32, lanes: Lanes) {
        for (half, mask) in lanes.halves() {
            blend(&mut self.half(half)[register as usize], &[word; ROW_LANES], mask);
        }
    }

    /// A scalar's value in one lane, which need not be active.
    #[inline]
    pub fn get<T: Element>(&self, scalar: Operand, lane: usize) -> T {
        let rows: &[Row] = bytemuck::cast_slice(&self.halves[lane / ROW_LANES]);
        T::from_words(|word| rows[scalar.first as usize + word][lane % ROW_LANES])
    }

    #[inline]
    pub fn set<T: Element>(&mut self, scalar: Operand, lane: usize, value: T) {
        let rows = self.half(lane / ROW_LANES);
        for word in 0..T::WORDS {
            rows[scalar.first as usize + word][lane % ROW_LANES] = value.word(word);
        }
    }

    /// The bits of a scalar of any type, or the lowest 128 of them.
    #[inline]
    pub fn unsigned(&self, scalar: Operand, lane: usize) -> u128 {
        match scalar.scalar.words() {
            1 => self.get::<u32>(scalar, lane).into(),
            2 => self.get::<u64>(scalar, lane).into(),
            _ => self.get(scalar, lane),
        }
    }

    #[inline]
    pub fn signed(&self, scalar: Operand, lane: usize) -> i128 {
        let unused = 128u32.saturating_sub(scalar.scalar.bits());
        (self.unsigned(scalar, lane) << unused).cast_signed() >> unused
    }

    /// Sets a scalar of any type to as many of the bits as it has.
    #[inline]
    pub fn set_bits(&mut self, scalar: Operand, lane: usize, bits: u128) {
        let bits = bits & scalar.scalar.mask();
        match scalar.scalar.words() {
            1 => self.set(scalar, lane, bits as u32),
            2 => self.set(scalar, lane, bits as u64),
            _ => self.set(scalar, lane, bits),
        }
    }

    /// A floating-point scalar of any width, exactly.
    #[inline]
    pub fn float(&self, scalar: Operand, lane: usize) -> f64 {
        float_from_bits(scalar.scalar, self.unsigned(scalar, lane) as u64)
    }

    /// Rounds once, to the nearest value of the scalar's type.
    #[inline]
    pub fn set_float(&mut self, scalar: Operand, lane: usize, value: f64) {
        self.set_bits(scalar, lane, float_to_bits(scalar.scalar, value).into());
    }

    /// The bits of a scalar or a vector of up to 128 in all, as `bitcast` would give them.
    #[inline]
    pub fn packed(&self, value: Operand, lane: usize) -> u128 {
        let bits =
            |index| self.unsigned(value.element(index), lane) << (index * value.scalar.bits());
        (0..value.len).fold(0, |all, index| all | bits(index))
    }

    #[inline]
    pub fn set_packed(&mut self, value: Operand, lane: usize, bits: u128) {
        for index in 0..value.len {
            self.set_bits(value.element(index), lane, bits >> (index * value.scalar.bits()));
        }
    }

    /// Writes a scalar or a vector as memory would hold it. Its elements are whole bytes.
    pub fn to_bytes(&self, value: Operand, lane: usize, bytes: &mut [u8]) {
        let size = value.element(0).bytes() as usize;
        for (element, bytes) in value.elements().zip(bytes.chunks_mut(size)) {
            for (word, bytes) in (0..).zip(bytes.chunks_mut(4)) {
                let word = self.get::<u32>(element.word(word), lane);
                bytes.copy_from_slice(&word.to_le_bytes()[..bytes.len()]);
            }
        }
    }

    /// The reverse of [`Self::to_bytes`].
    pub fn set_bytes(&mut self, value: Operand, lane: usize, bytes: &[u8]) {
        let size = value.element(0).bytes() as usize;
        for (element, bytes) in value.elements().zip(bytes.chunks(size)) {
            let mut chunks = bytes.chunks(4);
            for word in 0..element.scalar.words() {
                let bits = little_endian(chunks.next().unwrap_or_default()) as u32;
                self.set(element.word(word), lane, bits);
            }
        }
    }

    /// The lanes among `lanes` in which a register is not 0.
    #[inline(always)]
    pub fn ballot(&mut self, register: Register, lanes: Lanes) -> Lanes {
        let mut set = 0;
        for (half, mask) in lanes.halves() {
            let row = &self.half(half)[register as usize];
            set |= Lanes::in_half(half, mask & lanes_where(|lane| row[lane] != 0)).0;
        }
        Lanes(set)
    }

    /// Copies registers in order. Each pair is to, from.
    #[inline(always)]
    pub fn copy(&mut self, moves: &[(Register, Register)], lanes: Lanes) {
        for (half, mask) in lanes.halves() {
            copy_rows(self.half(half), moves, mask);
        }
    }
}

/// [`Registers::copy`] in one half.
#[inline(always)]
pub(crate) fn copy_rows(rows: &mut [Row], moves: &[(Register, Register)], mask: u32) {
    for &(to, from) in moves {
        let row = rows[from as usize];
        blend(&mut rows[to as usize], &row, mask);
    }
}
