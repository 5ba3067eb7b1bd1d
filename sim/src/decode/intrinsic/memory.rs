//! Intrinsics that work on memory.

use crate::memory::Direction;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::space::Space;
use crate::value::Scalar;

/// A copy of up to this many bytes goes through registers, as a load and a store by the whole wave.
const SHORT_COPY: i64 = 256;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "memcpy" | "memcpy.inline" | "memmove" => copy(op),
        "memset" | "memset.inline" => {
            let ([_, byte, len, _], to) = (op.arguments()?, op.pointer(0)?);
            op.each_lane(move |wave, lane| {
                let (byte, len) = (wave.get(byte, lane), wave.unsigned(len, lane) as u64);
                wave.fill_bytes(lane, to.get(wave, lane), byte, len)
            })
        }
        "va_copy" => through_registers(op, Scalar::Pointer(Space::Flat), 1),
        "stacksave" => {
            let top = op.result()?;
            op.save_stack(top)
        }
        "stackrestore" => {
            let [top] = op.arguments()?;
            op.restore_stack(top)
        }
        "masked.load" | "masked.gather" => masked(op, Direction::Read),
        "masked.store" | "masked.scatter" => masked(op, Direction::Write),
        _ => Err(Unsupported::Operation),
    }
}

fn copy(op: &mut Operation) -> Decoded {
    if let Ok(len @ 1..=SHORT_COPY) = op.immediate(2)
        && len % 4 == 0
    {
        return through_registers(op, Scalar::WORD, len as u32 / 4);
    }
    let ([_, _, len, _], to, from) = (op.arguments()?, op.pointer(0)?, op.pointer(1)?);
    op.each_lane(move |wave, lane| {
        let len = wave.unsigned(len, lane) as u64;
        wave.copy_bytes(lane, to.get(wave, lane), from.get(wave, lane), len)
    })
}

/// Copies from the second argument to the first.
fn through_registers(op: &mut Operation, scalar: Scalar, len: u32) -> Decoded {
    let (to, from, value) = (op.pointer(0)?, op.pointer(1)?, op.temporary(scalar, len));
    op.load(value, from)?;
    op.store(value, to)
}

/// An access to the elements that a mask picks: after one pointer, or at a vector of them.
fn masked(op: &mut Operation, direction: Direction) -> Decoded {
    let (value, pointers, mask) = match (direction, op.arguments()?) {
        (Direction::Read, [_, mask, otherwise]) => {
            let result = op.result()?;
            op.copy(result, otherwise)?;
            (result, op.pointer(0)?, mask)
        }
        (Direction::Write, [value, _, mask]) => (value, op.pointer(1)?, mask),
    };
    if !value.scalar.bits().is_multiple_of(8) {
        return Err(Unsupported::Operation);
    }
    let stride = if pointers.address.len == 1 { value.element(0).bytes() } else { 0 };
    op.each_lane(move |wave, lane| {
        (0..value.len).try_for_each(|index| {
            let at =
                wave.pointer(pointers.address.element(index), lane).plus((index * stride).into());
            match direction {
                _ if !wave.get::<bool>(mask.element(index), lane) => Ok(()),
                Direction::Read => wave.load(lane, at, value.element(index)),
                Direction::Write => wave.store(lane, at, value.element(index)),
            }
        })
    })
}
