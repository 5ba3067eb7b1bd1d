//! Follows a variable's address to all that is done with it.
//!
//! The walk goes through offsets, casts, `phi`, `select`, and pointer variables that are only loaded
//! and stored. It gives each pointer the offset within a row that it has on the first path there,
//! and checks at the end that the other paths agree. It goes on past an obstacle, since accesses are
//! split in any case.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{Constant, Layout, Opcode::*, Type, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::{accessed_type, carrier};
use super::obstacle::Obstacle;
use super::shape::Shape;
use super::transfers::{self, Transfer};
use crate::analysis::{KnownAlignment, accesses_to, variable_at};
use crate::messages::LayoutReason as Reason;

#[derive(Default)]
pub(super) struct Uses<'m> {
    /// The instructions that give pointers into the variable.
    pub pointers: Vec<Value<'m>>,
    /// Loads, stores and atomics.
    pub accesses: Vec<Value<'m>>,
    pub transfers: Vec<Transfer<'m>>,
    pub comparisons: Vec<Value<'m>>,
    pub lifetime_markers: Vec<Value<'m>>,
    /// The stores of `pointers` into pointer variables.
    pub pointer_stores: Vec<Value<'m>>,
    /// In bytes from the start of its row, for the variable and each of `pointers`.
    offsets: FxHashMap<Value<'m>, u64>,
    obstacles: Vec<Obstacle>,
}

struct Walk<'m, 'ctx> {
    module: &'m Module<'ctx>,
    layout: Layout<'m>,
    shape: Shape<'m>,
    uses: Uses<'m>,
    pending: Vec<Value<'m>>,
    calls: Vec<Value<'m>>,
    pointer_variables: FxHashSet<Value<'m>>,
    /// Values that must all be pointers into the variable, at that offset if there is one, each
    /// with the instruction that joins them.
    joined: Vec<(Value<'m>, Option<u64>, Value<'m>)>,
}

impl<'m> Uses<'m> {
    /// Constants that are built on `variable` must have been expanded.
    pub fn of(module: &'m Module, variable: Value<'m>, shape: Shape<'m>) -> Uses<'m> {
        let mut walk = Walk {
            module,
            layout: Layout::of(module),
            shape,
            uses: Uses { offsets: FxHashMap::from_iter([(variable, 0)]), ..Uses::default() },
            pending: vec![variable],
            calls: Vec::new(),
            pointer_variables: FxHashSet::default(),
            joined: Vec::new(),
        };
        let mut seen = FxHashSet::default();
        while let Some(pointer) = walk.pending.pop() {
            for user in pointer.live_users() {
                walk.visit(user, pointer, seen.insert(user));
            }
        }
        walk.finish()
    }

    /// `None` for a pointer that is not into the variable.
    pub fn offset_of(&self, pointer: Value<'m>) -> Option<u64> {
        self.offsets.get(&pointer).copied()
    }

    /// In the order of the source.
    pub fn first_obstacle(&self) -> Option<&Obstacle> {
        self.obstacles.iter().min_by_key(|obstacle| {
            obstacle.position.as_ref().map_or((u32::MAX, 0), |at| (at.line, at.column))
        })
    }

    pub fn is_written(&self) -> bool {
        let mut destinations = self.transfers.iter().filter_map(|it| it.call.argument(0));
        self.accesses.iter().any(|access| access.opcode() != Some(LLVMLoad))
            || destinations.any(|pointer| self.offset_of(pointer).is_some())
    }

    pub fn has_variable_lane(&self) -> bool {
        let mut users = self.accesses.iter().flat_map(|access| access.users());
        users.any(|user| super::lanes::index_of(user).is_some_and(|index| !index.is_constant()))
    }

    fn obstruct(&mut self, reason: Reason, at: Value<'m>) {
        self.obstacles.push(Obstacle { reason, position: at.position() });
    }
}

impl<'m> Walk<'m, '_> {
    fn visit(&mut self, user: Value<'m>, pointer: Value<'m>, is_first_visit: bool) {
        let offset = self.uses.offsets[&pointer];
        let is_used_once = || user.operands().filter(|&operand| operand == pointer).count() == 1;
        match user.opcode().filter(|_| user.is_instruction()) {
            Some(LLVMStore) if user.operand(0) == Some(pointer) => self.store_pointer(user, offset),
            Some(LLVMLoad | LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg)
                if user.accessed_pointer().is_some_and(|(address, _)| address == pointer)
                    && is_used_once() =>
            {
                self.access(user, offset);
            }
            Some(LLVMAtomicRMW | LLVMAtomicCmpXchg) => self.uses.obstruct(Reason::Stored, user),
            _ if !is_first_visit => {}
            Some(LLVMGetElementPtr) => self.step(user, offset),
            Some(LLVMAddrSpaceCast | LLVMBitCast) => self.reach(user, offset),
            Some(opcode @ (LLVMPHI | LLVMSelect)) => {
                let inputs = user.operands().skip(usize::from(opcode == LLVMSelect));
                self.joined.extend(inputs.map(|input| (input, Some(offset), user)));
                self.reach(user, offset);
            }
            Some(LLVMICmp) => {
                self.joined.extend(user.operands().map(|side| (side, None, user)));
                self.uses.comparisons.push(user);
            }
            Some(LLVMCall) => self.calls.push(user),
            _ => self.uses.obstruct(Reason::of_escape(user), user),
        }
    }

