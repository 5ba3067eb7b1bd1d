//! Hides the offset of each raw buffer access from the back end, on gfx6 and gfx7.
//!
//! When a descriptor or a scalar offset is in vector registers, as any function's arguments are,
//! LLVM loops over the lanes' values. But on these families it instead turns an access that has no
//! offset register into the `addr64` form. Stores have no such form, which crashes it, and loads
//! lose their range check. An empty `asm` keeps the offset in a register even when it is constant.
//! Which offsets will fold and which descriptors will move is known only after instruction
//! selection, so every raw access gets one. An indexed access always has a register.

use amdcc_llvm::Context;
use amdcc_llvm::inkwell::module::Module;

use crate::buffer_access::buffer_accesses;

pub(crate) fn keep_buffer_offsets_in_registers<'ctx>(
    context: &'ctx Context,
    module: &Module<'ctx>,
) {
    let int = context.i32_type();
    let signature = int.fn_type(&[int.into()], false);
    let identity = context.create_inline_asm(
        signature,
        String::new(),
        "=v,0".into(),
        false,
        false,
        None,
        false,
    );
    let builder = context.create_builder();
    for access in buffer_accesses(module).filter(|access| access.index().is_none()) {
        let (call, at) = (access.call.instruction(), access.offset_at as u32);
        let offset = call.get_operand(at).expect("it has an offset").unwrap_value();
        builder.position_before(&call);
        let hidden = builder.build_indirect_call(signature, identity, &[offset.into()], "");
        call.set_operand(
            at,
            hidden.expect("it has a position").try_as_basic_value().unwrap_basic(),
        );
    }
}
