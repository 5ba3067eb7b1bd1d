//! The comparisons, selections and shuffles of OpenCL C.

use std::cmp::Ordering;

use super::Symbol;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Scalar, float_from_bits, float_to_bits};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "isequal" => test(op, |[x, y], _| x == y),
        "isnotequal" => test(op, |[x, y], _| x != y),
        "isgreater" => test(op, |[x, y], _| x > y),
        "isgreaterequal" => test(op, |[x, y], _| x >= y),
        "isless" => test(op, |[x, y], _| x < y),
        "islessequal" => test(op, |[x, y], _| x <= y),
        "islessgreater" => test(op, |[x, y], _| x.partial_cmp(&y).is_some_and(Ordering::is_ne)),
        "isordered" => test(op, |[x, y], _| x.partial_cmp(&y).is_some()),
        "isunordered" => test(op, |[x, y], _| x.partial_cmp(&y).is_none()),
        "isfinite" => test(op, |[x], _| x.is_finite()),
        "isinf" => test(op, |[x], _| x.is_infinite()),
        "isnan" => test(op, |[x], _| x.is_nan()),
        "isnormal" => test(op, |[x], scalar| x.is_finite() && x.abs() >= least_normal(scalar)),
        "signbit" => test(op, |[x], _| x.is_sign_negative()),
        "any" | "all" => {
            let ([x], is_all) = (op.arguments()?, symbol.name == "all");
            op.produce(move |wave, lane| {
                let mut signs = x.elements().map(|it| wave.signed(it, lane) < 0);
                if is_all { signs.all(|it| it) } else { signs.any(|it| it) }
            })
        }
        "bitselect" => op.unsigned(|[a, b, mask], _| a & !mask | b & mask),
        "select" if op.result()?.len == 1 => op.signed(|[a, b, c], _| if c != 0 { b } else { a }),
        "select" => op.signed(|[a, b, c], _| if c < 0 { b } else { a }),
        "shuffle" | "shuffle2" => shuffle(op),
        _ => Err(Unsupported::Operation),
    }
}

/// True is 1 in a scalar and -1 in a vector.
fn test<const N: usize>(op: &mut Operation, holds: fn([f64; N], Scalar) -> bool) -> Decoded {
    let (arguments, result) = op.elementwise::<N>(|_| true)?;
    let truth = if result.len == 1 { 1 } else { u128::MAX };
    op.each_element(result, move |wave, lane, index| {
        let values = arguments.map(|it| wave.float(it.element(index), lane));
        let bits = if holds(values, arguments[0].scalar) { truth } else { 0 };
        wave.set_bits(result.element(index), lane, bits);
    })
}

/// It has the lowest bit of the exponent alone.
fn least_normal(scalar: Scalar) -> f64 {
    float_from_bits(scalar, 1 << float_to_bits(scalar, f64::INFINITY).trailing_zeros())
}

fn shuffle(op: &mut Operation) -> Decoded {
    let result = op.result()?;
    let (&mask, sources) = op.arguments.split_last().ok_or(Unsupported::Operation)?;
    let sources: Vec<_> = sources.iter().flat_map(|source| source.elements()).collect();
    if sources.is_empty() {
        return Err(Unsupported::Operation);
    }
    op.each_element(result, move |wave, lane, index| {
        let chosen = wave.get::<u32>(mask.element(index), lane) as usize % sources.len();
        let bits = wave.unsigned(sources[chosen], lane);
        wave.set_bits(result.element(index), lane, bits);
    })
}
