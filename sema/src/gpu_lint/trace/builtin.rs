//! Builtins, library functions and intrinsics, by what their rows say of them.

use amdcc_builtins::library::{
    Atomic, Axial, Common, Expansion, Group, Integer, LibraryFunction, Memory, SubGroup, WorkItem,
};
use amdcc_builtins::{
    AtomicOperation, BufferOperation, Builtin, Custom, Effect, Fold, Lowering, Role, Typing,
};

use super::{Barrier, Tracer};
use crate::gpu_lint::survey::buffer_intrinsic;
use crate::gpu_lint::term::{Descriptor, Id, Kind, Range, TermId, Traits};
use crate::tree::{ArithmeticOp, CompareOp, ExprId, Function};

/// The most work-items in a group, on any processor.
const MAX_GROUP_SIZE: u32 = 1024;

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
        self.check_operation(&operation);
        if operation.operand(Role::Destination).is_none() {
            arguments
                .iter()
                .for_each(|&(argument, term)| self.check_pointed_access(argument, term));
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

    fn buffer_operation(&mut self, operation: &Operation) -> TermId {
        let earlier = self.warnings.len();
        self.check_operation(operation);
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
                    self.check_barrier(Barrier { call: expr, is_raw: true });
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

    pub(super) fn library_call(
        &mut self,
        function: LibraryFunction,
        arguments: &[Argument],
        expr: ExprId,
    ) -> TermId {
        if function.collective() == Some(Group::WorkGroup) {
            self.check_barrier(Barrier { call: expr, is_raw: false });
        }
        if function.collective().is_some() {
            self.check_group_copy(arguments);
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
            (Expansion::Atomic(atomic), &[(address, pointer), ..]) => {
                self.check_pointed_access(address, pointer);
                if atomic == Atomic::Ordered(AtomicOperation::Load) {
                    return None;
                }
                arguments.iter().for_each(|&(argument, term)| self.use_pointer(argument, term));
                Id::Own
            }
            (Expansion::Memory(Memory::Load), &[(_, index), pointer]) => {
                self.check_vector_access(pointer, index, self.type_of(expr));
                return None;
            }
            (Expansion::Memory(Memory::Store), &[(data, _), (_, index), pointer]) => {
                self.check_vector_access(pointer, index, self.type_of(data));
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

    /// The answer to which memory a generic pointer is in.
    fn memory_query(&mut self, arguments: &[Argument], expr: ExprId) -> TermId {
        let answer = match self.unit.types.pointee(self.type_of(expr)) {
            Some(_) => self.opaque_call(arguments, expr),
            None => self.unknown(expr),
        };
        self.terms[answer].traits |= Traits::FOLDED_LATER;
        answer
    }

    /// A whole number of work-groups.
    fn global_size(&mut self, axis: u8, expr: ExprId) -> TermId {
        let (groups, size) = (self.unknown(expr), self.id(Id::GroupSize(axis), expr));
        self.terms.arithmetic(ArithmeticOp::Multiply, groups, size, expr)
    }

    /// `get_global_id(0) / 64` is how a program that is launched in groups of 64 numbers them.
    pub(super) fn note_group_number(&mut self, op: ArithmeticOp, id: TermId, by: TermId) {
        let Kind::Id(Id::Global(0)) = self.terms[self.terms.unconverted(id)].kind else { return };
        match (op, self.terms.constant(by)) {
            (ArithmeticOp::Divide, Some(width)) => self.imply_width(width),
            (ArithmeticOp::ShiftRight, Some(count @ 0..32)) => self.imply_width(1 << count),
            _ => {}
        }
    }

    pub(super) fn imply_width(&mut self, width: i128) {
        if (32..=256).contains(&width) && width % 32 == 0 {
            self.implied_width.get_or_insert(width as u32);
        }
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

    fn opaque_call(&mut self, arguments: &[Argument], expr: ExprId) -> TermId {
        arguments.iter().for_each(|&(argument, term)| self.use_pointer(argument, term));
        self.function_of(arguments.iter().map(|it| it.1), expr)
    }

    /// The callee may write through an argument that is a pointer.
    fn use_pointer(&mut self, argument: ExprId, term: TermId) {
        if self.unit.types.pointee(self.type_of(argument)).is_some_and(|it| !it.is_read_only()) {
            self.clobber(self.terms.address(term));
        }
    }

    fn id(&mut self, id: Id, expr: ExprId) -> TermId {
        let required = self.required_group_size();
        let size = |axis: u8| required.map(|size| i128::from(size[usize::from(axis)]));
        let most = i128::from(required.map_or(MAX_GROUP_SIZE, |size| size.iter().product()));
        if let Id::Local(axis) = id {
            self.dimensions = self.dimensions.max(axis + 1);
        }
        let range = match id {
            Id::Local(axis) => Range::below(size(axis).unwrap_or(most)),
            Id::GroupSize(axis) => size(axis).map_or(Range { low: 1, high: most }, Range::single),
            Id::LocalLinear => Range::below(most),
            Id::Lane => Range::below(self.wave().into()),
            Id::Wave => Range::below((most - 1) / i128::from(self.wave()) + 1),
            Id::Global(_) | Id::Group => Range::below(1 << 32),
            Id::Own => Range::ANY,
        };
        self.terms.bounded(Kind::Id(id), self.type_of(expr), expr, range)
    }

    /// Unless no launch can have it.
    pub fn required_group_size(&self) -> Option<[u32; 3]> {
        let items =
            |size: &[u32; 3]| size.iter().fold(1, |items: u32, &it| items.saturating_mul(it));
        self.launch.required_group_size.filter(|size| (1..=MAX_GROUP_SIZE).contains(&items(size)))
    }

    pub fn wave(&self) -> u32 {
        self.target.ask(|it| it.wave_size() as u32)
    }
}

fn copies_bytes(builtin: Builtin) -> bool {
    use Custom::{Memcpy, MemcpyInline, Memmove};
    matches!(builtin.lowering(), Lowering::Custom(Memcpy | MemcpyInline | Memmove))
}
