//! Fences, and accesses of `_Atomic` objects, which are sequentially consistent (C17 6.2.6.1p9).
//!
//! A floating-point value or a struct goes through an integer of its size, since `cmpxchg` compares bits.

use amdcc_llvm::build::{self, BuilderExt, SyncScope};
use amdcc_sema::tree::{ArithmeticOp, ExprId, ExprKind};
use amdcc_sema::types::{Type, TypeId};
use inkwell::AtomicOrdering::{self, SequentiallyConsistent};
use inkwell::AtomicRMWBinOp;
use inkwell::values::BasicValue;

use super::memory::Address;
use super::{Body, Operand};
use crate::{IrType, IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn is_atomic(&self, ty: TypeId) -> bool {
        matches!(self.unit.types.kind(ty), Type::Atomic(_))
    }

    pub(super) fn load_atomic(&mut self, address: Address<'ctx>, ty: TypeId) -> Operand<'ctx> {
        self.unpack_atomic(self.load_atomic_bits(address, ty), ty)
    }

    pub(super) fn store_atomic(
        &self,
        address: Address<'ctx>,
        ty: TypeId,
        value: Operand<'ctx>,
    ) -> Result<()> {
        let store = self.store_bits(address, self.pack_atomic(value, ty)?);
        build::set_atomic(store, SequentiallyConsistent, self.system_scope());
        Ok(())
    }

    /// Gives the old value and the new.
    pub(super) fn update_atomic(
        &mut self,
        address: Address<'ctx>,
        target: ExprId,
        value: ExprId,
    ) -> Result<(Operand<'ctx>, Operand<'ctx>)> {
        let Some((op, operation, right)) = self.as_single_instruction(target, value) else {
            return self.update_by_exchange(address, target, value);
        };
        let right = self.scalar(right)?;
        let old = self.builder.at_end().atomic_rmw(
            operation,
            address.pointer,
            right,
            SequentiallyConsistent,
            self.system_scope(),
        );
        self.assume_coarse_grained(old);
        // Atomic arithmetic wraps, even when it is signed (C17 7.17.7.5p3).
        let new = self.arithmetic(op, old, right, TypeId::UINT);
        Ok((Operand::Scalar(old), Operand::Scalar(new)))
    }

    /// As clang does by default, which lets the back end use every atomic instruction.
    pub(super) fn assume_coarse_grained(&self, old: IrValue<'ctx>) {
        for kind in ["amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory"] {
            self.annotate(old.as_instruction_value(), kind, self.shared.node([]));
        }
    }

    /// Orders only the address spaces of these names, or with none, all.
    pub(super) fn fence(
        &self,
        order: AtomicOrdering,
        scope: SyncScope,
        spaces: impl IntoIterator<Item: AsRef<str>>,
    ) {
        let fence = self.builder.at_end().fence(order, scope);
        let tag = |space: &str| self.shared.string_node(["amdgpu-synchronize-as", space]);
        let tags = match Vec::from_iter(spaces.into_iter().map(|it| tag(it.as_ref())))[..] {
            [] => return,
            [only] => only,
            ref several => self.shared.node(several.iter().map(|&tag| tag.into())),
        };
        self.annotate(Some(fence), "mmra", tags);
    }

    /// The operator and right operand of an integer update that `atomicrmw` can do.
    fn as_single_instruction(
        &self,
        target: ExprId,
        value: ExprId,
    ) -> Option<(ArithmeticOp, AtomicRMWBinOp, ExprId)> {
        let ExprKind::Arithmetic(op, left, right) = self.unit.exprs[value].kind else {
            return None;
        };
        let operation = match op {
            ArithmeticOp::Add => AtomicRMWBinOp::Add,
            ArithmeticOp::Subtract => AtomicRMWBinOp::Sub,
            ArithmeticOp::And => AtomicRMWBinOp::And,
            ArithmeticOp::Or => AtomicRMWBinOp::Or,
            ArithmeticOp::Xor => AtomicRMWBinOp::Xor,
            _ => return None,
        };
        let reads_target =
            matches!(self.unit.exprs[left].kind, ExprKind::Evaluated(it) if it == target);
        (reads_target && self.unit.types.is_integer(self.type_of(value)))
            .then_some((op, operation, right))
    }

    fn update_by_exchange(
        &mut self,
        address: Address<'ctx>,
        target: ExprId,
        value: ExprId,
    ) -> Result<(Operand<'ctx>, Operand<'ctx>)> {
        let ty = self.type_of(target);
        let first = (self.load_atomic_bits(address, ty), self.builder.block());
        let (retry, done) = (self.builder.label(), self.builder.label());
        self.builder.bind_for_later_jumps(retry);
        let expected = self.builder.phi(first.0.get_type(), &[first]);

        let old = self.unpack_atomic(expected.as_basic_value(), ty);
        let new = self.with_evaluated(target, old, |this| this.operand(value))?;
        let desired = self.pack_atomic(new, ty)?;
        let outcome = self.builder.at_end().compare_exchange(
            address.pointer,
            expected.as_basic_value(),
            desired,
            SequentiallyConsistent,
            SequentiallyConsistent,
            self.system_scope(),
        );
        let [seen, succeeded] =
            [0, 1].map(|index| self.builder.extract_field(outcome.into(), index));
        expected.add_incoming(&[(&seen, self.builder.block())]);
        self.builder.branch(succeeded, done, retry);
        self.builder.bind(done);
        Ok((old, new))
    }

    fn load_atomic_bits(&self, address: Address<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let bits = self.load_bits(address, self.exchanged_type(ty));
        if let Some(load) = bits.as_instruction_value() {
            build::set_atomic(load, SequentiallyConsistent, self.system_scope());
        }
        bits
    }

    pub(super) fn pack_atomic(&self, value: Operand<'ctx>, ty: TypeId) -> Result<IrValue<'ctx>> {
        match value {
            Operand::Scalar(value) => {
                Ok(self.same_bits(self.as_stored(value, ty), self.exchanged_type(ty)))
            }
            Operand::Aggregate(address) => Ok(self.load_bits(address, self.exchanged_type(ty))),
            Operand::Void => Err(unexpected(self.span, "a value to store")),
        }
    }

    pub(super) fn unpack_atomic(&mut self, bits: IrValue<'ctx>, ty: TypeId) -> Operand<'ctx> {
        let plain = self.unit.types.without_atomic(ty);
        if self.types.is_aggregate(plain) {
            let copy = self.temporary(plain);
            self.store_bits(copy, bits);
            return Operand::Aggregate(copy);
        }
        Operand::Scalar(
            self.as_value(self.same_bits(bits, self.types.memory(ty)), self.types.value(ty)),
        )
    }

    fn exchanged_type(&self, ty: TypeId) -> IrType<'ctx> {
        match self.types.memory(ty) {
            IrType::FloatType(_) | IrType::StructType(_) => {
                self.types.integer(self.types.size(ty) * 8).into()
            }
            own => own,
        }
    }

    fn system_scope(&self) -> SyncScope {
        self.shared.context.sync_scope("")
    }
}
