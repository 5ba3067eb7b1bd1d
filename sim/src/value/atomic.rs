//! The operations of `atomicrmw`, which buffer atomics and wave reductions have too.

use amdcc_llvm::ir::AtomicOperation;

use super::{Operand, Scalar, float, float_from_bits, float_to_bits};

/// What an `atomicrmw` operation makes of the bytes in memory, for a scalar or a packed vector.
#[derive(Clone, Copy)]
pub(crate) struct AtomicChange {
    operation: AtomicOperation,
    scalar: Scalar,
    len: u32,
}

impl AtomicChange {
    pub fn new(operation: AtomicOperation, value: Operand) -> AtomicChange {
        AtomicChange { operation, scalar: value.scalar, len: value.len }
    }

    #[inline]
    pub fn apply(self, old: u128, operand: u128) -> u128 {
        let bits = self.scalar.bits();
        let mask = self.scalar.mask();
        (0..self.len).map(|index| index * bits).fold(0, |all, shift| {
            all | (self.element(old >> shift & mask, operand >> shift & mask) & mask) << shift
        })
    }

    #[inline]
    fn element(self, old: u128, operand: u128) -> u128 {
        use AtomicOperation::*;
        let signed = |value: &u128| (value << (128 - self.scalar.bits())).cast_signed();
        let on_floats = |function: fn(f64, f64) -> f64| {
            let [a, b] = [old, operand].map(|bits| float_from_bits(self.scalar, bits as u64));
            float_to_bits(self.scalar, function(a, b)).into()
        };
        match self.operation {
            LLVMAtomicRMWBinOpXchg => operand,
            LLVMAtomicRMWBinOpAdd => old.wrapping_add(operand),
            LLVMAtomicRMWBinOpSub => old.wrapping_sub(operand),
            LLVMAtomicRMWBinOpAnd => old & operand,
            LLVMAtomicRMWBinOpNand => !(old & operand),
            LLVMAtomicRMWBinOpOr => old | operand,
            LLVMAtomicRMWBinOpXor => old ^ operand,
            LLVMAtomicRMWBinOpMax => std::cmp::max_by_key(old, operand, signed),
            LLVMAtomicRMWBinOpMin => std::cmp::min_by_key(old, operand, signed),
            LLVMAtomicRMWBinOpUMax => old.max(operand),
            LLVMAtomicRMWBinOpUMin => old.min(operand),
            LLVMAtomicRMWBinOpUIncWrap if old >= operand => 0,
            LLVMAtomicRMWBinOpUIncWrap => old + 1,
            LLVMAtomicRMWBinOpUDecWrap if old == 0 || old > operand => operand,
            LLVMAtomicRMWBinOpUDecWrap => old - 1,
            LLVMAtomicRMWBinOpUSubCond => old.checked_sub(operand).unwrap_or(old),
            LLVMAtomicRMWBinOpUSubSat => old.saturating_sub(operand),
            LLVMAtomicRMWBinOpFAdd => on_floats(|a, b| a + b),
            LLVMAtomicRMWBinOpFSub => on_floats(|a, b| a - b),
            LLVMAtomicRMWBinOpFMax => on_floats(float::maximum_number),
            LLVMAtomicRMWBinOpFMin => on_floats(float::minimum_number),
            LLVMAtomicRMWBinOpFMaximum => on_floats(float::maximum),
            LLVMAtomicRMWBinOpFMinimum => on_floats(float::minimum),
        }
    }
}
