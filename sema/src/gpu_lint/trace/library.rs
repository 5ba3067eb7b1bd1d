//! The functions of OpenCL's library, by what their rows expand to.

use amdcc_builtins::AtomicOperation;
use amdcc_builtins::library::{
    Atomic, Axial, Common, Expansion, Group, Integer, LibraryFunction, Memory, SubGroup, WorkItem,
};

use super::{Argument, Barrier, Event, Tracer};
use crate::gpu_lint::term::{Id, TermId};
use crate::tree::{ArithmeticOp, CompareOp, ExprId};

impl Tracer<'_> {
    pub(super) fn library_call(
        &mut self,
        function: LibraryFunction,
        arguments: &[Argument],
        expr: ExprId,
    ) -> TermId {
        if function.collective() == Some(Group::WorkGroup) {
            self.show(Event::Barrier(Barrier { call: expr, is_raw: false }));
        }
        if function.collective().is_some() {
            self.show(Event::Collective(arguments));
            return self.unknown(expr);
        }
        let result = function.operation().and_then(|it| self.expansion(it, arguments, expr));
        result.unwrap_or_else(|| self.opaque_call(arguments, expr))
    }

    fn expansion(
        &mut self,
        expansion: Expansion,
        arguments: &[Argument],
        expr: ExprId,
    ) -> Option<TermId> {
        let id = match (expansion, arguments) {
            (Expansion::WorkItem(WorkItem::Along(query)), &[(_, axis)]) => {
                let axis = u8::try_from(self.terms.constant(axis)?).ok().filter(|&it| it < 3)?;
                match query {
                    Axial::LocalId => Id::Local(axis),
                    Axial::GlobalId => Id::Global(axis),
                    Axial::GroupId => Id::Group,
                    Axial::LocalSize | Axial::EnqueuedLocalSize => Id::GroupSize(axis),
                    Axial::GlobalSize => return Some(self.global_size(axis, expr)),
                    Axial::GlobalOffset | Axial::NumGroups => return None,
                }
            }
            (Expansion::WorkItem(WorkItem::GetLocalLinearId), _) => Id::LocalLinear,
            (Expansion::WorkItem(WorkItem::GetGlobalLinearId), _) => Id::Global(0),
            (Expansion::SubGroup(SubGroup::GetSubGroupLocalId), _) => Id::Lane,
            (Expansion::SubGroup(SubGroup::GetSubGroupId), _) => Id::Wave,
            (Expansion::SubGroup(SubGroup::GetMaxSubGroupSize | SubGroup::GetSubGroupSize), _) => {
                return Some(self.terms.number(self.wave().into(), self.type_of(expr), expr));
            }
            (Expansion::Atomic(atomic), &[pointer, ..]) => {
                self.show(Event::PointedAccess(pointer));
                if atomic == Atomic::Ordered(AtomicOperation::Load) {
                    return None;
                }
                arguments.iter().for_each(|&(argument, term)| self.use_pointer(argument, term));
                Id::Own
            }
            (Expansion::Memory(Memory::Load), &[(_, index), pointer]) => {
                self.show(Event::VectorAccess { pointer, index, ty: self.type_of(expr) });
                return None;
            }
            (Expansion::Memory(Memory::Store), &[(data, _), (_, index), pointer]) => {
                self.show(Event::VectorAccess { pointer, index, ty: self.type_of(data) });
                return None;
            }
            (
                Expansion::Memory(
                    Memory::GetFence | Memory::ToGlobal | Memory::ToLocal | Memory::ToPrivate,
                ),
                _,
            ) => return Some(self.memory_query(arguments, expr)),
            _ => return self.integer_function(expansion, arguments, expr),
        };
        Some(self.id(id, expr))
    }

    /// Those that kernels compute and bound their indices with.
    fn integer_function(
        &mut self,
        expansion: Expansion,
        arguments: &[Argument],
        expr: ExprId,
    ) -> Option<TermId> {
        use CompareOp::{Greater, Less};
        let terms = &mut self.terms;
        terms.integer(self.unit.exprs[expr].ty.id)?;
        Some(match (expansion, arguments) {
            (Expansion::Common(Common::Min), &[(_, a), (_, b)]) => terms.extreme(Less, a, b, expr),
            (Expansion::Common(Common::Max), &[(_, a), (_, b)]) => {
                terms.extreme(Greater, a, b, expr)
            }
            (Expansion::Common(Common::Clamp), &[(_, a), (_, low), (_, high)]) => {
                let raised = terms.extreme(Greater, a, low, expr);
                terms.extreme(Less, raised, high, expr)
            }
            (
                Expansion::Integer(Integer::Mul24 | Integer::Mad24),
                &[(_, a), (_, b), ref rest @ ..],
            ) => {
                let product = terms.arithmetic(ArithmeticOp::Multiply, a, b, expr);
                rest.iter()
                    .fold(product, |sum, it| terms.arithmetic(ArithmeticOp::Add, sum, it.1, expr))
            }
            _ => return None,
        })
    }
}
