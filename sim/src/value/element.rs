//! The host types that a lane's words can be read as, and functions over them.

use half::{bf16, f16};

use super::{ROW_LANES, Register, Row, blend};

/// An unsigned type also reads any narrower value that takes as many registers.
pub(crate) trait Element: Copy + 'static {
    const WORDS: usize;

    fn from_words(word: impl Fn(usize) -> u32) -> Self;

    fn word(self, index: usize) -> u32;
}

macro_rules! elements {
    ($($ty:ty as $bits:ty: $from_bits:expr, $to_bits:expr;)+) => {$(
        impl Element for $ty {
            const WORDS: usize = size_of::<$bits>() / 4;

            #[inline(always)]
            fn from_words(word: impl Fn(usize) -> u32) -> $ty {
                let mut bits = 0;
                for index in 0..Self::WORDS {
                    bits |= <$bits>::from(word(index)) << (32 * index);
                }
                $from_bits(bits)
            }

            #[inline(always)]
            fn word(self, index: usize) -> u32 {
                let bits: $bits = $to_bits(self);
                (bits >> (32 * index)) as u32
            }
        }
    )+};
}

elements! {
    bool as u32: |bits| bits != 0, u32::from;
    u8 as u32: |bits| bits as u8, u32::from;
    i8 as u32: |bits| bits as i8, |value| u32::from(value as u8);
    u16 as u32: |bits| bits as u16, u32::from;
    i16 as u32: |bits| bits as i16, |value| u32::from(value as u16);
    u32 as u32: u32::from, u32::from;
    i32 as u32: u32::cast_signed, i32::cast_unsigned;
    u64 as u64: u64::from, u64::from;
    i64 as u64: u64::cast_signed, i64::cast_unsigned;
    u128 as u128: u128::from, u128::from;
    i128 as u128: u128::cast_signed, i128::cast_unsigned;
    f16 as u32: |bits| f16::from_bits(bits as u16), |value: f16| u32::from(value.to_bits());
    bf16 as u32: |bits| bf16::from_bits(bits as u16), |value: bf16| u32::from(value.to_bits());
    f32 as u32: f32::from_bits, f32::to_bits;
    f64 as u64: f64::from_bits, f64::to_bits;
}

/// A closure of one to four [`Element`]s that gives one. `A` is the tuple of its parameters.
pub(crate) trait LaneFunction<A>: Clone + Send + Sync + 'static {
    type Output: Element;

    /// The registers that each parameter takes.
    const WORDS: &[usize];

    /// Each parameter's rows, cut to length so that the loop over lanes has no bounds checks.
    #[inline(always)]
    fn inputs<'r>(rows: &'r [Row], sources: &[Register; 4]) -> [&'r [Row]; 4] {
        let input = |index: usize| match Self::WORDS.get(index) {
            Some(&words) => &rows[sources[index] as usize..sources[index] as usize + words],
            None => &[],
        };
        [input(0), input(1), input(2), input(3)]
    }

    fn apply(&self, inputs: &[&[Row]; 4], lane: usize) -> Self::Output;

    /// Computes every lane, so that the host's vector instructions can do it, and keeps the results
    /// of `mask`.
    #[inline(always)]
    fn sweep(&self, rows: &mut [Row], sources: &[Register; 4], result: Register, mask: u32) {
        let (inputs, words) = (Self::inputs(rows, sources), Self::Output::WORDS);
        let mut outputs = [[0; ROW_LANES]; 4];
        for lane in 0..ROW_LANES {
            let value = self.apply(&inputs, lane);
            for (word, output) in outputs[..words].iter_mut().enumerate() {
                output[lane] = value.word(word);
            }
        }
        let targets = &mut rows[result as usize..result as usize + words];
        for (target, output) in targets.iter_mut().zip(&outputs) {
            blend(target, output, mask);
        }
    }
}

macro_rules! lane_function {
    ($($parameter:ident $index:literal),+) => {
        impl<F, R: Element, $($parameter: Element),+> LaneFunction<($($parameter,)+)> for F
        where
            F: Fn($($parameter),+) -> R + Clone + Send + Sync + 'static,
        {
            type Output = R;

            const WORDS: &[usize] = &[$($parameter::WORDS),+];

            #[inline(always)]
            fn apply(&self, inputs: &[&[Row]; 4], lane: usize) -> R {
                self($($parameter::from_words(|word| inputs[$index][word][lane])),+)
            }
        }
    };
}

lane_function!(A 0);
lane_function!(A 0, B 1);
lane_function!(A 0, B 1, C 2);
lane_function!(A 0, B 1, C 2, D 3);
