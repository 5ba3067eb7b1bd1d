//! The functions of OpenCL C that move data: vector loads and stores, and asynchronous copies.
//! Also those that ask which space a pointer is in.

use super::Symbol;
use super::conversion::rounding_of;
use super::synchronization::{GLOBAL_MEM_FENCE, LOCAL_MEM_FENCE};
use crate::memory::Pointer;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Wave;
use crate::space::{Space, convert_address};
use crate::value::{Operand, Rounding, Scalar};

/// One end of an asynchronous copy is in LDS, which is smaller than this.
const MOST_COPIED: u64 = 1 << 20;

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        name if name.starts_with("vload") => load(name, op),
        name if name.starts_with("vstore") => store(name, op),
        "async_work_group_copy" => {
            let ([_, _, count, event], stride) = (op.arguments()?, op.constant(Scalar::WORD, 1));
            copy_for_group(symbol, op, [count, stride, event])
        }
        "async_work_group_strided_copy" => {
            let [_, _, count, stride, event] = op.arguments()?;
            copy_for_group(symbol, op, [count, stride, event])
        }
        "wait_group_events" => op.meet(|meeting| {
            meeting.synchronize();
            Ok(())
        }),
        "prefetch" => Ok(()),
        "__to_global" => narrow(op, Space::Global),
        "__to_local" => narrow(op, Space::Local),
        "__to_private" => narrow(op, Space::Private),
        "get_fence" => by_space(op, |space, _| match space {
            Space::Local => LOCAL_MEM_FENCE.into(),
            _ => GLOBAL_MEM_FENCE.into(),
        }),
        "is_local_addr" => by_space(op, |space, _| (space == Space::Local).into()),
        "is_private_addr" => by_space(op, |space, _| (space == Space::Private).into()),
        _ => Err(Unsupported::Operation),
    }
}

fn load(name: &str, op: &mut Operation) -> Decoded {
    let result = op.result()?;
    let is_half = name.contains("_half");
    let value = if is_half { op.temporary(Scalar::Half, result.len) } else { result };
    let place = place(name, op, 0, value)?;
    op.each_lane(move |wave, lane| wave.load(lane, place(wave, lane), value))?;
    if is_half { op.round(result, value, Rounding::Nearest) } else { Ok(()) }
}

fn store(name: &str, op: &mut Operation) -> Decoded {
    let [given, _, _] = op.arguments()?;
    let mut value = given;
    if name.contains("_half") {
        value = op.temporary(Scalar::Half, given.len);
        let rounding = rounding_of(name).unwrap_or(Rounding::Nearest);
        op.round(value, given, rounding)?;
    }
    let place = place(name, op, 1, value)?;
    op.each_lane(move |wave, lane| wave.store(lane, place(wave, lane), value))
}

/// Where `value` is in memory, from the offset at argument `index` and the pointer after it.
fn place(
    name: &str,
    op: &Operation,
    index: usize,
    value: Operand,
) -> Decoded<impl Fn(&Wave, usize) -> Pointer + use<>> {
    let (base, offset) = (op.pointer(index + 1)?, op.arguments[index]);
    let is_aligned = name.contains("a_half");
    let stride = if is_aligned { value.bytes().next_power_of_two() } else { value.bytes() };
    Ok(move |wave: &Wave, lane| {
        base.get(wave, lane).plus((wave.unsigned(offset, lane) as u64).wrapping_mul(stride.into()))
    })
}

/// The first work-item copies everything, once all have arrived. The stride is in global memory.
fn copy_for_group(symbol: &Symbol, op: &mut Operation, arguments: [Operand; 3]) -> Decoded {
    let ([count, stride, event], result) = (arguments, op.result()?);
    let (to, from) = (op.pointer(0)?, op.pointer(1)?);
    let size = symbol.pointee_bytes().ok_or(Unsupported::Operation)?;
    op.meet(move |meeting| {
        meeting.each_wave(|wave| {
            if wave.index() != 0 {
                return Ok(());
            }
            let lane = wave.active().first();
            let [count, stride] = [count, stride].map(|it| wave.unsigned(it, lane) as u64);
            (0..count.min(MOST_COPIED)).try_for_each(|index| {
                let [to, from] = [to, from].map(|end| {
                    let step = if end.address.space() == Some(Space::Local) { 1 } else { stride };
                    end.get(wave, lane).plus((index * size).wrapping_mul(step))
                });
                wave.copy_bytes(lane, to, from, size)
            })
        })
    })?;
    op.copy(result, event)
}

/// Gives null for a pointer into another space.
fn narrow(op: &mut Operation, wanted: Space) -> Decoded {
    by_space(op, move |space, address| {
        convert_address(if space == wanted { address } else { 0 }, Space::Flat, wanted)
    })
}

fn by_space(
    op: &mut Operation,
    function: impl Fn(Space, u64) -> u64 + Send + Sync + 'static,
) -> Decoded {
    let pointer = op.pointer(0)?;
    op.produce(move |wave, lane| {
        let address = pointer.get(wave, lane).address;
        function(Space::of_address(address), address)
    })
}
