//! Keeps each trap from ending its block, on gfx11.
//!
//! There LLVM 22 expands a trap into a loop at the function's end. If nothing follows the trap in
//! its block, the expansion goes on from that loop and skips every block in between. Their pseudo
//! instructions then stop an object, and are silently missing from assembly. An empty `asm` follows.
//! LLVM's pull request 174774 has the fix.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{Builder, Globals};

pub(crate) fn add_trap_tails(module: &Module) {
    let traps = ["llvm.trap", "llvm.ubsantrap"].map(|name| Globals::of(module).function(name));
    for trap in traps.into_iter().flatten().flat_map(|function| function.calls()) {
        Builder::before(trap.value().next().expect("a call ends no block")).empty_assembly();
    }
}
