//! Barriers, and the waits that make them order LDS.

use amdcc_builtins::Family;

use crate::operation::{Decoded, Operation, Unsupported};

/// The number of the barrier that belongs to the whole work-group.
const GROUP_BARRIER: i64 = -1;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "s.barrier" => op.meet(|_| Ok(())),
        // A wave that signals always waits later, so meeting there alone gives a valid order.
        "s.barrier.signal" if op.immediate(0)? == GROUP_BARRIER => Ok(()),
        "s.barrier.signal.isfirst" if op.immediate(0)? == GROUP_BARRIER => {
            op.uniform(|wave| wave.index() == 0)
        }
        "s.barrier.wait" if op.immediate(0)? == GROUP_BARRIER => op.meet(|_| Ok(())),
        "wave.barrier" => Ok(()),
        "s.waitcnt" => {
            let (lds, memory) = counter_fields(op.target.processor().family());
            let limits = op.immediate(0)?;
            wait(op, limits & lds != lds, limits & memory != memory)
        }
        "s.wait.dscnt" => wait(op, true, false),
        "s.wait.loadcnt" | "s.wait.asynccnt" | "s.wait.tensorcnt" => wait(op, false, true),
        "s.wait.bvhcnt" | "s.wait.expcnt" | "s.wait.kmcnt" | "s.wait.samplecnt"
        | "s.wait.storecnt" => Ok(()),
        _ => Err(Unsupported::Operation),
    }
}

/// The bits of `lgkmcnt` and `vmcnt` in the operand of `s_waitcnt`. All ones waits for nothing.
fn counter_fields(family: Family) -> (i64, i64) {
    match family {
        _ if family < Family::Gfx9 => (0x0f00, 0x000f),
        _ if family < Family::Gfx10 => (0x0f00, 0xc00f),
        _ if family < Family::Gfx11 => (0x3f00, 0xc00f),
        _ => (0x03f0, 0xfc00),
    }
}

/// A wait that leaves some accesses in flight counts as one for all, which errs toward silence. A
/// load from memory straight to LDS is waited for as a load.
fn wait(op: &mut Operation, for_lds: bool, for_loads: bool) -> Decoded {
    op.act(move |wave| {
        if for_lds || for_loads && wave.dispatch.program.loads_to_lds {
            wave.release();
        }
        Ok(())
    })
}
