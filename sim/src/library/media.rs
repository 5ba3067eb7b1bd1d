//! AMD's media operations: `cl_amd_media_ops` and `cl_amd_media_ops2`.

use super::Symbol;
use super::integer::{Integer, integers};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::bytes::{distance, masked_distance, means};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    let name = symbol.name.strip_prefix("amd_").ok_or(Unsupported::Operation)?;
    let is_float = op.result()?.scalar.is_float();
    match name {
        "bitalign" => op.unsigned(|[high, low, shift], _| (high << 32 | low) >> (shift % 32)),
        "bytealign" => op.unsigned(|[high, low, shift], _| (high << 32 | low) >> (shift % 4 * 8)),
        "lerp" => op.unsigned(|[a, b, round], _| means(a as u32, b as u32, round as u32).into()),
        "sad" => op.unsigned(|[a, b, sum], _| sum + sad(a, b)),
        "sadhi" => op.unsigned(|[a, b, sum], _| sum + (sad(a, b) << 16)),
        "msad" => op.unsigned(|[a, b, sum], _| sum + masked_sad(a, b)),
        "sadd" => op.unsigned(|[a, b, sum], _| sum + a.abs_diff(b)),
        "sadw" => op.unsigned(|[a, b, sum], _| {
            sum + (a & 0xFFFF).abs_diff(b & 0xFFFF) + (a >> 16).abs_diff(b >> 16)
        }),
        "qsad" => op.unsigned(|[a, b, sums], _| quad(sad, a, b, sums)),
        "mqsad" => op.unsigned(|[a, b, sums], _| quad(masked_sad, a, b, sums)),
        "sad4" => {
            let [a, b, sum] = op.arguments()?;
            op.produce(move |wave, lane| {
                let pairs = a.elements().zip(b.elements());
                let sads = pairs.map(|(a, b)| sad(wave.unsigned(a, lane), wave.unsigned(b, lane)));
                wave.unsigned(sum, lane) + sads.sum::<u128>()
            })
        }
        "pack" => {
            let [floats] = op.arguments()?;
            op.produce(move |wave, lane| {
                let byte = |at| wave.float(floats.element(at), lane).round_ties_even() as u8;
                u32::from_le_bytes([0, 1, 2, 3].map(byte))
            })
        }
        "unpack0" => unpack(op, 0),
        "unpack1" => unpack(op, 1),
        "unpack2" => unpack(op, 2),
        "unpack3" => unpack(op, 3),
        "bfm" => op.unsigned(|[width, offset], _| ((1 << (width % 32)) - 1) << (offset % 32)),
        "bfe" => integers(symbol, op, |[x, offset, width], ty| match (width & 31) as u32 {
            0 => 0,
            bits => Integer { bits, ..ty }.value((x >> (offset & 31)).cast_unsigned()),
        }),
        "min3" if is_float => op.floats(|[a, b, c]| libm::fmin(libm::fmin(a, b), c)),
        "max3" if is_float => op.floats(|[a, b, c]| libm::fmax(libm::fmax(a, b), c)),
        "median3" if is_float => {
            op.floats(|[a, b, c]| libm::fmax(libm::fmin(a, b), libm::fmin(libm::fmax(a, b), c)))
        }
        "min3" => integers(symbol, op, |[a, b, c], _| a.min(b).min(c)),
        "max3" => integers(symbol, op, |[a, b, c], _| a.max(b).max(c)),
        "median3" => integers(symbol, op, |[a, b, c], _| c.clamp(a.min(b), a.max(b))),
        _ => Err(Unsupported::Operation),
    }
}

fn unpack(op: &mut Operation, index: usize) -> Decoded {
    op.vectorized(move |word: u32| f32::from(word.to_le_bytes()[index]))
}

fn sad(a: u128, b: u128) -> u128 {
    distance(a as u32, b as u32).into()
}

fn masked_sad(a: u128, b: u128) -> u128 {
    masked_distance(a as u32, b as u32).into()
}

/// Four sums of 16 bits, each for `a` moved on by one more byte.
fn quad(difference: fn(u128, u128) -> u128, a: u128, b: u128, sums: u128) -> u128 {
    let sum =
        |at: u32| ((difference(a >> (8 * at), b) + (sums >> (16 * at))) & 0xFFFF) << (16 * at);
    (0..4).map(sum).sum()
}
