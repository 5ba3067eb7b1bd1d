//! One wave's registers. A wave of 64 lanes has two sets of rows and runs each step on one half
//! after the other, so every loop over lanes has a length that the compiler knows.

use super::{Element, LaneFunction, Lanes, Operand, float_from_bits, float_to_bits};

pub(crate) const ROW_LANES: usize = 32;

pub(crate) type Register = u32;

/// One register in one half of a wave.
pub(crate) type Row = [u32; ROW_LANES];

const CACHE_LINE: usize = 64;

pub(crate) struct Registers {
    words: Vec<u32>,
    /// Where each half's rows start in `words`: at a cache line, so that no access straddles two.
    starts: [usize; 2],
    count: usize,
}

impl Registers {
    pub fn new(count: u32, wave_size: usize) -> Registers {
        let count = count as usize;
        let words = vec![0; count * wave_size + CACHE_LINE / 4];
        let first = words.as_ptr().addr().wrapping_neg() % CACHE_LINE / 4;
        Registers { words, starts: [first, first + count * ROW_LANES], count }
    }

    #[inline(always)]
    pub fn half(&mut self, half: usize) -> &mut [Row] {
        self.words[self.starts[half]..][..self.count * ROW_LANES].as_chunks_mut().0
    }

    #[inline(always)]
    fn place(&self, register: Register, lane: usize) -> usize {
        self.starts[lane / ROW_LANES] + register as usize * ROW_LANES + lane % ROW_LANES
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
        let first = self.place(scalar.first, lane);
        T::from_words(|word| self.words[first + word * ROW_LANES])
    }

    #[inline]
    pub fn set<T: Element>(&mut self, scalar: Operand, lane: usize, value: T) {
        let first = self.place(scalar.first, lane);
        for word in 0..T::WORDS {
            self.words[first + word * ROW_LANES] = value.word(word);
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
static LANE_BITS: Row = {
    let (mut bits, mut lane) = ([0; ROW_LANES], 0);
    while lane < ROW_LANES {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// For each byte, a word of ones for each of its bits. Computing these would let the compiler turn
/// a blend into a masked store, which is very slow on some hosts.
static BYTE_MASKS: [[u32; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        masks[byte][bit] = if byte >> bit & 1 == 0 { 0 } else { u32::MAX };
        index += 1;
    }
    masks
};

/// Copies the lanes of `mask`.
#[inline(always)]
pub(crate) fn blend(to: &mut Row, from: &Row, mask: u32) {
    if mask == u32::MAX {
        *to = *from;
        return;
    }
    let chosen = mask.to_le_bytes().map(|byte| &BYTE_MASKS[usize::from(byte)]);
    let mut blended = *to;
    for part in 0..4 {
        for (bit, chosen) in chosen[part].iter().enumerate() {
            let lane = part * 8 + bit;
            blended[lane] ^= (blended[lane] ^ from[lane]) & chosen;
        }
    }
    *to = blended;
}

#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> u32 {
    // Knowing the bits, the compiler would test the lanes one by one.
    let bits = std::hint::black_box(&LANE_BITS);
    union(|lane| bits[lane] & u32::from(test(lane)).wrapping_neg())
}

/// The union of the bits of a word for each lane. Iterator adapters are avoided in such loops, since
/// one that is not inlined is compiled without the host's wider instructions.
#[inline(always)]
pub(crate) fn union(word: impl Fn(usize) -> u32) -> u32 {
    let mut bits = 0;
    for lane in 0..ROW_LANES {
        bits |= word(lane);
    }
    bits
}
