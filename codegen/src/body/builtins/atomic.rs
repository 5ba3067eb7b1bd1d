//! Calls of the atomic builtins.
//!
//! A value that the operation cannot have acts as the strongest ordering or the widest scope.

use amdcc_builtins::{
    Atomic, AtomicFamily, AtomicOperation, AtomicParameter, AtomicUpdate, MemoryOrder,
};
use amdcc_llvm::build::{self, BuilderExt, SyncScope};
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::{IntKind, TypeId};
use inkwell::values::{BasicValue, InstructionOpcode, InstructionValue};
use inkwell::{AtomicRMWBinOp, IntPredicate};

use crate::body::choices::{Choice, cases, ordering};
use crate::body::memory::Address;
use crate::body::places::Place;
use crate::body::{Body, Operand};
use crate::builder::{Extension, splat_constant};
use crate::{IrType, IrValue, Result, unexpected};

/// The evaluated arguments of a call. Values are integers as wide as the object, except in
/// floating-point arithmetic.
#[derive(Default)]
pub(in crate::body) struct Arguments<'ctx> {
    object: Option<Address<'ctx>>,
    /// Whether to overlook a `volatile` on the object.
    pub is_never_volatile: bool,
    pub value: Option<IrValue<'ctx>>,
    expected: Option<IrValue<'ctx>>,
    /// Where the old value goes.
    destination: Option<Address<'ctx>>,
    weak: Option<Choice<'ctx>>,
    pub order: Option<Choice<'ctx>>,
    pub failure_order: Option<Choice<'ctx>>,
    pub scope: Option<Choice<'ctx>>,
}

