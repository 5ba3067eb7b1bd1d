//! One wave's registers. A wave of 64 lanes has two sets of rows and runs each step on one half
//! after the other, so every loop over lanes has a length that the compiler knows.

use super::{Element, LaneFunction, Lanes, Operand, float_from_bits, float_to_bits};

pub(crate) const ROW_LANES: usize = 32;

pub(crate) type Register = u32;

/// One register in one half of a wave.
pub(crate) type Row = [u32; ROW_LANES];

pub(crate) struct Registers {
    rows: Vec<Row>,
    count: usize,
}

impl Registers {
    pub fn new(count: u32, wave_size: usize) -> Registers {
        let count = count as usize;
        Registers { rows: vec![[0; ROW_LANES]; count * (wave_size / ROW_LANES)], count }
    }

    #[inline(always)]
    pub fn half(&mut self, half: usize) -> &mut [Row] {
        &mut self.rows[half * self.count..][..self.count]
    }

    /// Gives every lane the same word.
    pub fn fill(&mut self, register: Register, word: u32) {
        for row in self.rows[register as usize..].iter_mut().step_by(self.count) {
            *row = [word; ROW_LANES];
        }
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
        let first = lane / ROW_LANES * self.count + scalar.first as usize;
        T::from_words(|word| self.rows[first + word][lane % ROW_LANES])
    }

    #[inline]
    pub fn set<T: Element>(&mut self, scalar: Operand, lane: usize, value: T) {
        let first = lane / ROW_LANES * self.count + scalar.first as usize;
        for word in 0..T::WORDS {
            self.rows[first + word][lane % ROW_LANES] = value.word(word);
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
        let bits = bits & u128::MAX >> 128u32.saturating_sub(scalar.scalar.bits());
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
                let bytes = chunks.next().unwrap_or_default().iter();
                let bits = bytes.rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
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
            let rows = self.half(half);
            for &(to, from) in moves {
                let row = rows[from as usize];
                blend(&mut rows[to as usize], &row, mask);
            }
        }
    }

    /// Computes `function` in every lane, so that the host's vector instructions can do it, and
    /// keeps the results of `lanes`.
    #[inline(always)]
    pub fn sweep<A, F: LaneFunction<A>>(
        &mut self,
        function: &F,
        sources: &[Register; 4],
        result: Register,
        lanes: Lanes,
    ) {
        for (half, mask) in lanes.halves() {
            let rows = self.half(half);
            let inputs = F::inputs(rows, sources);
            let mut outputs = [[0; ROW_LANES]; 4];
            for lane in 0..ROW_LANES {
                let value = function.apply(&inputs, lane);
                for (word, output) in outputs[..F::Output::WORDS].iter_mut().enumerate() {
                    output[lane] = value.word(word);
                }
            }
            let targets = &mut rows[result as usize..][..F::Output::WORDS];
            for (target, output) in targets.iter_mut().zip(&outputs) {
                blend(target, output, mask);
            }
        }
    }
}

/// Bit `n` in lane `n`: a table, since not every host can shift each lane by its own amount.
const LANE_BITS: Row = {
    let (mut bits, mut lane) = ([0; ROW_LANES], 0);
    while lane < ROW_LANES {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// Copies the lanes of `mask`.
#[inline(always)]
pub(crate) fn blend(to: &mut Row, from: &Row, mask: u32) {
    if mask == u32::MAX {
        *to = *from;
        return;
    }
    for lane in 0..ROW_LANES {
        let chosen = if mask & LANE_BITS[lane] == 0 { 0 } else { u32::MAX };
        to[lane] ^= (to[lane] ^ from[lane]) & chosen;
    }
}

#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> u32 {
    (0..ROW_LANES).fold(0, |mask, lane| mask | if test(lane) { LANE_BITS[lane] } else { 0 })
}
