//! What is particular to pointers into address space 7, which are a buffer resource and an offset.
//!
//! LLVM can split one that is in registers or on the stack. It stops at one in a variable with a
//! symbol, and at a cast to or from any address.

use amdcc_builtins::library::{Expansion, LibraryFunction, Memory};
use amdcc_builtins::{Builtin, Lowering, Parameter};
use amdcc_diagnostics::Span;

use super::{Checked, Checker, messages};
use crate::tree::ExprId;
use crate::types::{AddressSpace, QualType, TypeId};

impl Checker<'_> {
    pub(super) fn is_fat_pointer(&self, ty: TypeId) -> bool {
        self.types().pointee(ty).is_some_and(|pointee| pointee.space == AddressSpace::FAT_POINTER)
    }

    fn holds_fat_pointer(&self, ty: TypeId) -> bool {
        let types = self.types();
        let (mut pending, mut seen) = (vec![ty], rustc_hash::FxHashSet::default());
        while let Some(ty) = pending.pop() {
            let ty = types.without_atomic(types.innermost(ty));
            if self.is_fat_pointer(ty) {
                return true;
            }
            if let Some(record) = types.record(ty).filter(|_| seen.insert(ty)) {
                pending.extend(record.fields().iter().map(|field| field.ty.id));
            }
        }
        false
    }

    /// For an object that is not on the stack.
    pub(super) fn refuse_static_fat_pointer(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        match self.holds_fat_pointer(ty) {
            true => self.fail(span, messages::StaticFatPointer),
            false => Ok(()),
        }
    }

    /// Reports a conversion between pointers of which just one is fat.
    pub(super) fn check_fat_conversion(
        &mut self,
        from: AddressSpace,
        to: AddressSpace,
        span: Span,
    ) -> Checked<()> {
        match [from, to].map(|space| space == AddressSpace::FAT_POINTER) {
            [false, true] => self.fail(span, messages::ToFatPointer { from }),
            [true, false] => self.fail(span, messages::FromFatPointer { to }),
            _ => Ok(()),
        }
    }

    /// An AMDGPU builtin takes a fat pointer only if its row says so. The others load and store.
    pub(super) fn check_fat_argument(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        argument: ExprId,
    ) -> Checked<()> {
        let is_intrinsic = matches!(builtin.lowering(), Lowering::Intrinsic(_));
        if is_intrinsic && parameter.spaces().is_none() {
            return self.refuse_fat_argument(builtin.name(), argument);
        }
        Ok(())
    }

    pub(super) fn refuse_fat_argument(
        &mut self,
        name: &'static str,
        argument: ExprId,
    ) -> Checked<()> {
        match self.is_fat_pointer(self.type_of(argument)) {
            true => self.fail(self.span_of(argument), messages::FatPointerArgument { name }),
            false => Ok(()),
        }
    }

    /// Whether the function becomes plain loads, stores and atomics, which suit any memory.
    pub(super) fn takes_fat_pointers(&self, function: LibraryFunction) -> bool {
        use Memory::{Load, LoadHalves, Prefetch, Store, StoreHalves};
        matches!(
            self.target.ask(|target| function.expansion(target)),
            Some(
                Expansion::Atomic(_)
                    | Expansion::Memory(Load | Store | LoadHalves(_) | StoreHalves(..) | Prefetch)
            )
        )
    }

    /// The pointer type that differs from `pointer` only in its address space.
    pub(super) fn pointing_into(&mut self, pointer: TypeId, space: AddressSpace) -> TypeId {
        match self.types().pointee(pointer) {
            Some(pointee) => self.unit.types.pointer_to(QualType { space, ..pointee }),
            None => pointer,
        }
    }
}
