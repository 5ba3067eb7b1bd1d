//! Builtins and intrinsics, by what their rows say of them.

use amdcc_builtins::{BufferOperation, Builtin, Custom, Effect, Fold, Lowering, Role, Typing};

use super::{Barrier, Event, Tracer};
use crate::gpu_lint::survey::buffer_intrinsic;
use crate::gpu_lint::term::{Descriptor, Id, Kind, Range, TermId, Traits};
use crate::tree::{ArithmeticOp, CompareOp, ExprId, Function};
use crate::types::TypeId;

pub(in crate::gpu_lint) type Argument = (ExprId, TermId);

/// A call of something that is one instruction.
pub(in crate::gpu_lint) struct Operation {
    pub expr: ExprId,
    pub buffer: Option<BufferOperation>,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Copy)]
pub(in crate::gpu_lint) struct Operand {
    pub role: Option<Role>,
    /// The parameter's name, if it must be the same in all lanes.
    pub uniform: Option<&'static str>,
    pub expr: ExprId,
    pub term: TermId,
}

impl Operation {
    pub fn operand(&self, role: Role) -> Option<Operand> {
        self.operands.iter().copied().rfind(|operand| operand.role == Some(role))
    }

    pub fn writes(&self) -> bool {
        matches!(self.buffer, Some(BufferOperation::Store | BufferOperation::Atomic))
    }

    fn term(&self, role: Role) -> Option<TermId> {
        self.operand(role).map(|operand| operand.term)
    }
}

