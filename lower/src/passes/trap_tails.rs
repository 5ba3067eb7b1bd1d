//! Keeps each trap from ending its block, on gfx11.
//!
//! There LLVM 22 expands a trap into a loop at the function's end. If nothing follows the trap in
//! its block, the expansion goes on from that loop and skips every block in between. Their pseudo
//! instructions then stop an object, and are silently missing from assembly. An empty `asm` follows.
//! LLVM's pull request 174774 has the fix.

use amdcc_llvm::Context;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::Globals;

pub(crate) fn add_trap_tails<'ctx>(context: &'ctx Context, module: &Module<'ctx>) {
    let signature = context.void_type().fn_type(&[], false);
    let nothing = context.create_inline_asm(
        signature,
        String::new(),
        String::new(),
        true,
        false,
        None,
        false,
    );
    let builder = context.create_builder();
    let traps = ["llvm.trap", "llvm.ubsantrap"].map(|name| Globals::of(module).function(name));
    for trap in traps.into_iter().flatten().flat_map(|function| function.calls()) {
        let next = trap.instruction().get_next_instruction().expect("a call ends no block");
        builder.position_before(&next);
        builder.build_indirect_call(signature, nothing, &[], "").expect("it has a position");
    }
}
