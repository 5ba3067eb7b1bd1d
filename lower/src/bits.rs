//! Moves a scalar or a vector of any type into and out of the integers that hold it in memory.

use amdcc_llvm::ir::{Builder, Layout, Opcode::*, Type, TypeKind, Value};

/// `carrier` has no pointers, and as many bits as `value`, rounded up to whole bytes.
pub(crate) fn to_bits<'m>(
    b: &Builder<'m>,
    layout: Layout<'m>,
    mut value: Value<'m>,
    carrier: Type<'m>,
) -> Value<'m> {
    let (ty, bits) = (value.ty(), layout.bits_of(value.ty()) as u32);
    value = b.cast(LLVMPtrToInt, value, without_pointers(ty, layout));
    if !bits.is_multiple_of(8) {
        let whole_bytes = ty.integer(bits.next_multiple_of(8));
        value = b.cast(LLVMZExt, b.cast(LLVMBitCast, value, ty.integer(bits)), whole_bytes);
    }
    b.cast(LLVMBitCast, value, carrier)
}

pub(crate) fn from_bits<'m>(
    b: &Builder<'m>,
    layout: Layout<'m>,
    mut carried: Value<'m>,
    ty: Type<'m>,
) -> Value<'m> {
    let bits = layout.bits_of(ty) as u32;
    if !bits.is_multiple_of(8) {
        let whole_bytes = b.cast(LLVMBitCast, carried, ty.integer(bits.next_multiple_of(8)));
        carried = b.cast(LLVMTrunc, whole_bytes, ty.integer(bits));
    }
    b.cast(LLVMIntToPtr, b.cast(LLVMBitCast, carried, without_pointers(ty, layout)), ty)
}

fn without_pointers<'m>(ty: Type<'m>, layout: Layout<'m>) -> Type<'m> {
    match ty.kind() {
        TypeKind::Pointer(_) => ty.integer(layout.bits_of(ty) as u32),
        TypeKind::Vector(lane, lanes) => without_pointers(lane, layout).vector(lanes),
        _ => ty,
    }
}
