//! Calls of the atomic builtins.
//!
//! The tree gets the arguments in the order of [`Atomic::parameters`], each converted. An offset
//! that is added to a pointer is in bytes.

use amdcc_builtins::{
    Atomic, AtomicFamily, AtomicOperation, AtomicParameter, AtomicUpdate, Feature, MemoryOrder,
};
use amdcc_diagnostics::Span;

use crate::check::expr::Purpose;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{ArithmeticOp, ExprId, ExprKind};
use crate::types::{AddressSpace, Cvr, IntKind, QualType, TypeId};

/// The hardware accesses 1, 2, 4 or 8 bytes at once.
fn is_lock_free(size: u64) -> bool {
    size.is_power_of_two() && size <= 8
}

impl Checker<'_> {
    pub(super) fn atomic_arguments(
        &mut self,
        atomic: Atomic,
        values: &[ExprId],
    ) -> Checked<(Vec<ExprId>, TypeId)> {
        use AtomicOperation::*;
        let parameters = atomic.parameters();
        let ty = match parameters.first() {
            Some(AtomicParameter::Object) => self.atomic_object(atomic, values[0])?,
            _ => TypeId::VOID,
        };
        if ty != TypeId::VOID {
            self.check_private_update(atomic.1, values[0], ty);
        }
        let arguments = parameters.into_iter().zip(values).enumerate();
        let arguments = check_all(arguments.map(|(index, (parameter, &value))| {
            self.atomic_argument(atomic, parameter, ty, value, Purpose::Argument(index))
        }))?;
        let result = match atomic.1 {
            Load | Exchange | CompareSwapValue | FetchThen(_) | ThenFetch(_) => ty,
            CompareExchange
            | CompareExchangeIndirect
            | CompareExchangeStrong
            | CompareExchangeWeak
            | CompareSwapBool
            | TestAndSet => TypeId::BOOL,
            Init | LoadIndirect | Store | StoreIndirect | ExchangeIndirect | Clear
            | ThreadFence | SignalFence => TypeId::VOID,
        };
        Ok((arguments, result))
    }

    pub(super) fn lock_free(&mut self, size: ExprId, span: Span) -> Checked<ExprId> {
        let Some(bytes) = self.unit.evaluate_integer(size) else {
            return self.wrong_operand(size, "a constant size");
        };
        Ok(self.integer(is_lock_free(bytes as u64).into(), TypeId::BOOL, span))
    }

    /// The type of the value that is accessed through `pointer`.
    fn atomic_object(&mut self, atomic: Atomic, pointer: ExprId) -> Checked<TypeId> {
        use AtomicOperation::*;
        let Atomic(family, operation) = atomic;
        let object = self.accessed_through(pointer)?;
        let only_reads = matches!(operation, Load | LoadIndirect);
        if object.is_const() && !only_reads {
            return self.wrong_operand(pointer, "a pointer to an object that is not `const`");
        }
        let is_reachable = match object.space.number() {
            0 | 1 | 3 | 5 | 7 => true,
            4 => only_reads && !family.takes_atomic_types(),
            _ => false,
        };
        if !is_reachable {
            return self.wrong_operand(pointer, "a pointer into global, local or private memory");
        }
        if matches!(operation, TestAndSet | Clear) && family != AtomicFamily::Sync {
            return Ok(TypeId::int(IntKind::UnsignedChar));
        }
        match (family.takes_atomic_types(), self.types().is_atomic(object.id)) {
            (true, false) => return self.wrong_operand(pointer, "a pointer to an atomic type"),
            (false, true) => {
                return self.wrong_operand(pointer, "a pointer to a type without `_Atomic`");
            }
            _ => {}
        }
        let ty = match (family, operation) {
            (AtomicFamily::Sync, FetchThen(AtomicUpdate::Min | AtomicUpdate::Max)) => {
                return Ok(TypeId::INT);
            }
            (_, FetchThen(AtomicUpdate::UnsignedMin | AtomicUpdate::UnsignedMax)) => {
                return Ok(TypeId::UINT);
            }
            _ => self.types().without_atomic(object.id),
        };
        if let Some(expected) = self.unmet_by_atomic_value(atomic, ty) {
            return self.wrong_operand(pointer, &format!("a pointer to {expected}"));
        }
        let layout = self.complete(object.id, "an atomic access", self.span_of(pointer))?;
        let (size, align) = (layout.size, layout.align.bytes());
        if operation != Init && !(is_lock_free(size) && size <= align.into()) {
            let message = messages::NotLockFree { ty: self.show(ty), size, align };
            self.refuse_if_compiled(pointer, message);
        }
        Ok(ty)
    }

    /// Where other lanes can reach private memory, LLVM has only the plain instructions for it.
    fn check_private_update(&mut self, operation: AtomicOperation, pointer: ExprId, ty: TypeId) {
        use AtomicOperation::*;
        let types = self.types();
        let is_private =
            (types.pointee(self.type_of(pointer))).is_some_and(|object| object.space.is_private());
        let needs_loop = match operation {
            Init | Load | LoadIndirect | Store | StoreIndirect | Clear => false,
            FetchThen(update) | ThenFetch(update)
                if update == AtomicUpdate::Nand || types.is_float(ty) =>
            {
                true
            }
            _ => types.layout(ty).is_some_and(|layout| layout.size < 4),
        };
        if is_private && needs_loop && self.target.has(Feature::Gfx1250Insts) {
            let processor = self.target.name();
            self.refuse_in_machine_code(pointer, messages::PrivateAtomic { processor });
        }
    }

    /// What the operation needs of its object, if `ty` is not that.
    fn unmet_by_atomic_value(
        &self,
        Atomic(family, operation): Atomic,
        ty: TypeId,
    ) -> Option<&'static str> {
        use AtomicOperation::*;
        let types = self.types();
        let (is_float, is_pointer) = (types.is_float(ty), types.is_pointer(ty));
        // An update would leave the padding bits wrong, and a comparison would read them.
        if types.is_bit_precise(ty) {
            let fills_bytes = |bits: u32| bits >= 8 && bits.is_power_of_two();
            let is_allowed = family == AtomicFamily::Sync
                && types.integer(ty).is_some_and(|integer| fills_bytes(integer.bits));
            return (!is_allowed).then_some("a type other than `_BitInt`");
        }
        let (is_also_allowed, expected) = match operation {
            FetchThen(update) | ThenFetch(update) if family != AtomicFamily::Sync => match update {
                AtomicUpdate::Add | AtomicUpdate::Sub => {
                    (is_float || is_pointer, "a number or a pointer")
                }
                AtomicUpdate::Min | AtomicUpdate::Max => (is_float, "a number"),
                _ => (false, "an integer"),
            },
            LoadIndirect | StoreIndirect | ExchangeIndirect | CompareExchangeIndirect => {
                return None;
            }
            _ if family.takes_atomic_types() => return None,
            _ if family == AtomicFamily::Hip => (is_float || is_pointer, "a number or a pointer"),
            _ => (is_pointer, "an integer or a pointer"),
        };
        (!types.is_integer(ty) && !is_also_allowed).then_some(expected)
    }

    fn atomic_argument(
        &mut self,
        atomic: Atomic,
        parameter: AtomicParameter,
        ty: TypeId,
        value: ExprId,
        purpose: Purpose,
    ) -> Checked<ExprId> {
        use AtomicParameter::*;
        match parameter {
            Object if atomic.0 == AtomicFamily::Sync => {
                let given = self.accessed_through(value)?;
                let pointer = self.unit.types.pointer_to(given.with_type(ty));
                self.convert(value, pointer, purpose)
            }
            Object => Ok(value),
            Value | Comparand => match (atomic, self.types().pointee(ty)) {
                (
                    Atomic(family, AtomicOperation::FetchThen(_) | AtomicOperation::ThenFetch(_)),
                    Some(pointee),
                ) if family != AtomicFamily::Sync => {
                    self.atomic_offset(family, pointee, value, purpose)
                }
                _ => self.convert(value, ty, purpose),
            },
            Source | Destination | Expected => {
                let given = self.accessed_through(value)?;
                if parameter != Source && given.space == AddressSpace::Constant {
                    return self.unwritable(value);
                }
                let mut cvr = given.cvr;
                cvr.set(Cvr::CONST, parameter == Source);
                let pointer = self.unit.types.pointer_to(QualType { id: ty, cvr, ..given });
                self.convert(value, pointer, purpose)
            }
            Weak => self.convert(value, TypeId::BOOL, purpose),
            Order => self.memory_order(atomic.orders(), value, purpose),
            FailureOrder => self.memory_order(MemoryOrder::OF_LOADS, value, purpose),
            Scope => {
                let scope = self.convert(value, TypeId::INT, purpose)?;
                match self.unit.evaluate_integer(scope) {
                    Some(value) if atomic.0.scopes().iter().all(|&(known, _)| known != value) => {
                        self.fail(self.span_of(scope), messages::InvalidScope { value })
                    }
                    _ => Ok(scope),
                }
            }
        }
    }

    /// C11's and HIP's builtins count in elements, and GCC's in bytes.
    fn atomic_offset(
        &mut self,
        family: AtomicFamily,
        pointee: QualType,
        value: ExprId,
        purpose: Purpose,
    ) -> Checked<ExprId> {
        let (offset, span) = (self.convert(value, TypeId::PTRDIFF, purpose)?, self.span_of(value));
        if matches!(family, AtomicFamily::Gnu | AtomicFamily::Scoped) {
            return Ok(offset);
        }
        let size = self.complete(pointee.id, "pointer arithmetic", span)?.size;
        let size = self.integer(size, TypeId::PTRDIFF, span);
        Ok(self.add(
            ExprKind::Arithmetic(ArithmeticOp::Multiply, offset, size),
            TypeId::PTRDIFF,
            span,
        ))
    }

    fn memory_order(
        &mut self,
        allowed: &[MemoryOrder],
        value: ExprId,
        purpose: Purpose,
    ) -> Checked<ExprId> {
        let order = self.convert(value, TypeId::INT, purpose)?;
        if let Some(value) = self.unit.evaluate_integer(order)
            && !allowed.iter().any(|order| order.numbers().contains(&value))
        {
            self.report(self.span_of(order), messages::InvalidOrder { value });
        }
        Ok(order)
    }
}
