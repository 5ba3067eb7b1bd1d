//! Integer intrinsics. The common ones have a form for the host's vector instructions.

use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::Scalar;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    if matches!(name, "abs" | "ctlz" | "cttz") {
        // The second argument only says which inputs give poison.
        op.arguments.truncate(1);
    }
    if let Some(name) = name.strip_suffix(".with.overflow") {
        return with_overflow(name, op);
    }
    let is_word = op.arguments.first().is_some_and(|it| it.scalar == Scalar::WORD);
    match name {
        "smax" if is_word => op.vectorized(i32::max),
        "smin" if is_word => op.vectorized(i32::min),
        "umax" if is_word => op.vectorized(u32::max),
        "umin" if is_word => op.vectorized(u32::min),
        "abs" if is_word => op.vectorized(i32::wrapping_abs),
        "ctpop" if is_word => op.vectorized(u32::count_ones),
        "fshl" if is_word => {
            op.vectorized(|a: u32, b: u32, n: u32| a << (n % 32) | b >> 1 >> (!n % 32))
        }
        "fshr" if is_word => {
            op.vectorized(|a: u32, b: u32, n: u32| a << 1 << (!n % 32) | b >> (n % 32))
        }
        "experimental.cttz.elts" => first_set_element(op),
        _ => any_width(name, op),
    }
}

/// The vectorizer finds with it the round in which a loop is left early.
fn first_set_element(op: &mut Operation) -> Decoded {
    let vector = op.arguments[0];
    op.produce(move |wave, lane| {
        vector.elements().take_while(|&it| wave.unsigned(it, lane) == 0).count() as u64
    })
}

fn any_width(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "smax" => op.signed(|[a, b], _| a.max(b)),
        "smin" => op.signed(|[a, b], _| a.min(b)),
        "umax" => op.unsigned(|[a, b], _| a.max(b)),
        "umin" => op.unsigned(|[a, b], _| a.min(b)),
        "abs" => op.signed(|[a], _| a.wrapping_abs()),
        "scmp" => op.signed(|[a, b], _| a.cmp(&b) as i128),
        "ucmp" => op.unsigned(|[a, b], _| a.cmp(&b) as i128 as u128),
        "ctpop" => op.unsigned(|[a], _| a.count_ones().into()),
        "ctlz" => op.unsigned(|[a], bits| (a.leading_zeros() - (128 - bits)).into()),
        "cttz" => op.unsigned(|[a], bits| a.trailing_zeros().min(bits).into()),
        "bitreverse" => op.unsigned(|[a], bits| a.reverse_bits() >> (128 - bits)),
        "bswap" => op.unsigned(|[a], bits| a.swap_bytes() >> (128 - bits)),
        "fshl" => op.unsigned(|[a, b, n], bits| {
            let n = (n % u128::from(bits)) as u32;
            a << n | b.unbounded_shr(bits - n)
        }),
        "fshr" => op.unsigned(|[a, b, n], bits| {
            let n = (n % u128::from(bits)) as u32;
            a.unbounded_shl(bits - n) | b >> n
        }),
        "sadd.sat" => op.signed(|[a, b], bits| saturate(a.saturating_add(b), bits)),
        "ssub.sat" => op.signed(|[a, b], bits| saturate(a.saturating_sub(b), bits)),
        "uadd.sat" => op.unsigned(|[a, b], bits| a.saturating_add(b).min(largest(bits))),
        "usub.sat" => op.unsigned(|[a, b], _| a.saturating_sub(b)),
        "sshl.sat" => op.signed(|[a, n], bits| {
            let (n, limit) = (n as u32 % 128, if a < 0 { i128::MIN } else { i128::MAX });
            saturate(if a << n >> n == a { a << n } else { limit }, bits)
        }),
        "ushl.sat" => {
            op.unsigned(|[a, n], bits| a.saturating_mul(1 << (n % 128)).min(largest(bits)))
        }
        "ptrmask" => op.unsigned(|[pointer, mask], _| pointer & mask),
        _ => Err(Unsupported::Operation),
    }
}

fn largest(bits: u32) -> u128 {
    u128::MAX >> (128 - bits)
}

fn saturate(value: i128, bits: u32) -> i128 {
    value.clamp(i128::MIN >> (128 - bits), i128::MAX >> (128 - bits))
}

fn with_overflow(name: &str, op: &mut Operation) -> Decoded {
    type Overflowing<T> = fn(T, T) -> (T, bool);
    let ([a, b], [value, overflow]) = (op.arguments()?, op.results()?);
    let (is_signed, bits) = (name.starts_with('s'), a.scalar.bits());
    let (signed, unsigned): (Overflowing<i128>, Overflowing<u128>) = match name {
        _ if bits > 128 => return Err(Unsupported::Operation),
        "sadd" | "uadd" => (i128::overflowing_add, u128::overflowing_add),
        "ssub" | "usub" => (i128::overflowing_sub, u128::overflowing_sub),
        "smul" | "umul" => (i128::overflowing_mul, u128::overflowing_mul),
        _ => return Err(Unsupported::Operation),
    };
    op.each_element(value, move |wave, lane, index| {
        let (a, b) = (a.element(index), b.element(index));
        let (result, overflows) = if is_signed {
            let (result, wrapped) = signed(wave.signed(a, lane), wave.signed(b, lane));
            (result.cast_unsigned(), wrapped || saturate(result, bits) != result)
        } else {
            let (result, wrapped) = unsigned(wave.unsigned(a, lane), wave.unsigned(b, lane));
            (result, wrapped || result > largest(bits))
        };
        wave.set_bits(value.element(index), lane, result);
        wave.set(overflow.element(index), lane, overflows);
    })
}
