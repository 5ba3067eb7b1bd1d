//! The explicit conversions of OpenCL C.
//!
//! A float that is out of an integer's range saturates even without `_sat`, as on the hardware.

use super::Symbol;
use super::integer::Integer;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Operand, Rounding, float_from_bits};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    if let Some(mode) = symbol.name.strip_prefix("cvt").and_then(|it| it.split('_').next()) {
        let ([from], to) = op.elementwise(|it| it.scalar.is_float())?;
        return op.round(to, from, rounding_named(mode).ok_or(Unsupported::Operation)?);
    }
    let name = symbol.name.strip_prefix("convert_").ok_or(Unsupported::Operation)?;
    let ([from], to) = op.elementwise(|it| it.scalar.bits() <= 64)?;
    let rounding = rounding_of(name);
    let source = Integer { bits: from.scalar.bits(), is_signed: symbol.is_signed() };
    let target = Integer { bits: to.scalar.bits(), is_signed: !name.starts_with('u') };
    let saturates = name.contains("_sat");
    match (from.scalar.is_float(), to.scalar.is_float()) {
        (true, true) => op.round(to, from, rounding.unwrap_or(Rounding::Nearest)),
        (true, false) => convert(op, to, from, move |bits| {
            let value = float_from_bits(from.scalar, bits as u64);
            let whole = rounding.unwrap_or(Rounding::TowardZero).to_integer(value);
            target.saturate(whole).cast_unsigned()
        }),
        (false, true) => convert(op, to, from, move |bits| {
            let rounding = rounding.unwrap_or(Rounding::Nearest);
            rounding.integer_to_float(to.scalar, source.value(bits)).into()
        }),
        (false, false) => convert(op, to, from, move |bits| {
            let value = source.value(bits);
            if saturates { target.saturate(value) } else { value }.cast_unsigned()
        }),
    }
}

fn convert(
    op: &mut Operation,
    to: Operand,
    from: Operand,
    function: impl Fn(u128) -> u128 + Send + Sync + 'static,
) -> Decoded {
    op.each_element(to, move |wave, lane, index| {
        let bits = function(wave.unsigned(from.element(index), lane));
        wave.set_bits(to.element(index), lane, bits);
    })
}

/// The mode that a function's name ends in.
pub(super) fn rounding_of(name: &str) -> Option<Rounding> {
    rounding_named(name.rsplit('_').next()?)
}

fn rounding_named(mode: &str) -> Option<Rounding> {
    match mode {
        "rte" => Some(Rounding::Nearest),
        "rtz" => Some(Rounding::TowardZero),
        "rtp" => Some(Rounding::Up),
        "rtn" => Some(Rounding::Down),
        _ => None,
    }
}
