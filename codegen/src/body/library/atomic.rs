//! The atomic functions (6.15.12), which are the `__opencl_atomic_*` builtins with defaults.

use amdcc_builtins::library::Atomic as Function;
use amdcc_builtins::{Atomic, AtomicFamily, AtomicOperation, MemoryOrder};
use amdcc_sema::tree::ExprId;

use super::synchronize::DEVICE;
use crate::Result;
use crate::body::builtins::atomic::Arguments;
use crate::body::choices::Choice;
use crate::body::{Body, Operand};
use crate::builder::splat_constant;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn atomic_function(
        &mut self,
        function: Function,
        written: &[ExprId],
    ) -> Result<Operand<'ctx>> {
        let ty = self.pointee_type(written[0])?.id;
        let mut implied = Arguments::default();
        let (operation, order) = match function {
            Function::Relaxed(operation) => (operation, MemoryOrder::Relaxed),
            Function::ByOne(update) => {
                implied.value = Some(splat_constant(self.types.value(ty), 1));
                (AtomicOperation::FetchThen(update), MemoryOrder::Relaxed)
            }
            Function::Ordered(operation) => (operation, MemoryOrder::Sequential),
        };
        implied.order = Some(Choice::of(order));
        implied.failure_order = implied.order;
        implied.scope = Some(Choice::Known(DEVICE));
        // The parameter is `volatile` only so that it takes any object.
        implied.is_never_volatile = true;
        self.atomic_operation(Atomic(AtomicFamily::OpenCl, operation), ty, written, implied)
    }
}
