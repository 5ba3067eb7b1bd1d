//! Copies between memory and LDS that pass through no register, and counters in LDS.
//!
//! A copy is complete when its step ends, also one that the hardware runs asynchronously.

use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::PointerOperand;
use crate::space::Space;
use crate::value::{Operand, Scalar};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name.rsplit_once(".b").unwrap_or((name, "")) {
        ("global.load.lds" | "load.to.lds", "") => {
            let (data, offset) = (copied_data(op)?, op.immediate(3)?);
            let from = displaced(op, 0, offset)?;
            op.load(data, from)?;
            store_block(op, data, offset as u32)
        }
        ("global.load.async.to.lds", bits) => copy(op, 1, 0, bits),
        ("global.store.async.from.lds", bits) => copy(op, 0, 1, bits),
        ("ds.append", "") => count_lanes(op, u32::wrapping_add),
        ("ds.consume", "") => count_lanes(op, u32::wrapping_sub),
        _ => Err(Unsupported::Operation),
    }
}

/// Registers for what each lane brings to a block, whose size is the third argument.
pub(super) fn copied_data(op: &mut Operation) -> Decoded<Operand> {
    let len = op.immediate(2)?;
    temporary(op, len)
}

/// Stores `data` in the block that the second argument points to in the first active lane. Each
/// lane of the wave has a dword there, into which a narrower value is zero-extended, or 16 bytes.
pub(super) fn store_block(op: &mut Operation, data: Operand, offset: u32) -> Decoded {
    let (block, spacing) = (op.pointer(1)?, if data.len == 1 { 4 } else { 16 });
    let [address, origin] = [(); 2].map(|()| op.temporary(Scalar::Pointer(Space::Local), 1));
    op.each_lane(move |wave, lane| {
        let first = wave.active().first();
        let [start, source] = [block.address, block.origin].map(|it| wave.get::<u32>(it, first));
        wave.set(address, lane, start.wrapping_add(offset).wrapping_add(spacing * lane as u32));
        wave.set(origin, lane, source);
        Ok(())
    })?;
    op.store(data.words(), PointerOperand { address, origin })
}

/// Each lane has two addresses of its own, and the offset applies to both.
fn copy(op: &mut Operation, to: usize, from: usize, bits: &str) -> Decoded {
    let data = temporary(op, bits.parse::<i64>().map_err(|_| Unsupported::Operation)? / 8)?;
    let offset = op.immediate(2)?;
    let (from, to) = (displaced(op, from, offset)?, displaced(op, to, offset)?);
    op.load(data, from)?;
    op.store(data, to)
}

fn temporary(op: &mut Operation, bytes: i64) -> Decoded<Operand> {
    match bytes {
        1 | 2 => Ok(op.temporary(Scalar::Integer(8 * bytes as u32), 1)),
        4 | 8 | 12 | 16 => Ok(op.temporary(Scalar::WORD, bytes as u32 / 4)),
        _ => Err(Unsupported::Operation),
    }
}

/// A pointer argument plus `offset`.
fn displaced(op: &mut Operation, index: usize, offset: i64) -> Decoded<PointerOperand> {
    let pointer = op.pointer(index)?;
    let (address, zero) = (op.temporary(pointer.address.scalar, 1), op.constant(Scalar::WORD, 0));
    op.add_scaled(address, pointer.address, zero, 0, offset.cast_unsigned())?;
    Ok(PointerOperand { address, ..pointer })
}

/// Changes a counter once, by the number of active lanes, and gives all of them what it held.
fn count_lanes(op: &mut Operation, change: fn(u32, u32) -> u32) -> Decoded {
    let (counter, result) = (op.pointer(0)?, op.result()?);
    op.act(move |wave| {
        let (lanes, first) = (wave.active(), wave.active().first());
        let change = |old| change(old as u32, lanes.len()).into();
        let old = wave.update(first, counter.get(wave, first), 4, change)?;
        wave.broadcast(result.first, old as u32, lanes);
        Ok(())
    })
}
