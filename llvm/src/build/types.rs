//! Types and constants made from a type of any kind, for which inkwell needs to know the kind.

use inkwell::types::{ArrayType, AsTypeRef, BasicTypeEnum, VectorType};
use inkwell::values::{ArrayValue, BasicValue, BasicValueEnum};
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

/// Panics unless every value is a constant of type `element`.
pub fn const_array<'ctx>(
    element: BasicTypeEnum<'ctx>,
    values: &[BasicValueEnum<'ctx>],
) -> ArrayValue<'ctx> {
    assert!(values.iter().all(|value| value.is_const() && value.get_type() == element));
    // SAFETY: that is all that a constant array asks.
    unsafe { ArrayValue::new_const_array(&element, values) }
}
