//! What the tracer shows to its observer.

use super::{Argument, Barrier, Operation, Tracer};
use crate::gpu_lint::term::{Address, TermId};
use crate::tree::{ArithmeticOp, ExprId};
use crate::types::TypeId;

/// Sees each event as it happens, and so on the path that leads to it.
pub(in crate::gpu_lint) type Observer = fn(&mut Tracer, Event);

pub(in crate::gpu_lint) enum Event<'a> {
    Operation(&'a Operation),
    /// Of scalars.
    Arithmetic(ArithmeticOp, TermId, TermId),
    ImplicitConversion {
        from: TermId,
        to: TermId,
    },
    /// A place is read or written.
    Access(ExprId, Address),
    /// A value goes to memory.
    Stored(TermId),
    /// A builtin or an atomic function may access what its argument points to.
    PointedAccess(Argument),
    /// `vloadn` or `vstoren`
    VectorAccess {
        pointer: Argument,
        index: TermId,
        ty: TypeId,
    },
    /// A function that a whole work-group or sub-group must call.
    Collective(&'a [Argument]),
    Barrier(Barrier),
    /// A loop may run again, but without those for whom one of `partings` differs. The first
    /// `outer_barriers` of the tracer's are not in it.
    Repeat {
        outer_barriers: usize,
        partings: Vec<TermId>,
    },
}

impl Tracer<'_> {
    pub(super) fn show(&mut self, event: Event) {
        (self.observer)(self, event);
    }
}
