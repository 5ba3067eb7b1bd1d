//! Rebuilds one instruction on the twins of its operands.

use amdcc_builtins::Target;
use amdcc_llvm::ir::{Builder, IntegerPredicate, Opcode::*, Type, Value};
use rustc_hash::FxHashMap;

use super::Pass;
use super::pointers::Parts;
use super::types::{FatTypes, leaves};
use crate::buffer_access::is_fat_pointer;

/// What takes the instruction's place, if it has a value, or else words for what cannot be lowered.
pub(super) type Rewritten<'m> = Result<Option<Value<'m>>, String>;

/// The values that have pairs in place of fat pointers.
pub(super) struct Twins<'a, 'm> {
    types: &'a FatTypes<'m>,
    values: FxHashMap<Value<'m>, Value<'m>>,
}

impl<'a, 'm> Twins<'a, 'm> {
    pub(super) fn new(types: &'a FatTypes<'m>) -> Self {
        Twins { types, values: FxHashMap::default() }
    }

    /// A value with no fat pointer in it is its own twin.
    pub(super) fn of(&self, old: Value<'m>) -> Value<'m> {
        match self.values.get(&old) {
            Some(&twin) => twin,
            None if !self.types.holds(old.ty()) => old,
            None if old.is_zero() => self.types.in_registers(old.ty()).zero(),
            None => self.types.in_registers(old.ty()).poison(),
        }
    }

    pub(super) fn define(&mut self, b: &Builder<'m>, old: Value<'m>, new: Value<'m>) {
        let name = old.name().into_owned();
        let hand_on_name = |to: Value, suffix: &str| {
            if !name.is_empty() && to.is_instruction() && to.name().is_empty() {
                old.set_name("");
                to.set_name(&format!("{name}{suffix}"));
            }
        };
        if is_fat_pointer(old) {
            // Taken apart once, so that all its users share the parts.
            let parts = Parts::of(b, new);
            hand_on_name(parts.resource, ".rsrc");
            hand_on_name(parts.offset, ".offset");
            self.values.insert(old, parts.pair(b));
        } else if self.types.holds(old.ty()) {
            self.values.insert(old, new);
        } else if new != old {
            hand_on_name(new, "");
            old.replace_uses_with(new);
        }
    }
}

pub(super) struct Rewriter<'a, 'm> {
    pub pass: &'a Pass<'m>,
    pub target: &'a Target,
    pub twins: &'a Twins<'a, 'm>,
    pub old: Value<'m>,
    pub b: Builder<'m>,
}

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn rewrite(&self) -> Rewritten<'m> {
        let (b, old, types) = (&self.b, self.old, &self.pass.types);
        let path = old.field_indices().unwrap_or_default();
        Ok(Some(match old.opcode().expect("it is an instruction") {
            LLVMLoad | LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg => return self.access(),
            LLVMCall => return self.call(old.as_call().expect("it has that opcode")),
            LLVMRet => {
                b.ret(self.twin(0));
                return Ok(None);
            }
            LLVMAlloca if !is_fat_pointer(old) => {
                let ty = types.in_memory(old.allocated_type().expect("it has that opcode"));
                b.alloca(ty, self.operand(0), old.declared_alignment().unwrap_or(1) as u32)
            }
            LLVMGetElementPtr if types.holds(old.ty()) => self.offset_pointers()?,
            LLVMGetElementPtr => {
                let ty = types.in_memory(old.indexed_type().expect("it has that opcode"));
                b.gep(ty, self.operand(0), &Vec::from_iter(old.operands().skip(1)))
            }
            LLVMAddrSpaceCast => self.cast_pointers()?,
            LLVMBitCast => self.each_lane(|lane| self.lane(0, lane)),
            LLVMIntToPtr => self.each_lane(|lane| Parts::from_bits(b, self.lane(0, lane)).pair(b)),
            LLVMPtrToInt => {
                self.each_lane(|lane| self.parts(0, lane).bits(b, old.ty().lane_type()))
            }
            LLVMPtrToAddr => self.each_lane(|lane| self.parts(0, lane).offset),
            LLVMICmp => self.each_lane(|lane| self.compare(lane)),
            LLVMSelect if self.operand(0).ty().lanes().is_some() => self.each_lane(|lane| {
                select(b, self.lane(0, lane), self.lane(1, lane), self.lane(2, lane))
            }),
            LLVMSelect => select(b, self.operand(0), self.twin(1), self.twin(2)),
            LLVMFreeze => {
                let whole = self.twin(0);
                leafwise(b, whole.ty(), |path| b.freeze(member_at(b, whole, path)))
            }
            LLVMExtractValue => member_at(b, self.twin(0), path),
            LLVMInsertValue => with_member_at(b, self.twin(0), path, self.twin(1)),
            LLVMExtractElement => (1..self.operand(0).ty().lanes().unwrap_or(1))
                .fold(self.lane(0, 0), |rest, lane| {
                    self.if_index_is(1, lane, self.lane(0, lane), rest)
                }),
            LLVMInsertElement => {
                self.each_lane(|lane| self.if_index_is(2, lane, self.twin(1), self.lane(0, lane)))
            }
            LLVMShuffleVector => self.shuffle(),
            _ => return Err("this instruction".to_owned()),
        }))
    }

    fn shuffle(&self) -> Value<'m> {
        let mask = self.old.shuffle_mask().expect("it is a `shufflevector`");
        let count = self.operand(0).ty().lanes().expect("it shuffles vectors");
        self.each_lane(|lane| match mask[lane as usize] {
            Some(picked) => self.lane((picked / count) as usize, picked % count),
            None => self.lane(0, 0).ty().poison(),
        })
    }

    fn if_index_is(
        &self,
        operand: usize,
        lane: u32,
        then: Value<'m>,
        otherwise: Value<'m>,
    ) -> Value<'m> {
        let index = self.b.resize(self.operand(operand), self.old.ty().integer(32), LLVMZExt);
        let is_it = self.b.compare(IntegerPredicate::LLVMIntEQ, index, self.word(lane));
        select(&self.b, is_it, then, otherwise)
    }

    /// The twin of a result that is a scalar or a vector.
    pub(super) fn each_lane(&self, lane: impl Fn(u32) -> Value<'m>) -> Value<'m> {
        match self.old.ty().lanes() {
            Some(count) => {
                self.b.assemble(self.pass.types.in_registers(self.old.ty()), (0..count).map(lane))
            }
            None => lane(0),
        }
    }

    /// A lane of an operand's twin.
    pub(super) fn lane(&self, operand: usize, lane: u32) -> Value<'m> {
        self.lane_of(self.operand(operand), lane)
    }

    /// A scalar is the same in every lane.
    pub(super) fn lane_of(&self, old: Value<'m>, lane: u32) -> Value<'m> {
        let twin = self.twins.of(old);
        if old.ty().lanes().is_some() { self.b.member(twin, lane) } else { twin }
    }

    pub(super) fn parts(&self, operand: usize, lane: u32) -> Parts<'m> {
        Parts::of(&self.b, self.lane(operand, lane))
    }

    pub(super) fn twin(&self, operand: usize) -> Value<'m> {
        self.twins.of(self.operand(operand))
    }

    pub(super) fn operand(&self, index: usize) -> Value<'m> {
        self.old.operand(index).expect("the verifier checks the number of operands")
    }

    pub(super) fn word(&self, value: u32) -> Value<'m> {
        self.old.ty().integer(32).constant(value.into())
    }

    /// Puts a loop before the instruction. If `enter` holds, it runs `round` on `first`, and then on
    /// each next value that `round` gives along with a true condition.
    pub(super) fn repeat(
        &self,
        enter: Option<Value<'m>>,
        first: Value<'m>,
        round: impl FnOnce(&Self, Value<'m>) -> (Value<'m>, Value<'m>),
    ) -> Value<'m> {
        let (before, body) = (self.old.split_block(), self.old.split_block());
        let after = self.old.block().expect("it is an instruction");
        let inner = Rewriter { b: Builder::before(body.terminator()), ..*self };
        let current = inner.b.phi(first.ty());
        let (next, again) = round(&inner, current);
        current.add_incoming(first, before);
        current.add_incoming(next, body);
        body.set_branch(again, body, after);
        if let Some(enter) = enter {
            before.set_branch(enter, body, after);
        }
        current
    }
}

