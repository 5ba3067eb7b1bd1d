//! LLVM's numbers for the address spaces, and what holds in groups of them.

use amdcc_builtins::AddressSpace;
use amdcc_llvm::ir::Value;

pub(crate) const FLAT: u32 = AddressSpace::Generic as u32;
pub(crate) const GLOBAL: u32 = AddressSpace::Global as u32;
const REGION: u32 = 2;
pub(crate) const LDS: u32 = AddressSpace::Local as u32;
pub(crate) const CONSTANT: u32 = AddressSpace::Constant as u32;
const PRIVATE: u32 = AddressSpace::Private as u32;
pub(crate) const CONSTANT_32_BIT: u32 = 6;
pub(crate) const FAT_POINTER: u32 = AddressSpace::Buffer as u32;
pub(crate) const RESOURCE: u32 = 8;
pub(crate) const STRIDED_POINTER: u32 = 9;

/// Whether `pointer` is a whole 64-bit address, which a cast among such spaces leaves as it is.
pub(crate) fn is_full_address(pointer: Value) -> bool {
    matches!(pointer.ty().address_space(), Some(FLAT | GLOBAL | CONSTANT))
}

/// In these spaces null has every bit set, and 0 is an address like any other. So a cast to or
/// from one does not keep the low bits.
pub(crate) fn has_odd_null(pointer: Value) -> bool {
    matches!(pointer.ty().address_space(), Some(REGION | LDS | PRIVATE))
}
