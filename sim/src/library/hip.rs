//! The functions of ROCm's `ockl` that HIP calls and OpenCL C has no name for.

use super::Symbol;
use super::integer::Integer;
use crate::operation::{Decoded, Operation, Unsupported};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "activelane" => op.produce(|wave, lane| wave.active().those(|other| other < lane).len()),
        "fdot2" => float_dot(op),
        "sdot2" => dot(op, Integer { bits: 16, is_signed: true }),
        "sdot4" => dot(op, Integer { bits: 8, is_signed: true }),
        "sdot8" => dot(op, Integer { bits: 4, is_signed: true }),
        "udot2" => dot(op, Integer { bits: 16, is_signed: false }),
        "udot4" => dot(op, Integer { bits: 8, is_signed: false }),
        "udot8" => dot(op, Integer { bits: 4, is_signed: false }),
        _ => Err(Unsupported::Operation),
    }
}

fn float_dot(op: &mut Operation) -> Decoded {
    let [a, b, sum, clamps] = op.arguments()?;
    op.produce(move |wave, lane| {
        let pairs = a.elements().zip(b.elements());
        let products = pairs.map(|(a, b)| wave.float(a, lane) * wave.float(b, lane));
        let total = (products.sum::<f64>() + wave.float(sum, lane)) as f32;
        if wave.get(clamps, lane) { total.clamp(0.0, 1.0) } else { total }.to_bits()
    })
}

/// Of two words that are packed with `part`s.
fn dot(op: &mut Operation, part: Integer) -> Decoded {
    let [a, b, sum, clamps] = op.arguments()?;
    if [a, b].iter().any(|it| it.bytes() != 4) {
        return Err(Unsupported::Operation);
    }
    let word = Integer { bits: 32, ..part };
    op.produce(move |wave, lane| {
        let [a, b] = [a, b].map(|it| wave.packed(it, lane));
        let shifts = (0..32).step_by(part.bits as usize);
        let products = shifts.map(|shift| part.value(a >> shift) * part.value(b >> shift));
        let total = products.sum::<i128>() + word.value(wave.unsigned(sum, lane));
        if wave.get(clamps, lane) { word.saturate(total) } else { total }.cast_unsigned()
    })
}
