//! The AMDGPU builtins that are more than one call of an intrinsic.

use std::collections::BTreeSet;

use amdcc_builtins::{Amdgpu, AtomicFamily, MemoryOrder, Update};
use amdcc_llvm::build::{BuilderExt, SyncScope};
use amdcc_sema::tree::{Conversion, ExprId, ExprKind};
use amdcc_sema::types::{AddressSpace, TypeId};
use inkwell::values::{BasicValue, InstructionOpcode};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};

use crate::body::Body;
use crate::body::choices::ordering;
use crate::body::launch::{DISPATCH_PACKET, Field, IMPLICIT_ARGUMENTS};
use crate::builder::Extension;
use crate::{IrValue, Result, unexpected};

/// How a builtin calls an intrinsic that moves data between lanes.
struct LaneMove {
    intrinsic: &'static str,
    /// How many poison operands come before the builtin's arguments.
    undefined: usize,
    /// How many of those arguments are data. The rest are controls.
    moved: usize,
}

const UPDATE_DPP: LaneMove =
    LaneMove { intrinsic: "llvm.amdgcn.update.dpp", undefined: 0, moved: 2 };
const MOVE_DPP: LaneMove = LaneMove { undefined: 1, moved: 1, ..UPDATE_DPP };
const MOVE_DPP8: LaneMove = LaneMove { intrinsic: "llvm.amdgcn.mov.dpp8", undefined: 0, moved: 1 };

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn amdgpu_builtin(
        &mut self,
        operation: Amdgpu,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        let value = match operation {
            Amdgpu::Fence => return self.named_fence(arguments).map(|()| None),
            Amdgpu::ScheduleGroup => return self.schedule_group(arguments).map(|()| None),
            Amdgpu::Atomic(update) => self.amdgpu_atomic(update, arguments)?,
            Amdgpu::UpdateDpp => self.move_across_lanes(UPDATE_DPP, arguments, ty)?,
            Amdgpu::MoveDpp => self.move_across_lanes(MOVE_DPP, arguments, ty)?,
            Amdgpu::MoveDpp8 => self.move_across_lanes(MOVE_DPP8, arguments, ty)?,
            Amdgpu::HighLanes => self.high_lanes(),
            Amdgpu::BufferPointer => {
                let resource = self.scalar(arguments[0])?;
                self.pointer_as(resource.into_pointer_value(), ty)
            }
            Amdgpu::DispatchPacket => {
                self.pointer_as(self.runtime_block(&DISPATCH_PACKET).pointer, ty)
            }
            Amdgpu::ImplicitArguments => {
                self.pointer_as(self.runtime_block(&IMPLICIT_ARGUMENTS).pointer, ty)
            }
            Amdgpu::GridSize(axis) => {
                let size = self.launch_field(Field::GridSize, axis.into());
                self.promise_range(size, 1, 0);
                size
            }
            Amdgpu::WorkGroupSize(axis) => self.launch_field(Field::GroupSize, axis.into()),
        };
        Ok(Some(value))
    }

    fn named_fence(&self, arguments: &[ExprId]) -> Result<()> {
        let &[order, scope, ref spaces @ ..] = arguments else {
            return Err(unexpected(self.span, "an order and a scope"));
        };
        let spaces = spaces.iter().map(|&space| self.constant_string(space));
        let spaces = spaces.collect::<Result<BTreeSet<_>>>()?;
        self.fence(self.constant_order(order), self.constant_scope(scope), spaces);
        Ok(())
    }

    fn amdgpu_atomic(&mut self, update: Update, arguments: &[ExprId]) -> Result<IrValue<'ctx>> {
        let &[pointer, value, ref options @ ..] = arguments else {
            return Err(unexpected(self.span, "an address and a value"));
        };
        let (address, given) = (self.scalar(pointer)?.into_pointer_value(), self.scalar(value)?);
        let operand = match update {
            Update::BFloatAdd => {
                self.same_bits(given, self.shared.context.bf16_type().vec_type(2).into())
            }
            _ => given,
        };
        let (order, scope) = match *options {
            [order, scope, ..] => (self.constant_order(order), self.constant_scope(scope)),
            _ => (AtomicOrdering::Monotonic, self.shared.context.sync_scope("agent")),
        };
        let old =
            self.builder.at_end().atomic_rmw(operation(update), address, operand, order, scope);
        let instruction = old.as_instruction_value();
        let is_volatile = match options.get(2) {
            Some(&flag) => self.unit.known_condition(flag) == Some(true),
            None => self.was_volatile(pointer)?,
        };
        if let Some(instruction) = instruction.filter(|_| is_volatile) {
            instruction.set_volatile(true).expect("it accesses memory");
        }
        // These builtins promise the hardware's own instruction, not a loop that is right everywhere.
        if self.space_of(self.type_of(pointer)).number() != AddressSpace::Local.number() {
            self.annotate(instruction, "amdgpu.no.fine.grained.memory", self.shared.node([]));
            if update == Update::FloatAdd
                && self.unit.types.same(self.type_of(value), TypeId::FLOAT)
            {
                self.annotate(instruction, "amdgpu.ignore.denormal.mode", self.shared.node([]));
            }
        }
        Ok(self.same_bits(old, given.get_type()))
    }

    /// Whether `pointer` pointed to something volatile before it became an argument.
    fn was_volatile(&self, mut pointer: ExprId) -> Result<bool> {
        if let ExprKind::Convert(Conversion::Pointer | Conversion::Relabel, original) =
            self.unit.exprs[pointer].kind
        {
            pointer = original;
        }
        Ok(self.pointee_type(pointer)?.is_volatile())
    }

    /// An unknown number means the strongest.
    fn constant_order(&self, order: ExprId) -> AtomicOrdering {
        let named = self.unit.evaluate_integer(order).and_then(|number| {
            MemoryOrder::ALL.iter().copied().find(|order| order.numbers().contains(&number))
        });
        ordering(named.unwrap_or(MemoryOrder::Sequential))
    }

    /// By name or by number. An unknown number means the whole system.
    fn constant_scope(&self, scope: ExprId) -> SyncScope {
        let numbered = || {
            let number = self.unit.evaluate_integer(scope)?;
            AtomicFamily::Scoped
                .scopes()
                .iter()
                .find(|scope| scope.0 == number)
                .map(|scope| scope.1)
        };
        let name = self.unit.evaluate_string(scope);
        self.shared.context.sync_scope(name.as_deref().or_else(numbered).unwrap_or_default())
    }

    fn move_across_lanes(
        &mut self,
        LaneMove { intrinsic, undefined, moved }: LaneMove,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let (own, bits) = (self.types.value(ty), self.types.size(ty) * 8);
        let exact = if own.is_int_type() { own } else { self.types.integer(bits).into() };
        let register = self.types.integer(bits.max(32));
        let mut operands = vec![register.get_poison().into(); undefined];
        for (index, &argument) in arguments.iter().enumerate() {
            let value = self.scalar(argument)?;
            operands.push(match index < moved {
                true => {
                    self.builder.resize(self.same_bits(value, exact), register, Extension::Zero)
                }
                false => value,
            });
        }
        let result = self.result_of(intrinsic, &[register.into()], &operands);
        Ok(self.same_bits(self.builder.resize(result, exact, Extension::Zero), own))
    }

    /// LLVM keeps the IDs in a map that reserves the two extreme keys, which corrupt its heap.
    fn schedule_group(&mut self, arguments: &[ExprId]) -> Result<()> {
        let &[mask, size, id] = arguments else {
            return Err(unexpected(self.span, "a mask, a size and an ID"));
        };
        let id =
            self.unit.evaluate_integer(id).ok_or_else(|| unexpected(self.span, "a constant"))?;
        let id = id.clamp((i32::MIN + 1).into(), (i32::MAX - 1).into());
        let operands = [self.scalar(mask)?, self.scalar(size)?, self.int(id)];
        self.intrinsic("llvm.amdgcn.sched.group.barrier", &[], &operands);
        Ok(())
    }

    fn high_lanes(&self) -> IrValue<'ctx> {
        let wide = self.shared.context.i64_type().into();
        let mask = self.result_of("llvm.amdgcn.ballot", &[wide], &[self.flag(true)]);
        self.as_uint(self.with_constant(InstructionOpcode::LShr, mask, 32))
    }
}

fn operation(update: Update) -> AtomicRMWBinOp {
    match update {
        Update::Increment => AtomicRMWBinOp::UIncWrap,
        Update::Decrement => AtomicRMWBinOp::UDecWrap,
        Update::FloatAdd | Update::BFloatAdd => AtomicRMWBinOp::FAdd,
        Update::FloatMin => AtomicRMWBinOp::FMin,
        Update::FloatMax => AtomicRMWBinOp::FMax,
    }
}
