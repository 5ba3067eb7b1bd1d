//! Bit fields, bytes, and other integer operations of one lane.

use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::bytes::{distance, masked_distance, means};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "ubfe" => op.vectorized(|value: u32, offset: u32, width: u32| {
            value.wrapping_shr(offset) & !u32::MAX.wrapping_shl(width)
        }),
        "sbfe" => op.vectorized(|value: i32, offset: u32, width: u32| {
            let unused = 32 - width % 32;
            value.wrapping_shr(offset).unbounded_shl(unused).unbounded_shr(unused)
        }),
        "alignbyte" => {
            op.vectorized(|high, low, shift: u32| (join(high, low) >> (shift % 4 * 8)) as u32)
        }
        "perm" => op.map(|high, low, selectors: u32| {
            u32::from_le_bytes(selectors.to_le_bytes().map(|it| select_byte(join(high, low), it)))
        }),
        "bitop3" => op.unsigned(|[a, b, c, table], _| {
            let literal = |value: u128, wanted: u32| if wanted == 0 { !value } else { value };
            let term = |row: u32| literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1);
            (0..8).filter(|row| table >> row & 1 != 0).fold(0, |all, row| all | term(row))
        }),
        "lerp" => op.map(means),
        "sad.u8" => op.map(|a, b, addend: u32| addend.wrapping_add(distance(a, b))),
        "sad.hi.u8" => op.map(|a, b, addend: u32| addend.wrapping_add(distance(a, b) << 16)),
        "msad.u8" => op.map(|a, b, addend: u32| addend.wrapping_add(masked_distance(a, b))),
        "sad.u16" => op.map(|a: u32, b: u32, addend: u32| {
            addend.wrapping_add((a & 0xffff).abs_diff(b & 0xffff) + (a >> 16).abs_diff(b >> 16))
        }),
        "qsad.pk.u16.u8" => sliding(op, distance),
        "mqsad.pk.u16.u8" | "mqsad.u32.u8" => sliding(op, masked_distance),
        "sffbh" => op.map(|value: i32| match value {
            0 | -1 => u32::MAX,
            _ => (value ^ value >> 31).leading_zeros(),
        }),
        "mul.i24" => op.signed(|[a, b], _| signed_24(a) * signed_24(b)),
        "mulhi.i24" => op.signed(|[a, b], _| (signed_24(a) * signed_24(b)) >> 32),
        "mul.u24" => op.unsigned(|[a, b], _| (a & 0xff_ffff) * (b & 0xff_ffff)),
        "mulhi.u24" => op.unsigned(|[a, b], _| ((a & 0xff_ffff) * (b & 0xff_ffff)) >> 32),
        // One step of a linear feedback shift register.
        "prng.b32" => op.vectorized(|state: u32| (state << 1) ^ ((state >> 31) * 197)),
        "add.max.i32" | "pk.add.max.i16" => {
            op.signed(|[a, b, c, clamp], bits| rectify(add_signed(a, b, bits).max(c), clamp))
        }
        "add.min.i32" | "pk.add.min.i16" => {
            op.signed(|[a, b, c, clamp], bits| rectify(add_signed(a, b, bits).min(c), clamp))
        }
        "add.max.u32" | "pk.add.max.u16" => {
            op.unsigned(|[a, b, c, _], bits| (a + b).min((1 << bits) - 1).max(c))
        }
        "add.min.u32" | "pk.add.min.u16" => op.unsigned(|[a, b, c, _], _| (a + b).min(c)),
        _ => Err(Unsupported::Operation),
    }
}

fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn select_byte(bytes: u64, selector: u8) -> u8 {
    let bytes = bytes.to_le_bytes();
    match usize::from(selector) {
        index @ 0..8 => bytes[index],
        // The sign of each 16 bits.
        index @ 8..12 => (bytes[(index - 8) * 2 + 1].cast_signed() >> 7).cast_unsigned(),
        12 => 0,
        _ => 0xff,
    }
}

/// Adds to each quarter of the last argument the distance at one more byte into the window.
fn sliding(op: &mut Operation, distance: fn(u32, u32) -> u32) -> Decoded {
    let ([window, reference, addends], result) = (op.arguments()?, op.result()?);
    let bits = result.bytes() * 2;
    op.each_lane(move |wave, lane| {
        let (window, reference) = (wave.get::<u64>(window, lane), wave.get(reference, lane));
        let addends = wave.packed(addends, lane);
        let sums = (0..4).map(|index| {
            let addend = (addends >> (index * bits)) as u32;
            let sum = addend.wrapping_add(distance((window >> (index * 8)) as u32, reference));
            u128::from(sum & u32::MAX >> (32 - bits)) << (index * bits)
        });
        wave.set_packed(result, lane, sums.sum());
        Ok(())
    })
}

fn signed_24(value: i128) -> i128 {
    value << 104 >> 104
}

/// Saturates.
fn add_signed(a: i128, b: i128, bits: u32) -> i128 {
    (a + b).clamp(-1 << (bits - 1), (1 << (bits - 1)) - 1)
}

fn rectify(value: i128, clamp: i128) -> i128 {
    if clamp == 0 { value } else { value.max(0) }
}
