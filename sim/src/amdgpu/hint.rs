//! Instructions that change how fast a kernel runs, or what a profiler sees, and nothing else.

use crate::operation::{Decoded, Operation, Unsupported};

pub(super) fn decode(name: &str, _: &mut Operation) -> Decoded {
    match name {
        "sched.barrier" | "sched.group.barrier" | "iglp.opt" => Ok(()),
        "s.nop" | "s.sleep" | "s.sleep.var" | "s.monitor.sleep" => Ok(()),
        "s.setprio" | "s.setprio.inc.wg" => Ok(()),
        "s.incperflevel" | "s.decperflevel" | "s.ttracedata" | "s.ttracedata.imm" => Ok(()),
        // It follows a sanitizer's report, which has stopped the launch.
        "unreachable" => Ok(()),
        // Simulated memory has no caches.
        "buffer.wbinvl1" | "buffer.wbinvl1.vol" | "buffer.wbinvl1.sc" => Ok(()),
        "s.dcache.inv" | "s.dcache.inv.vol" | "s.dcache.wb" | "s.dcache.wb.vol" => Ok(()),
        "s.prefetch.data" | "s.buffer.prefetch.data" => Ok(()),
        "flat.prefetch" | "global.prefetch" => Ok(()),
        _ => Err(Unsupported::Operation),
    }
}
