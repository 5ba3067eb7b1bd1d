//! The barriers and fences of OpenCL C.

use super::Symbol;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Wave;
use crate::value::{Operand, Scalar};

pub(super) const LOCAL_MEM_FENCE: u32 = 1;
pub(super) const GLOBAL_MEM_FENCE: u32 = 2;

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "barrier" | "work_group_barrier" => {
            full_fence(op)?;
            op.meet(|_| Ok(()))
        }
        "mem_fence" | "read_mem_fence" | "write_mem_fence" => full_fence(op),
        "atomic_work_item_fence" => op.arguments().and_then(|[_, order, _]| fence(op, order)),
        // A wave's lanes never run apart.
        "sub_group_barrier" => Ok(()),
        _ => Err(Unsupported::Operation),
    }
}

fn full_fence(op: &mut Operation) -> Decoded {
    let order = op.constant(Scalar::WORD, MemoryOrder::SEQUENTIAL.into());
    fence(op, order)
}

/// The first argument holds the `CLK_*_MEM_FENCE` flags.
fn fence(op: &mut Operation, order: Operand) -> Decoded {
    let &flags = op.arguments.first().ok_or(Unsupported::Operation)?;
    op.act(move |wave| {
        wave.fence();
        let [flags, order] = [flags, order].map(|it| wave.get::<u32>(it, wave.active().first()));
        if flags & LOCAL_MEM_FENCE != 0 {
            MemoryOrder(order).acquire(wave);
            MemoryOrder(order).release(wave);
        }
        Ok(())
    })
}

/// A value of `memory_order`.
#[derive(Clone, Copy)]
pub(super) struct MemoryOrder(pub u32);

impl MemoryOrder {
    pub const RELAXED: u32 = 0;
    const ACQUIRE: u32 = 2;
    const RELEASE: u32 = 3;
    pub const SEQUENTIAL: u32 = 5;

    /// Acquires, if this order does.
    pub fn acquire(self, wave: &mut Wave) {
        if !matches!(self.0, Self::RELAXED | Self::RELEASE) {
            wave.fence();
            wave.acquire();
        }
    }

    pub fn release(self, wave: &mut Wave) {
        if !matches!(self.0, Self::RELAXED | Self::ACQUIRE) {
            wave.fence();
            wave.release();
        }
    }
}
