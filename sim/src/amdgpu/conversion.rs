//! Conversions that pack their results, and those of 8-bit floats.

use amdcc_builtins::Feature;
use half::f16;

use super::number::{Float8, Number, Subnormals};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Element, Scalar};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "cvt.pkrtz" => pair(op, half_toward_zero),
        "cvt.pknorm.i16" => pair(op, |x: f32| normalize(x, -1.0, i16::MAX.into()) as i16),
        "cvt.pknorm.u16" => pair(op, |x: f32| normalize(x, 0.0, u16::MAX.into()) as u16),
        "cvt.pk.i16" => pair(op, |x: i32| x.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
        "cvt.pk.u16" => pair(op, |x: u32| x.min(u16::MAX.into())),
        "cvt.pk.u8.f32" => op.map(|x: f32, byte: u32, old: u32| {
            let mut bytes = old.to_le_bytes();
            bytes[byte as usize % 4] = x.round_ties_even() as u8;
            u32::from_le_bytes(bytes)
        }),
        "cvt.off.f32.i4" => op.vectorized(|x: i32| (x << 28 >> 28) as f32 / 16.0),
        "ashr.pk.i8.i32" => shift_and_pack(op, i8::MIN.into(), i8::MAX.into()),
        "ashr.pk.u8.i32" => shift_and_pack(op, 0, u8::MAX.into()),
        "sat.pk4.i4.i8" => nibbles(op, |byte| byte.cast_signed().clamp(-8, 7).cast_unsigned()),
        "sat.pk4.u4.u8" => nibbles(op, |byte| byte.min(15)),
        _ => match name.split('.').collect::<Vec<_>>()[..] {
            ["cvt", "f32" | "f16", from] | ["cvt", "pk", "f32" | "f16", from] => widen(op, from),
            ["cvt", "pk", to, "f32"] => {
                let to = Float8::named(to, op.target)?;
                op.map(move |a: f32, b: f32, old: u32, is_high: bool| {
                    let pair = u32::from(u16::from_le_bytes([a, b].map(|x| to.encode(x.into()))));
                    if is_high { old & 0xffff | pair << 16 } else { old & !0xffff | pair }
                })
            }
            ["cvt", "pk", to, "f16"] => {
                let (to, [halves]) = (Float8::named(to, op.target)?, op.arguments()?);
                op.produce(move |wave, lane| {
                    let encode = |index| to.encode(wave.float(halves.element(index), lane));
                    u16::from_le_bytes([0, 1].map(encode))
                })
            }
            ["cvt", "sr", to, "f32" | "f16"] => narrow_stochastically(op, to),
            _ => Err(Unsupported::Operation),
        },
    }
}

fn narrow_stochastically(op: &mut Operation, to: &str) -> Decoded {
    let (to, [value, seed, old, byte]) = (Float8::named(to, op.target)?, op.arguments()?);
    let subnormals = match value.scalar {
        Scalar::Float if op.target.has(Feature::Gfx12Insts) => Subnormals::AlignedFirst,
        _ => Subnormals::Whole,
    };
    op.produce(move |wave, lane| {
        let mut bytes = wave.get::<u32>(old, lane).to_le_bytes();
        bytes[wave.get::<u32>(byte, lane) as usize % 4] =
            to.encode_stochastically(wave.float(value, lane), wave.get(seed, lane), subnormals);
        u32::from_le_bytes(bytes)
    })
}

/// Converts each of two arguments to an element of the result.
fn pair<A: Element, R: Element>(op: &mut Operation, convert: fn(A) -> R) -> Decoded {
    let (arguments, result) = (op.arguments::<2>()?, op.result()?);
    let mut elements = result.elements().zip(arguments);
    elements.try_for_each(|(to, from)| op.with(to, &[from]).map(convert))
}

fn half_toward_zero(value: f32) -> f16 {
    let nearest = f16::from_f32(value);
    f16::from_bits(nearest.to_bits() - u16::from(nearest.to_f32().abs() > value.abs()))
}

fn normalize(value: f32, least: f32, scale: f64) -> f64 {
    (f64::from(value.clamp(least, 1.0)) * scale).round_ties_even()
}

fn shift_and_pack(op: &mut Operation, least: i32, most: i32) -> Decoded {
    op.map(move |a: i32, b: i32, shift: u32| {
        u16::from_le_bytes([a, b].map(|x| x.wrapping_shr(shift).clamp(least, most) as u8))
    })
}

fn nibbles(op: &mut Operation, saturate: fn(u8) -> u8) -> Decoded {
    op.map(move |bytes: u32| {
        bytes.to_be_bytes().into_iter().fold(0, |all, it| all << 4 | u16::from(saturate(it) & 15))
    })
}

/// A second argument picks which of the packed bytes, or which pair of them.
fn widen(op: &mut Operation, from: &str) -> Decoded {
    let (from, result) = (Number::Float8(Float8::named(from, op.target)?), op.result()?);
    let chosen = if op.arguments.len() == 2 { op.immediate(1)? as u32 } else { 0 };
    let (packed, first) = (op.arguments[0], chosen.wrapping_mul(result.len) % 4);
    op.each_element(result, move |wave, lane, index| {
        let value = from.read(wave, packed, lane, first + index);
        wave.set_float(result.element(index), lane, value);
    })
}