    fn reach(&mut self, pointer: Value<'m>, offset: u64) {
        if !pointer.is_pointer() {
            return self.uses.obstruct(Reason::Escapes, pointer);
        }
        self.uses.offsets.insert(pointer, offset);
        self.uses.pointers.push(pointer);
        self.pending.push(pointer);
    }

    fn step(&mut self, gep: Value<'m>, offset: u64) {
        let Some(step) = self.layout.offset_of(gep) else {
            return self.uses.obstruct(Reason::Escapes, gep);
        };
        let stride = self.shape.stride();
        let partial = step.scaled.iter().filter(|(_, scale)| !scale.is_multiple_of(stride));
        let mut remainders = partial.map(|&(index, scale)| {
            let modulus = stride >> scale.trailing_zeros();
            Some(self.remainder(index, modulus, gep)?.wrapping_mul(scale))
        });
        let start = offset.wrapping_add(step.constant);
        let end = remainders.try_fold(start, |sum, term| Some(sum.wrapping_add(term?)));
        if end.is_none() {
            self.uses.obstruct(Reason::UnknownLane, gep);
        }
        self.reach(gep, end.unwrap_or(0) % stride);
    }

    /// A number that equals `index` modulo a power of two, as for the `4 * i + 1` of optimized IR.
    fn remainder(&self, mut index: Value<'m>, modulus: u64, at: Value<'m>) -> Option<u64> {
        if matches!(index.opcode(), Some(LLVMSExt | LLVMZExt)) {
            index = index.operand(0)?;
        }
        if index.ty().integer_bits()? < modulus.ilog2() {
            return None;
        }
        let (multiple, rest) = match (index.opcode(), index.operand(1).and_then(Value::as_integer))
        {
            (Some(LLVMAdd | LLVMOr), Some(rest)) => (index.operand(0)?, rest.cast_unsigned()),
            _ => (index, 0),
        };
        let alignment = KnownAlignment::new(self.module).of(multiple, at);
        (u64::from(alignment.bytes()) >= modulus).then_some(rest)
    }

    fn access(&mut self, access: Value<'m>, offset: u64) {
        let ty = accessed_type(access);
        let is_one_slot = self.layout.bits_of(ty) == self.shape.bytes(1) * 8;
        if !self.covers_lanes(ty, offset) || (access.ordering().is_some() && !is_one_slot) {
            self.uses.obstruct(Reason::Reinterpreted, access);
        }
        self.uses.accesses.push(access);
    }

    fn covers_lanes(&self, ty: Type<'m>, offset: u64) -> bool {
        if let TypeKind::Array(..) | TypeKind::Struct(_) = ty.kind() {
            let mut members = self.layout.members(ty).into_iter();
            return members.all(|(start, member)| self.covers_lanes(member, offset + start));
        }
        let run = self.shape.scalars_in(offset).zip(carrier(ty, self.shape, self.layout));
        run.is_some_and(|(first, (_, count))| !self.shape.has_padding_in(first, count.into()))
    }

    fn store_pointer(&mut self, store: Value<'m>, offset: u64) {
        let variable = store.operand(1).and_then(variable_at);
        if variable.is_some_and(|it| self.pointer_variables.contains(&it)) {
            return;
        }
        let Some(accesses) = variable.and_then(accesses_to) else {
            return self.uses.obstruct(Reason::Stored, store);
        };
        self.pointer_variables.extend(variable);
        for access in accesses {
            match (access.opcode(), access.operand(0)) {
                (Some(LLVMStore), Some(stored)) => {
                    self.joined.push((stored, Some(offset), access));
                    self.uses.pointer_stores.push(access);
                }
                _ => self.reach(access, offset),
            }
        }
    }

    fn finish(self) -> Uses<'m> {
        let Walk { mut uses, shape, layout, .. } = self;
        for (value, expected, at) in self.joined {
            match uses.offset_of(value) {
                None if value.as_constant() == Some(Constant::Undefined) => {}
                None => uses.obstruct(Reason::Mixed, at),
                Some(offset) if offset == expected.unwrap_or(offset) => {}
                Some(_) => uses.obstruct(Reason::UnknownLane, at),
            }
        }
        for call in self.calls {
            if call.is_lifetime_marker() {
                uses.lifetime_markers.push(call);
                continue;
            }
            match Transfer::of(call, &uses, shape) {
                Ok(transfer) => uses.transfers.push(transfer),
                Err(reason) => uses.obstruct(reason, call),
            }
        }
        if let Some(call) = transfers::find_observer_of_padding(&uses.transfers, shape, layout) {
            uses.obstruct(Reason::PaddingCopied, call);
        }
        uses
    }
}
