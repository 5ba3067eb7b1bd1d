//! Dot products of the items that are packed in two words, added to a third.

use super::number::Number;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::Operand;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    use Number::{Signed, Unsigned};
    let named = |name| Number::named(name, op.target);
    let (a, b, sum) = match name.split('.').collect::<Vec<_>>()[..] {
        ["sdot2"] => (Signed(16), Signed(16), Signed(32)),
        ["udot2"] => (Unsigned(16), Unsigned(16), Unsigned(32)),
        ["sdot4"] => (Signed(8), Signed(8), Signed(32)),
        ["udot4"] => (Unsigned(8), Unsigned(8), Unsigned(32)),
        ["sdot8"] => (Signed(4), Signed(4), Signed(32)),
        ["udot8"] => (Unsigned(4), Unsigned(4), Unsigned(32)),
        ["sudot4"] => return mixed_signs(op, Unsigned(8)),
        ["sudot8"] => return mixed_signs(op, Unsigned(4)),
        ["fdot2"] => (named("f16")?, named("f16")?, named("f32")?),
        ["fdot2" | "fdot2c", sum, item] => (named(item)?, named(item)?, named(sum)?),
        ["dot4", sum, a, b] => (named(a)?, named(b)?, named(sum)?),
        _ => return Err(Unsupported::Operation),
    };
    let clamp = op.arguments.len() == 4 && op.immediate(3)? != 0;
    let &[x, y, addend, ..] = &op.arguments[..] else { return Err(Unsupported::Operation) };
    dot(op, [(a, x), (b, y), (sum, addend)], clamp)
}

/// Each word follows a flag that says whether its items are signed.
fn mixed_signs(op: &mut Operation, item: Number) -> Decoded {
    let [_, x, _, y, addend, _] = op.arguments()?;
    let (a, b) = (item.signed_if(op.immediate(0)? != 0), item.signed_if(op.immediate(2)? != 0));
    dot(op, [(a, x), (b, y), (Number::Signed(32), addend)], op.immediate(5)? != 0)
}

/// Rounds once.
fn dot(op: &mut Operation, [a, b, addend]: [(Number, Operand); 3], clamp: bool) -> Decoded {
    let count = a.0.count_in(a.1)?;
    op.produce(move |wave, lane| {
        let read = |(number, operand): (Number, _), item| number.read(wave, operand, lane, item);
        let sum = (0..count).fold(read(addend, 0), |sum, item| sum + read(a, item) * read(b, item));
        addend.0.accumulator_bits(sum, clamp)
    })
}
