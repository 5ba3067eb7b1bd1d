//! The work-item functions of OpenCL C, and their twins in ROCm's `ockl`. A sub-group is a wave.

use super::Symbol;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Wave;

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "get_work_dim" => op.uniform(|wave| wave.grid().dimensions as u32),
        "get_global_id" => by_axis(op, 0, |wave, axis, lane| wave.global_id(axis, lane)),
        "get_local_id" => by_axis(op, 0, |wave, axis, lane| wave.local_id(axis, lane)),
        "get_group_id" => by_axis(op, 0, |wave, axis, _| wave.group_id()[axis]),
        "get_global_offset" => by_axis(op, 0, |wave, axis, _| wave.grid().offset[axis]),
        "get_global_size" => by_axis(op, 1, |wave, axis, _| wave.grid().global[axis]),
        "get_local_size" => by_axis(op, 1, |wave, axis, _| wave.group_size()[axis]),
        "get_enqueued_local_size" => by_axis(op, 1, |wave, axis, _| wave.grid().local[axis]),
        "get_num_groups" => by_axis(op, 1, |wave, axis, _| wave.grid().groups[axis]),
        "get_local_linear_id" => {
            op.produce(|wave, lane| (wave.index() * wave.size() + lane) as u32)
        }
        "get_global_linear_id" => op.produce(|wave, lane| {
            let grid = wave.grid();
            (0..3).rfold(0u64, |id, axis| {
                let own = wave.global_id(axis, lane).wrapping_sub(grid.offset[axis]);
                id.wrapping_mul(grid.global[axis].into()).wrapping_add(own)
            })
        }),
        "get_sub_group_id" => op.uniform(|wave| wave.index() as u32),
        "get_sub_group_local_id" | "lane" => op.produce(|_, lane| lane as u32),
        "get_sub_group_size" => op.uniform(|wave| wave.launched().len()),
        "get_max_sub_group_size" => {
            op.uniform(|wave| wave.grid().local.iter().product::<u32>().min(wave.size() as u32))
        }
        "get_num_sub_groups" => op.uniform(|wave| waves_in(wave, wave.group_size())),
        "get_enqueued_num_sub_groups" => op.uniform(|wave| waves_in(wave, wave.grid().local)),
        _ => Err(Unsupported::Operation),
    }
}

/// A function of a dimension, which gives `beyond` past the third.
fn by_axis<T: Into<u64>>(
    op: &mut Operation,
    beyond: u64,
    query: impl Fn(&Wave, usize, usize) -> T + Send + Sync + 'static,
) -> Decoded {
    let [axis] = op.arguments()?;
    op.produce(move |wave, lane| match wave.get::<u32>(axis, lane) {
        axis @ 0..3 => query(wave, axis as usize, lane).into(),
        _ => beyond,
    })
}

fn waves_in(wave: &Wave, group_size: [u32; 3]) -> u32 {
    group_size.iter().product::<u32>().div_ceil(wave.size() as u32)
}
