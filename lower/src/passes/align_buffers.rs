//! Writes `align N` on the resource argument of every buffer access.
//!
//! The mark promises that the resource's base and the offset are each a multiple of N, which is
//! more than their sum being one: scalar buffer loads round the two down separately.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Globals};

use crate::analysis::{Alignment, KnownAlignment, Maker};
use crate::buffer_access::{BufferAccess, buffer_accesses};

pub(crate) fn align_buffer_accesses(module: &Module) {
    let mut known = KnownAlignment::new(module);
    for access in buffer_accesses(module) {
        if access.resource().is_pointer() {
            let alignment = of_base(access, &mut known).min(of_offset(access, &mut known));
            access.call.set_argument_alignment(access.resource_at, alignment.bytes());
        }
    }
}

/// Marks the base in each `make.buffer.rsrc` before the optimizer runs. It drops an assumption
/// about a generic pointer once it has found that pointer's real address space.
pub(crate) fn keep_assumed_alignment(module: &Module) {
    if Globals::of(module).function("llvm.assume").is_none() {
        return;
    }
    let makers =
        ir::functions(module).filter(|it| it.is_intrinsic() && it.base_name() == Maker::NAME);
    let mut known = None;
    for call in makers.flat_map(|maker| maker.calls()) {
        let known = known.get_or_insert_with(|| KnownAlignment::new(module));
        let alignment = known.of(call.value(), call.value());
        if alignment > Alignment::promised(call.argument_alignment(0)) {
            call.set_argument_alignment(0, alignment.bytes());
        }
    }
}

/// A mark that is already there counts for the base alone. LLVM's inliner copies `align` from a
/// call's argument onto the accesses in the callee, whatever their offsets.
fn of_base<'m>(access: BufferAccess<'m>, known: &mut KnownAlignment<'m>) -> Alignment {
    let marked = Alignment::promised(access.call.argument_alignment(access.resource_at));
    known.of(access.resource(), access.call.value()).max(marked)
}

fn of_offset<'m>(access: BufferAccess<'m>, known: &mut KnownAlignment<'m>) -> Alignment {
    let at = access.call.value();
    let record = access
        .index()
        .map(|index| known.of(index, at).times(known.of_stride(access.resource(), at)));
    let offsets = access.offsets().map(|offset| known.of(offset, at));
    offsets.chain(record).fold(Alignment::MAX, Alignment::min)
}