impl Tracer<'_> {
    pub(super) fn builtin_call(
        &mut self,
        builtin: Builtin,
        arguments: &[Argument],
        expr: ExprId,
    ) -> TermId {
        let operands = arguments.iter().enumerate().map(|(index, &(expr, term))| {
            let parameter = match builtin.typing() {
                Typing::Prototype(prototype) => Some(prototype.parameter(index)),
                Typing::Special(_) => None,
            };
            let uniform = parameter.filter(|it| it.is_uniform()).map(|it| it.name());
            Operand { role: parameter.and_then(|it| it.role()), uniform, expr, term }
        });
        let operation =
            Operation { expr, buffer: builtin.buffer_operation(), operands: operands.collect() };
        let result = match (builtin.effect(), builtin.fold(), arguments) {
            _ if operation.buffer.is_some() => return self.buffer_operation(&operation),
            (Some(effect), ..) => self.effect(effect, &operation),
            (_, Some(Fold::FirstArgument), &[(_, first), ..]) => Some(first),
            (.., &[(_, to), (_, from), (_, len)]) if copies_bytes(builtin) => {
                self.copy(to, from, len, expr).map(|()| to)
            }
            _ => None,
        };
        self.show(Event::Operation(&operation));
        if operation.operand(Role::Destination).is_none() {
            arguments.iter().for_each(|&argument| self.show(Event::PointedAccess(argument)));
        }
        if let [(pointer, _)] = *arguments
            && self.unit.types.is_pointer(self.type_of(pointer))
            && self.unit.types.is_bool(self.type_of(expr))
        {
            return self.memory_query(arguments, expr);
        }
        if builtin.is_noreturn() {
            self.halt(expr);
        }
        result.unwrap_or_else(|| self.opaque_call(arguments, expr))
    }

    pub(super) fn intrinsic_call(
        &mut self,
        function: &Function,
        arguments: &[Argument],
        expr: ExprId,
    ) -> Option<TermId> {
        let (buffer, roles) =
            buffer_intrinsic(self.unit, function).filter(|it| it.1.len() == arguments.len())?;
        let operand =
            |(role, &(expr, term))| Operand { role: Some(role), uniform: None, expr, term };
        let operands = roles.into_iter().zip(arguments).map(operand).collect();
        Some(self.buffer_operation(&Operation { expr, buffer: Some(buffer), operands }))
    }

    pub fn descriptor(&self, access: &Operation) -> Option<Descriptor> {
        match self.terms[access.operand(Role::Resource)?.term].kind {
            Kind::Descriptor(descriptor) => Some(descriptor),
            _ => None,
        }
    }

    /// The type of the numbers in the buffer, unless its base points to bytes or to anything.
    pub fn element_type(&self, access: &Operation) -> Option<TypeId> {
        let types = &self.unit.types;
        let ty =
            types.lane(types.innermost(self.pointee_at_origin(self.descriptor(access)?.base).id));
        (types.is_arithmetic(ty) && self.terms.size(ty) > 1).then_some(ty)
    }

    fn buffer_operation(&mut self, operation: &Operation) -> TermId {
        let earlier = self.warnings.len();
        self.show(Event::Operation(operation));
        let parts =
            [Role::Base, Role::Stride, Role::NumRecords, Role::Flags].map(|it| operation.term(it));
        let kind = match (parts, operation.buffer, operation.term(Role::Offset)) {
            ([Some(base), Some(stride), Some(size), Some(flags)], ..) => {
                let is_faulty = self.warnings.len() > earlier;
                Kind::Descriptor(Descriptor { base, stride, size, flags, is_faulty })
            }
            (_, Some(BufferOperation::Load), Some(offset)) => {
                Kind::Fetched(offset, self.element_type(operation))
            }
            _ => Kind::Unknown,
        };
        self.terms.input(kind, self.type_of(operation.expr), operation.expr)
    }

    fn effect(&mut self, effect: Effect, operation: &Operation) -> Option<TermId> {
        let (expr, ty) = (operation.expr, self.type_of(operation.expr));
        Some(match effect {
            Effect::LocalId(axis) => self.id(Id::Local(axis), expr),
            Effect::GroupId(_) => self.id(Id::Group, expr),
            Effect::GroupSize(axis) => self.id(Id::GroupSize(axis), expr),
            Effect::WaveSize => self.terms.number(self.wave().into(), ty, expr),
            Effect::CountLanes(first) => self.lanes_below(first, operation)?,
            Effect::Vote => {
                let items = self.required_group_size().map_or(u32::MAX, |it| it.iter().product());
                let range = Range::below(1 << self.wave().min(items));
                let mask = self.terms.bounded(Kind::Unknown, ty, expr, range);
                self.terms[mask].traits = Traits::LANE_MASK;
                mask
            }
            Effect::Broadcast => {
                let data = operation.term(Role::Data)?;
                self.terms.bounded(Kind::Broadcast(data), ty, expr, self.terms[data].range)
            }
            Effect::Shuffle => {
                self.terms.add(Kind::Shuffled(operation.term(Role::Data)?), ty, expr)
            }
            Effect::Reduce => self.unknown(expr),
            Effect::PerLane => {
                operation.operands.iter().for_each(|it| self.use_pointer(it.expr, it.term));
                self.id(Id::Own, expr)
            }
            Effect::Barrier => {
                if operation
                    .term(Role::Barrier)
                    .is_none_or(|it| self.terms.constant(it) == Some(-1))
                {
                    self.show(Event::Barrier(Barrier { call: expr, is_raw: true }));
                }
                return None;
            }
        })
    }

    /// With every bit of the mask set, this is how a lane finds its number.
    fn lanes_below(&mut self, first: u8, operation: &Operation) -> Option<TermId> {
        let ([mask, addend], expr) =
            (operation.operands.first_chunk()?.map(|it| it.term), operation.expr);
        if self.terms.constant(mask) != Some(u32::MAX.into()) {
            return Some(self.id(Id::Own, expr));
        }
        let lane = self.id(Id::Lane, expr);
        let [start, end] =
            [first, first + 32].map(|it| self.terms.number(it.into(), self.type_of(expr), expr));
        let lane = self.terms.extreme(CompareOp::Greater, lane, start, expr);
        let lane = self.terms.extreme(CompareOp::Less, lane, end, expr);
        let count = self.terms.arithmetic(ArithmeticOp::Subtract, lane, start, expr);
        Some(self.terms.arithmetic(ArithmeticOp::Add, count, addend, expr))
    }

    /// The answer to which memory a generic pointer is in.
    pub(super) fn memory_query(&mut self, arguments: &[Argument], expr: ExprId) -> TermId {
        let answer = match self.unit.types.pointee(self.type_of(expr)) {
            Some(_) => self.opaque_call(arguments, expr),
            None => self.unknown(expr),
        };
        self.terms[answer].traits |= Traits::FOLDED_LATER;
        answer
    }

    pub(super) fn opaque_call(&mut self, arguments: &[Argument], expr: ExprId) -> TermId {
        arguments.iter().for_each(|&(argument, term)| self.use_pointer(argument, term));
        self.function_of(arguments.iter().map(|it| it.1), expr)
    }

    /// The callee may write through an argument that is a pointer.
    pub(super) fn use_pointer(&mut self, argument: ExprId, term: TermId) {
        if self.unit.types.pointee(self.type_of(argument)).is_some_and(|it| !it.is_read_only()) {
            self.clobber(self.terms.address(term));
        }
    }
}

fn copies_bytes(builtin: Builtin) -> bool {
    use Custom::{Memcpy, MemcpyInline, Memmove};
    matches!(builtin.lowering(), Lowering::Custom(Memcpy | MemcpyInline | Memmove))
}
