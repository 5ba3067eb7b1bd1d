//! The geometric functions of OpenCL C, in double precision.

use std::array::from_fn;

use super::{Symbol, real};
use crate::operation::{Decoded, Operation, Unsupported};

/// A shorter one is filled up with zeros.
type Vector = [f64; 4];

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name.trim_start_matches("fast_") {
        "dot" => vectors(op, |[p, q]| [dot(p, q); 4]),
        "cross" => vectors(op, |[p, q]| {
            let part = |i: usize, j: usize| p[i] * q[j] - p[j] * q[i];
            [part(1, 2), part(2, 0), part(0, 1), 0.0]
        }),
        "length" => vectors(op, |[p]| [length(p); 4]),
        "distance" => vectors(op, |[p, q]| [length(from_fn(|i| p[i] - q[i])); 4]),
        "normalize" => vectors(op, |[p]| normalize(p)),
        "len3" => op.floats(|[x, y, z]| real::hypot(real::hypot(x, y), z)),
        "rlen3" => op.floats(|[x, y, z]| real::hypot(real::hypot(x, y), z).recip()),
        "len4" => op.floats(|p: Vector| p.into_iter().fold(0.0, real::hypot)),
        "rlen4" => op.floats(|p: Vector| p.into_iter().fold(0.0, real::hypot).recip()),
        _ => Err(Unsupported::Operation),
    }
}

fn vectors<const N: usize>(op: &mut Operation, function: fn([Vector; N]) -> Vector) -> Decoded {
    let (arguments, result) = (op.arguments::<N>()?, op.result()?);
    if !arguments.iter().all(|it| it.scalar.is_float() && it.len <= 4) {
        return Err(Unsupported::Operation);
    }
    op.each_lane(move |wave, lane| {
        let values = function(arguments.map(|argument| {
            let mut elements = argument.elements();
            from_fn(|_| elements.next().map_or(0.0, |it| wave.float(it, lane)))
        }));
        result.elements().zip(values).for_each(|(to, value)| wave.set_float(to, lane, value));
        Ok(())
    })
}

fn dot(p: Vector, q: Vector) -> f64 {
    p.into_iter().zip(q).map(|(x, y)| x * y).sum()
}

fn length(p: Vector) -> f64 {
    let (scaled, exponent) = scale(p);
    libm::ldexp(dot(scaled, scaled).sqrt(), exponent)
}

fn normalize(mut p: Vector) -> Vector {
    if p == [0.0; 4] {
        return p;
    }
    if p.iter().any(|x| x.is_infinite()) {
        p = p.map(|x| if x.is_infinite() { x.signum() } else { 0.0 * x });
    }
    let (scaled, _) = scale(p);
    scaled.map(|x| x / dot(scaled, scaled).sqrt())
}

/// Takes out a power of two, so that the squares neither overflow nor vanish.
fn scale(p: Vector) -> (Vector, i32) {
    let (_, exponent) = libm::frexp(p.into_iter().map(f64::abs).fold(0.0, f64::max));
    (p.map(|x| libm::ldexp(x, -exponent)), exponent)
}
