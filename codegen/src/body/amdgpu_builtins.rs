//! The AMDGPU builtins that are more than one call of an intrinsic.

use std::collections::BTreeSet;

use amdcc_builtins::{Amdgpu, CodeObjectVersion, Update};
use amdcc_llvm::build::{BuilderExt, SyncScope};
use amdcc_sema::tree::{Conversion, ExprId, ExprKind};
use amdcc_sema::types::{AddressSpace, TypeId};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::values::{BasicValue, InstructionOpcode};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};

use super::Body;
use super::memory::Address;
use crate::builder::{Extension, splat_constant};
use crate::{IrType, IrValue, Result, unexpected};

/// A block of memory that the runtime fills in for a kernel.
pub(super) struct Block {
    intrinsic: &'static str,
    size: u64,
    align: u64,
}

pub(super) const DISPATCH_PACKET: Block =
    Block { intrinsic: "llvm.amdgcn.dispatch.ptr", size: 64, align: 4 };
pub(super) const IMPLICIT_ARGUMENTS: Block =
    Block { intrinsic: "llvm.amdgcn.implicitarg.ptr", size: 256, align: 8 };

pub(super) const MAX_WORK_GROUP_SIZE: u64 = 1024;

/// In the order of `__MEMORY_SCOPE_SYSTEM` to `__MEMORY_SCOPE_CLUSTR`.
const NUMBERED_SCOPES: [&str; 6] =
    ["", "agent", "workgroup", "wavefront", "singlethread", "cluster"];

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn amdgpu_builtin(
        &mut self,
        operation: Amdgpu,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<Option<IrValue<'ctx>>> {
        const UPDATE_DPP: &str = "llvm.amdgcn.update.dpp";
        let value = match operation {
            Amdgpu::Fence => return self.named_fence(arguments).map(|()| None),
            Amdgpu::ScheduleGroup => return self.schedule_group(arguments).map(|()| None),
            Amdgpu::Atomic(update) => self.amdgpu_atomic(update, arguments)?,
            Amdgpu::UpdateDpp => self.move_across_lanes(UPDATE_DPP, 0, arguments, 2, ty)?,
            Amdgpu::MoveDpp => self.move_across_lanes(UPDATE_DPP, 1, arguments, 1, ty)?,
            Amdgpu::MoveDpp8 => {
                self.move_across_lanes("llvm.amdgcn.mov.dpp8", 0, arguments, 1, ty)?
            }
            Amdgpu::HighLanes => self.high_lanes()?,
            Amdgpu::BufferPointer => {
                let resource = self.scalar(arguments[0])?;
                self.pointer_as(resource.into_pointer_value(), ty)
            }
            Amdgpu::DispatchPacket => {
                self.pointer_as(self.runtime_block(&DISPATCH_PACKET)?.pointer, ty)
            }
            Amdgpu::ImplicitArguments => {
                self.pointer_as(self.runtime_block(&IMPLICIT_ARGUMENTS)?.pointer, ty)
            }
            Amdgpu::GridSize(axis) => self.read_size(&DISPATCH_PACKET, 12, axis, 0, ty)?,
            Amdgpu::WorkGroupSize(axis) => {
                let (block, start) = match self.shared.target.code_object_version() {
                    CodeObjectVersion::V4 => (&DISPATCH_PACKET, 4),
                    _ => (&IMPLICIT_ARGUMENTS, 12),
                };
                self.read_size(block, start, axis, MAX_WORK_GROUP_SIZE + 1, ty)?
            }
        };
        Ok(Some(value))
    }

    fn named_fence(&mut self, arguments: &[ExprId]) -> Result<()> {
        let &[order, scope, ref spaces @ ..] = arguments else {
            return Err(unexpected(self.span, "an order and a scope"));
        };
        let fence =
            self.builder.at_end().fence(self.constant_order(order), self.constant_scope(scope));
        let spaces = spaces.iter().map(|&space| self.constant_string(space));
        let spaces = spaces.collect::<Result<BTreeSet<_>>>()?;
        let tag = |space: &String| self.shared.string_node(["amdgpu-synchronize-as", space]);
        let tags = match Vec::from_iter(spaces.iter().map(tag))[..] {
            [] => return Ok(()),
            [only] => only,
            ref several => self.shared.node(several.iter().map(|&tag| tag.into())),
        };
        self.annotate(Some(fence), "mmra", tags);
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

    /// From `__ATOMIC_RELAXED` to `__ATOMIC_SEQ_CST`, which any other number means too.
    fn constant_order(&self, order: ExprId) -> AtomicOrdering {
        match self.unit.evaluate_integer(order) {
            Some(0) => AtomicOrdering::Monotonic,
            Some(1 | 2) => AtomicOrdering::Acquire,
            Some(3) => AtomicOrdering::Release,
            Some(4) => AtomicOrdering::AcquireRelease,
            _ => AtomicOrdering::SequentiallyConsistent,
        }
    }

    /// By name or by number. An unknown number means the whole system.
    fn constant_scope(&self, scope: ExprId) -> SyncScope {
        let numbered = || {
            let number = usize::try_from(self.unit.evaluate_integer(scope)?).ok()?;
            NUMBERED_SCOPES.get(number).copied()
        };
        let name = self.unit.evaluate_string(scope);
        self.shared.context.sync_scope(name.as_deref().or_else(numbered).unwrap_or_default())
    }

    /// Calls `name` with `undefined` poison values, then `arguments`, of which `moved` are data.
    fn move_across_lanes(
        &mut self,
        name: &str,
        undefined: usize,
        arguments: &[ExprId],
        moved: usize,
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
        let result = self.valued_intrinsic(name, &[register.into()], &operands)?;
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
        let id = splat_constant(self.shared.context.i32_type().into(), id);
        let operands = [self.scalar(mask)?, self.scalar(size)?, id];
        self.intrinsic("llvm.amdgcn.sched.group.barrier", &[], &operands);
        Ok(())
    }

    fn high_lanes(&self) -> Result<IrValue<'ctx>> {
        let context = self.shared.context;
        let all = context.bool_type().const_all_ones().into();
        let mask =
            self.valued_intrinsic("llvm.amdgcn.ballot", &[context.i64_type().into()], &[all])?;
        let high = self.builder.binary(InstructionOpcode::LShr, mask, self.index(32).into());
        Ok(self.builder.resize(high, context.i32_type(), Extension::Zero))
    }

    fn valued_intrinsic(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        arguments: &[IrValue<'ctx>],
    ) -> Result<IrValue<'ctx>> {
        let result = self.intrinsic(name, overloads, arguments);
        result.ok_or_else(|| unexpected(self.span, "an intrinsic with a result"))
    }

    pub(super) fn runtime_block(&self, block: &Block) -> Result<Address<'ctx>> {
        let call = self.intrinsic_call(block.intrinsic, &[], &[]);
        for (name, value) in [("align", block.align), ("dereferenceable", block.size)] {
            let kind = Attribute::get_named_enum_kind_id(name);
            let attribute = self.shared.context.create_enum_attribute(kind, value);
            call.add_attribute(AttributeLoc::Return, attribute);
        }
        let pointer = call.try_as_basic_value().basic();
        let pointer = pointer.ok_or_else(|| unexpected(self.span, "a pointer"))?;
        let align = self.unit.types.align(TypeId::INT);
        Ok(Address::new(pointer.into_pointer_value(), align))
    }

    /// One of three sizes that stand at `start`, each from 1 up to `end`, which may have wrapped to 0.
    fn read_size(
        &self,
        block: &Block,
        start: u64,
        axis: u8,
        end: u64,
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let offset = start + u64::from(axis) * self.types.size(ty);
        let integer = self.types.value(ty);
        let size = self.load_bits(self.offset_by(self.runtime_block(block)?, offset), integer);
        let bounds = [1, end].map(|bound| integer.into_int_type().const_int(bound, false).into());
        let load = size.as_instruction_value();
        self.annotate(load, "range", self.shared.node(bounds));
        for kind in ["invariant.load", "noundef"] {
            self.annotate(load, kind, self.shared.node([]));
        }
        Ok(size)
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
