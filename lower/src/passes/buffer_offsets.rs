//! Hides the offset of each raw buffer access from the back end, on gfx6 and gfx7.
//!
//! When a descriptor or a scalar offset is in vector registers, as any function's arguments are,
//! LLVM loops over the lanes' values. But on these families it instead turns an access that has no
//! offset register into the `addr64` form. Stores have no such form, which crashes it, and loads
//! lose their range check. An empty `asm` keeps the offset in a register even when it is constant.
//! Which offsets will fold and which descriptors will move is known only after instruction
//! selection, so every raw access gets one. An indexed access always has a register.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::Builder;

use crate::buffer_access::buffer_accesses;

pub(crate) fn keep_buffer_offsets_in_registers(module: &Module) {
    for access in buffer_accesses(module).filter(|access| access.index().is_none()) {
        let call = access.call.value();
        call.set_operand(access.offset_at, Builder::before(call).hide(access.offset(), "=v,0"));
    }
}