pub(super) fn member_at<'m>(b: &Builder<'m>, whole: Value<'m>, path: &[u32]) -> Value<'m> {
    path.iter().fold(whole, |whole, &index| b.member(whole, index))
}

pub(super) fn with_member_at<'m>(
    b: &Builder<'m>,
    whole: Value<'m>,
    path: &[u32],
    member: Value<'m>,
) -> Value<'m> {
    match *path {
        [] => member,
        [index] => b.insert_member(whole, member, index),
        [index, ref rest @ ..] => {
            b.insert_member(whole, with_member_at(b, b.member(whole, index), rest, member), index)
        }
    }
}

fn leafwise<'m>(b: &Builder<'m>, ty: Type<'m>, leaf: impl Fn(&[u32]) -> Value<'m>) -> Value<'m> {
    leaves(ty)
        .iter()
        .fold(ty.poison(), |whole, (path, _)| with_member_at(b, whole, path, leaf(path)))
}

fn select<'m>(
    b: &Builder<'m>,
    condition: Value<'m>,
    then: Value<'m>,
    otherwise: Value<'m>,
) -> Value<'m> {
    match condition.as_integer() {
        Some(0) => otherwise,
        Some(_) => then,
        None => leafwise(b, then.ty(), |path| {
            b.select(condition, member_at(b, then, path), member_at(b, otherwise, path))
        }),
    }
}
