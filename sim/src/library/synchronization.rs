//! The barriers and fences of OpenCL C.

use super::Symbol;
use crate::decode::{Decoded, Operation, Unsupported};

const LOCAL_MEM_FENCE: u32 = 1;

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "barrier" | "work_group_barrier" => fence(op).and_then(|()| op.meet(|_| Ok(()))),
        "mem_fence" | "read_mem_fence" | "write_mem_fence" => fence(op),
        _ => Err(Unsupported::Operation),
    }
}

/// The first argument holds the `CLK_*_MEM_FENCE` flags.
fn fence(op: &mut Operation) -> Decoded {
    let &flags = op.arguments.first().ok_or(Unsupported::Operation)?;
    op.act(move |wave| {
        wave.fence();
        if wave.get::<u32>(flags, wave.active().first()) & LOCAL_MEM_FENCE != 0 {
            wave.acquire();
            wave.release();
        }
        Ok(())
    })
}
