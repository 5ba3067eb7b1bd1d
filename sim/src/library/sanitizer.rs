//! The device side of ROCm's AddressSanitizer, which `asanrtl.bc` has on a GPU.
//!
//! These report whether or not the runner's own checks are on.

use super::Symbol;
use crate::memory::Direction;
use crate::messages::BadFree;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Stop, Wave};
use crate::value::{Lanes, Operand, Scalar};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    let name = symbol.name.strip_prefix("__asan_").ok_or(Unsupported::Operation)?;
    match name.trim_end_matches("_noabort") {
        "malloc_impl" => allocate(op),
        "free_impl" => free(op),
        "poison_region" => {
            let [address, len] = op.arguments()?;
            op.each_lane(move |wave, lane| {
                wave.poison(wave.get(address, lane), wave.get(len, lane));
                Ok(())
            })
        }
        "memcpy" | "memmove" => copy(op),
        "memset" => fill(op),
        "handle_no_return" => Ok(()),
        name => match name.strip_prefix("report_") {
            Some(name) => report(name, op),
            None => {
                let (direction, address, len) = access(name, op)?;
                op.act(move |wave| check(wave, direction, address, len))
            }
        },
    }
}

fn allocate(op: &mut Operation) -> Decoded {
    let ([size, _caller], result) = (op.arguments()?, op.result()?);
    op.each_lane(move |wave, lane| {
        let size = u32::try_from(wave.get::<u64>(size, lane)).ok();
        let address =
            size.and_then(|size| wave.group.heap.allocate(size)).map_or(0, |block| block.address);
        wave.set(result, lane, address);
        Ok(())
    })
}

fn free(op: &mut Operation) -> Decoded {
    let [address, _caller] = op.arguments()?;
    op.each_lane(move |wave, lane| {
        let address = wave.get(address, lane);
        if address == 0 || wave.release_block(lane, address) {
            return Ok(());
        }
        Err(wave.fault(Lanes::only(lane), |_, item| BadFree { item, address }))
    })
}

fn report(name: &str, op: &mut Operation) -> Decoded {
    let (direction, address, len) = access(name, op)?;
    op.act(move |wave| Err(refuse(wave, wave.active(), direction, address, len)))
}

/// Reads a name such as `load4`, `storeN` or `load_n`, and gives the address and the length.
fn access(name: &str, op: &mut Operation) -> Decoded<(Direction, Operand, Operand)> {
    let (direction, size) = match (name.strip_prefix("load"), name.strip_prefix("store")) {
        (Some(size), _) => (Direction::Read, size),
        (_, Some(size)) => (Direction::Write, size),
        _ => return Err(Unsupported::Operation),
    };
    match (size.parse(), &op.arguments[..]) {
        (Ok(len), &[address]) => Ok((direction, address, op.constant(Scalar::Integer(64), len))),
        (Err(_), &[address, len]) => Ok((direction, address, len)),
        _ => Err(Unsupported::Operation),
    }
}

fn copy(op: &mut Operation) -> Decoded {
    let ([to, from, len], result) = (op.arguments()?, op.result()?);
    op.act(move |wave| {
        check(wave, Direction::Read, from, len)?;
        check(wave, Direction::Write, to, len)
    })?;
    op.each_lane(move |wave, lane| {
        wave.copy_bytes(lane, wave.pointer(to, lane), wave.pointer(from, lane), wave.get(len, lane))
    })?;
    op.copy(result, to)
}

fn fill(op: &mut Operation) -> Decoded {
    let ([to, byte, len], result) = (op.arguments()?, op.result()?);
    op.act(move |wave| check(wave, Direction::Write, to, len))?;
    op.each_lane(move |wave, lane| {
        let byte = wave.unsigned(byte, lane) as u8;
        wave.fill_bytes(lane, wave.pointer(to, lane), byte, wave.get(len, lane))
    })?;
    op.copy(result, to)
}

fn check(
    wave: &mut Wave,
    direction: Direction,
    address: Operand,
    len: Operand,
) -> Result<(), Stop> {
    let is_bad = |lane| !wave.is_usable(lane, wave.get(address, lane), wave.get(len, lane));
    let lanes = wave.active().those(is_bad);
    if lanes.is_empty() { Ok(()) } else { Err(refuse(wave, lanes, direction, address, len)) }
}

fn refuse(
    wave: &mut Wave,
    lanes: Lanes,
    direction: Direction,
    address: Operand,
    len: Operand,
) -> Stop {
    let [address, len] = [address, len].map(|it| wave.get(it, lanes.first()));
    wave.report_unusable(lanes, address, len, direction)
}
