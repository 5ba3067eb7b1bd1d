//! Calls of the unit's own functions, which are stepped into while the allowance lasts.

use super::{Frame, JumpKind, Tracer};
use crate::gpu_lint::term::{Kind, Range, TermId};
use crate::tree::{Callee, ExprId, FunctionFlags, FunctionId};
use crate::types::TypeId;

const MAX_CALL_DEPTH: usize = 32;

impl Tracer<'_> {
    pub(super) fn call(&mut self, callee: Callee, arguments: &[ExprId], expr: ExprId) -> TermId {
        let arguments = Vec::from_iter(arguments.iter().map(|&it| (it, self.value(it))));
        let id = match callee {
            Callee::Builtin(builtin) => return self.builtin_call(builtin, &arguments, expr),
            Callee::Function(id) => id,
            Callee::Pointer(pointer) => {
                self.evaluate(pointer);
                self.forget_escaped();
                return self.unknown(expr);
            }
        };
        let function = &self.unit.functions[id];
        if let Some(library) = function.library.filter(|_| function.definition.is_none()) {
            return self.library_call(library, &arguments, expr);
        }
        if let Some(result) = self.intrinsic_call(function, &arguments, expr) {
            return result;
        }
        let result = if self.may_enter(id) {
            self.run_function(id, Some(expr), arguments)
        } else {
            self.forget_escaped();
            None
        };
        if function.flags.contains(FunctionFlags::NO_RETURN) {
            self.halt(expr);
        }
        result.unwrap_or_else(|| self.unknown(expr))
    }

    pub(super) fn halt(&mut self, expr: ExprId) {
        self.path = self.terms.bounded(Kind::Halted, TypeId::BOOL, expr, Range::single(0));
    }

    fn may_enter(&mut self, id: FunctionId) -> bool {
        self.frames.len() < MAX_CALL_DEPTH
            && self.frames.iter().all(|frame| frame.function != id)
            && self
                .program
                .survey
                .cost_of_entering(id)
                .is_some_and(|cost| self.allowance.admits(id, cost))
    }

    /// Parameters without an argument are unknown.
    pub(super) fn run_function(
        &mut self,
        function: FunctionId,
        call: Option<ExprId>,
        arguments: Vec<(ExprId, TermId)>,
    ) -> Option<TermId> {
        let definition = self.unit.functions[function].definition.as_ref()?;
        let (first_term, start, jumps) = (self.terms.next_id(), self.store.now(), self.jumps.len());
        for (index, &parameter) in definition.parameters.iter().enumerate() {
            let ty = self.unit.variables[parameter].ty.id;
            let value = match arguments.get(index) {
                Some(&(_, value)) => value,
                None => self.terms.input(Kind::Unknown, ty, self.nowhere),
            };
            self.store.set(parameter, value);
        }
        let callers_path = self.path;
        self.frames.push(Frame { function, call, arguments, first_term, callers_path, start });
        self.path = self.truth(self.is_live());
        self.statement(definition.body);
        self.frames.pop();
        self.store.leave_call(start);
        let returns = self.jumps.split_off(jumps);
        if returns.len() + usize::from(self.is_live()) > 1 {
            let written = self.store.written_since(start);
            self.forget(&written);
        }
        if !returns.is_empty() || !matches!(self.terms[self.path].kind, Kind::Halted) {
            self.path = callers_path;
        }
        returns.iter().rev().fold(None, |later, jump| match (jump.kind, later) {
            (JumpKind::Return(Some(value)), Some(later)) => {
                Some(self.terms.select(jump.path, value, later, self.terms[value].expr))
            }
            (JumpKind::Return(value), None) => value,
            _ => later,
        })
    }
}