/// One instruction, with all that is constant in it.
#[derive(Clone, Copy)]
struct Access {
    atomic: Atomic,
    ty: TypeId,
    order: MemoryOrder,
    scope: SyncScope,
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn atomic_builtin(
        &mut self,
        atomic: Atomic,
        written: &[ExprId],
    ) -> Result<Operand<'ctx>> {
        let Atomic(family, operation) = atomic;
        let ty = match operation {
            AtomicOperation::ThreadFence | AtomicOperation::SignalFence => TypeId::VOID,
            AtomicOperation::TestAndSet | AtomicOperation::Clear
                if family != AtomicFamily::Sync =>
            {
                TypeId::int(IntKind::UnsignedChar)
            }
            _ => self.pointee_type(written[0])?.id,
        };
        let mut arguments = Arguments::default();
        if atomic == Atomic(AtomicFamily::Sync, AtomicOperation::Clear) {
            arguments.order = Some(Choice::of(MemoryOrder::Release));
        }
        self.atomic_operation(atomic, ty, written, arguments)
    }

    /// On an object of type `ty`. `arguments` has those that are not `written`.
    pub(in crate::body) fn atomic_operation(
        &mut self,
        atomic: Atomic,
        ty: TypeId,
        written: &[ExprId],
        mut arguments: Arguments<'ctx>,
    ) -> Result<Operand<'ctx>> {
        let Atomic(family, operation) = atomic;
        if operation == AtomicOperation::Init {
            let (object, value) = (self.pointee(written[0])?, self.operand(written[1])?);
            self.store(&Place::Whole(object), self.unit.types.without_atomic(ty), value)?;
            return Ok(Operand::Void);
        }
        for (parameter, &argument) in atomic.parameters().into_iter().zip(written) {
            self.evaluate_atomic_argument(atomic, ty, parameter, argument, &mut arguments)?;
        }
        let scopes = family.scopes().iter().map(|&(number, name)| (number..=number, Some(name)));
        let scopes: Vec<_> =
            if arguments.scope.is_some() { scopes.collect() } else { vec![(0..=0, None)] };
        let outcome =
            self.dispatch(arguments.order, &cases(atomic.orders()), &mut |this, order| {
                this.dispatch(arguments.scope, &scopes, &mut |this, scope| {
                    let scope = this.sync_scope(atomic, order, scope);
                    this.atomic_instruction(Access { atomic, ty, order, scope }, &arguments)
                })
            })?;
        outcome.map_or(Ok(Operand::Void), |outcome| {
            self.atomic_result(operation, ty, outcome, &arguments)
        })
    }

    fn evaluate_atomic_argument(
        &mut self,
        Atomic(_, operation): Atomic,
        ty: TypeId,
        parameter: AtomicParameter,
        argument: ExprId,
        into: &mut Arguments<'ctx>,
    ) -> Result<()> {
        let computes =
            matches!(operation, AtomicOperation::FetchThen(_) | AtomicOperation::ThenFetch(_));
        let plain = self.unit.types.without_atomic(ty);
        match parameter {
            AtomicParameter::Object => {
                let object = self.pointee(argument)?.qualified(self.pointee_type(argument)?);
                let is_volatile = object.is_volatile && !into.is_never_volatile;
                into.object = Some(Address { is_volatile, ..object });
            }
            AtomicParameter::Value if computes && self.unit.types.is_float(plain) => {
                into.value = Some(self.scalar(argument)?);
            }
            AtomicParameter::Value
                if computes && self.unit.types.is_integer(self.type_of(argument)) =>
            {
                let value = self.scalar(argument)?;
                into.value =
                    Some(self.builder.resize(value, self.atomic_bits(ty), Extension::Zero));
            }
            AtomicParameter::Value | AtomicParameter::Comparand => {
                let value = self.operand(argument)?;
                let bits = Some(self.same_bits(self.pack_atomic(value, ty)?, self.atomic_bits(ty)));
                match parameter {
                    AtomicParameter::Value => into.value = bits,
                    _ => into.expected = bits,
                }
            }
            AtomicParameter::Source | AtomicParameter::Expected => {
                let address = self.pointee(argument)?;
                let bits = Some(self.load_bits(address, self.atomic_bits(ty)));
                match parameter {
                    AtomicParameter::Source => into.value = bits,
                    _ => (into.expected, into.destination) = (bits, Some(address)),
                }
            }
            AtomicParameter::Destination => into.destination = Some(self.pointee(argument)?),
            AtomicParameter::Weak => into.weak = Some(self.choice(argument)?),
            AtomicParameter::Order => into.order = Some(self.choice(argument)?),
            AtomicParameter::FailureOrder => into.failure_order = Some(self.choice(argument)?),
            AtomicParameter::Scope => into.scope = Some(self.choice(argument)?),
        }
        Ok(())
    }

    fn atomic_bits(&self, ty: TypeId) -> IrType<'ctx> {
        self.types.integer(self.types.size(ty) * 8).into()
    }

    /// In OpenCL's model only `seq_cst` orders other address spaces than the one accessed, and the
    /// device is the default scope.
    fn sync_scope(&self, atomic: Atomic, order: MemoryOrder, given: Option<&str>) -> SyncScope {
        let (name, is_opencl) = match (atomic, given) {
            (Atomic(family, _), Some(name)) => (name, family == AtomicFamily::OpenCl),
            (Atomic(_, AtomicOperation::SignalFence), _) => ("singlethread", false),
            (Atomic(AtomicFamily::Sync, _) | Atomic(_, AtomicOperation::ThreadFence), _) => {
                ("", false)
            }
            _ if self.unit.language.is_opencl() => ("agent", true),
            _ => ("", false),
        };
        let context = self.shared.context;
        match name {
            _ if !is_opencl || order == MemoryOrder::Sequential => context.sync_scope(name),
            "" => context.sync_scope("one-as"),
            _ => context.sync_scope(&format!("{name}-one-as")),
        }
    }

    /// Gives the old value, or for a comparison the pair that `cmpxchg` gives.
    fn atomic_instruction(
        &mut self,
        access: Access,
        arguments: &Arguments<'ctx>,
    ) -> Result<Option<IrValue<'ctx>>> {
        use AtomicOperation::*;
        let Access { atomic: Atomic(family, operation), ty, order, scope } = access;
        let Some(object) = arguments.object else {
            if order != MemoryOrder::Relaxed {
                self.builder.at_end().fence(ordering(order), scope);
            }
            return Ok(None);
        };
        let bits = self.atomic_bits(ty);
        // Like the instructions that update, loads and stores count on a naturally aligned object.
        let object = Address { align: object.align.max(self.unit.types.align(ty)), ..object };
        let value =
            arguments.value.unwrap_or(splat_constant(bits, (operation == TestAndSet).into()));
        if let Some(expected) = arguments.expected {
            return self.compare_exchange(access, object, [expected, value], arguments);
        }
        let update = match operation {
            Load | LoadIndirect => {
                let loaded = self.load_bits(object, bits);
                if let Some(load) = loaded.as_instruction_value() {
                    build::set_atomic(load, ordering(order), scope);
                }
                return Ok(Some(loaded));
            }
            Store | StoreIndirect | Clear => {
                build::set_atomic(self.store_bits(object, value), ordering(order), scope);
                return Ok(None);
            }
            FetchThen(update) | ThenFetch(update) => self.read_modify_write(update, ty),
            _ => AtomicRMWBinOp::Xchg,
        };
        let old =
            self.builder.at_end().atomic_rmw(update, object.pointer, value, ordering(order), scope);
        self.describe_update(old.as_instruction_value(), family, object);
        if family != AtomicFamily::Sync {
            self.assume_coarse_grained(old);
        }
        Ok(Some(old))
    }

    fn compare_exchange(
        &mut self,
        Access { atomic: Atomic(family, operation), order, scope, .. }: Access,
        object: Address<'ctx>,
        [expected, value]: [IrValue<'ctx>; 2],
        arguments: &Arguments<'ctx>,
    ) -> Result<Option<IrValue<'ctx>>> {
        let by_name = Choice::Known((operation == AtomicOperation::CompareExchangeWeak).into());
        let (weak, failures) = (arguments.weak.unwrap_or(by_name), cases(MemoryOrder::OF_LOADS));
        self.dispatch(Some(weak), &[(1..=1, true), (0..=0, false)], &mut |this, is_weak| {
            this.dispatch(arguments.failure_order, &failures, &mut |this, failure| {
                let (success, failure) = (ordering(order), ordering(failure));
                let builder = this.builder.at_end();
                let pair = builder.compare_exchange(
                    object.pointer,
                    expected,
                    value,
                    success,
                    failure,
                    scope,
                );
                this.describe_update(pair.as_instruction(), family, object);
                if let Some(instruction) = pair.as_instruction().filter(|_| is_weak) {
                    build::set_weak(instruction);
                }
                Ok(Some(pair.into()))
            })
        })
    }

    /// OpenCL's atomic objects are never private, which spares a flat access a test.
    fn describe_update(
        &self,
        update: Option<InstructionValue<'ctx>>,
        family: AtomicFamily,
        object: Address<'ctx>,
    ) {
        if family == AtomicFamily::OpenCl
            && object.pointer.get_type().get_address_space() == 0.into()
        {
            self.annotate(update, "noalias.addrspace", self.shared.integer_node([5, 6]));
        }
        if let Some(update) = update.filter(|_| object.is_volatile && family != AtomicFamily::Sync)
        {
            update.set_volatile(true).expect("it accesses memory");
        }
    }

    fn read_modify_write(&self, update: AtomicUpdate, ty: TypeId) -> AtomicRMWBinOp {
        use AtomicRMWBinOp::*;
        let plain = self.unit.types.without_atomic(ty);
        let by_type = |float, signed, unsigned| self.by_kind(plain, [float, signed, unsigned]);
        match update {
            AtomicUpdate::Add => by_type(FAdd, Add, Add),
            AtomicUpdate::Sub => by_type(FSub, Sub, Sub),
            AtomicUpdate::Min => by_type(FMin, Min, UMin),
            AtomicUpdate::Max => by_type(FMax, Max, UMax),
            AtomicUpdate::UnsignedMin => UMin,
            AtomicUpdate::UnsignedMax => UMax,
            AtomicUpdate::And => And,
            AtomicUpdate::Or => Or,
            AtomicUpdate::Xor => Xor,
            AtomicUpdate::Nand => Nand,
            AtomicUpdate::Increment => UIncWrap,
            AtomicUpdate::Decrement => UDecWrap,
        }
    }

    fn atomic_result(
        &mut self,
        operation: AtomicOperation,
        ty: TypeId,
        outcome: IrValue<'ctx>,
        arguments: &Arguments<'ctx>,
    ) -> Result<Operand<'ctx>> {
        let bits = match (operation, arguments.expected, arguments.destination) {
            (AtomicOperation::CompareSwapValue, ..) => self.builder.extract_field(outcome, 0),
            (_, Some(_), destination) => {
                let succeeded = self.builder.extract_field(outcome, 1);
                if let Some(destination) = destination {
                    let (failed, end) = (self.builder.label(), self.builder.label());
                    self.builder.branch(succeeded, end, failed);
                    self.builder.bind(failed);
                    let seen = self.builder.extract_field(outcome, 0);
                    self.store_bits(destination, seen);
                    self.builder.bind(end);
                }
                return Ok(Operand::Scalar(succeeded));
            }
            (_, None, Some(destination)) => {
                self.store_bits(destination, outcome);
                return Ok(Operand::Void);
            }
            (AtomicOperation::TestAndSet, ..) => {
                return Ok(Operand::Scalar(self.compare_with(IntPredicate::NE, outcome, 0)));
            }
            (AtomicOperation::ThenFetch(update), ..) => {
                let new = arguments.value.and_then(|value| {
                    self.redo(self.read_modify_write(update, ty), outcome, value)
                });
                new.ok_or_else(|| unexpected(self.span, "an update that gives its result"))?
            }
            _ => outcome,
        };
        Ok(self.unpack_atomic(bits, ty))
    }

    /// What `atomicrmw` stored.
    fn redo(
        &self,
        update: AtomicRMWBinOp,
        old: IrValue<'ctx>,
        value: IrValue<'ctx>,
    ) -> Option<IrValue<'ctx>> {
        use AtomicRMWBinOp::*;
        use InstructionOpcode as Opcode;
        let binary = |opcode| Some(self.builder.binary(opcode, old, value));
        let call = |name| Some(self.apply(name, &[old, value]));
        match update {
            Add => binary(Opcode::Add),
            Sub => binary(Opcode::Sub),
            FAdd => binary(Opcode::FAdd),
            FSub => binary(Opcode::FSub),
            And => binary(Opcode::And),
            Or => binary(Opcode::Or),
            Xor => binary(Opcode::Xor),
            Nand => Some(self.with_constant(Opcode::Xor, binary(Opcode::And)?, -1)),
            Min => call("llvm.smin"),
            Max => call("llvm.smax"),
            UMin => call("llvm.umin"),
            UMax => call("llvm.umax"),
            FMin => call("llvm.minnum"),
            FMax => call("llvm.maxnum"),
            _ => None,
        }
    }
}
