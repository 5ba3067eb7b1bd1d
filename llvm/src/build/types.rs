//! Types and constants made from a type of any kind, for which inkwell needs to know the kind.

use std::ptr;

use inkwell::context::Context;
use inkwell::types::{ArrayType, AsTypeRef, BasicTypeEnum, VectorType};
use inkwell::values::{ArrayValue, AsValueRef, BasicValue, BasicValueEnum};
use llvm_sys::core::*;

/// Unlike inkwell's, its length may need more than 32 bits.
pub fn array_type(element: BasicTypeEnum, length: u64) -> ArrayType {
    // SAFETY: any basic type can be an element.
    unsafe { ArrayType::new(LLVMArrayType2(element.as_type_ref(), length)) }
}

/// Panics unless `element` is a number or a pointer and there are some lanes.
pub fn vector_type(element: BasicTypeEnum, lanes: u32) -> VectorType {
    assert!(
        lanes > 0
            && (element.is_int_type() || element.is_float_type() || element.is_pointer_type())
    );
    // SAFETY: these are the types that a vector can hold.
    unsafe { VectorType::new(LLVMVectorType(element.as_type_ref(), lanes)) }
}

pub fn poison(ty: BasicTypeEnum) -> BasicValueEnum {
    // SAFETY: every basic type has this value.
    unsafe { BasicValueEnum::new(LLVMGetPoison(ty.as_type_ref())) }
}

pub fn undef(ty: BasicTypeEnum) -> BasicValueEnum {
    // SAFETY: every basic type has this value.
    unsafe { BasicValueEnum::new(LLVMGetUndef(ty.as_type_ref())) }
}

/// Panics unless `value` is a constant integer. `ty` has as many bits.
pub fn const_bit_cast<'ctx>(
    value: BasicValueEnum<'ctx>,
    ty: BasicTypeEnum<'ctx>,
) -> BasicValueEnum<'ctx> {
    assert!(value.is_const() && value.is_int_value());
    // SAFETY: the operand is a constant.
    unsafe { BasicValueEnum::new(LLVMConstBitCast(value.as_value_ref(), ty.as_type_ref())) }
}

/// The type by which the back end knows a named barrier, in a struct, since inkwell lacks its kind.
pub fn named_barrier_type(context: &Context) -> BasicTypeEnum<'_> {
    let (name, mut scope) = (c"amdgcn.named.barrier".as_ptr(), 0);
    // SAFETY: LLVM copies the name, the one number and the one field.
    unsafe {
        let mut barrier =
            LLVMTargetExtTypeInContext(context.raw(), name, ptr::null_mut(), 0, &mut scope, 1);
        BasicTypeEnum::new(LLVMStructTypeInContext(context.raw(), &mut barrier, 1, 0))
    }
}

/// Panics unless every value is a constant of type `element`.
pub fn const_array<'ctx>(
    element: BasicTypeEnum<'ctx>,
    values: &[BasicValueEnum<'ctx>],
) -> ArrayValue<'ctx> {
    assert!(values.iter().all(|value| value.is_const() && value.get_type() == element));
    // SAFETY: that is all that a constant array asks.
    unsafe { ArrayValue::new_const_array(&element, values) }
}
