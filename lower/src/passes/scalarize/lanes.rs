//! Sees through the whole-vector operations that front ends use to reach single lanes.
//!
//! `v.y = x` and `v[i] = x` are a load of the vector, an insertion and a store, and `v[i]` is a load
//! and an extraction.

use std::iter;

use amdcc_llvm::ir::{Opcode::*, Value};

use crate::analysis::{accesses_to, variable_at};

/// Bounds each search, which in code that nothing reaches could go round in a circle.
const MOST_STEPS: usize = 64;

/// Where a lane's value comes from.
pub(super) enum Source<'m> {
    Scalar(Value<'m>),
    Lane(Value<'m>, u32),
}

/// The lane that an `extractelement` or an `insertelement` names.
pub(super) fn index_of(instruction: Value) -> Option<Value> {
    match instruction.opcode()? {
        LLVMExtractElement => instruction.operand(1),
        LLVMInsertElement => instruction.operand(2),
        _ => None,
    }
}

pub(super) fn constant_index_of(instruction: Value) -> Option<u32> {
    let lane = u32::try_from(index_of(instruction)?.as_unsigned()?).ok()?;
    (lane < instruction.operand(0)?.ty().lanes()?).then_some(lane)
}

pub(super) fn source_of<'m>(vector: Value<'m>, lane: u32) -> Source<'m> {
    let earlier = |source: &Source<'m>| match *source {
        Source::Lane(vector, lane) => step_back(vector, lane),
        Source::Scalar(_) => None,
    };
    let sources = iter::successors(Some(Source::Lane(vector, lane)), earlier);
    sources.take(MOST_STEPS).last().expect("there is the first")
}

fn step_back(vector: Value, lane: u32) -> Option<Source> {
    let first = vector.operand(0).filter(|_| vector.is_instruction())?;
    match vector.opcode()? {
        LLVMInsertElement if constant_index_of(vector)? == lane => {
            vector.operand(1).map(Source::Scalar)
        }
        LLVMInsertElement => Some(Source::Lane(first, lane)),
        LLVMShuffleVector => {
            let (picked, count) = (vector.shuffle_mask()?[lane as usize]?, first.ty().lanes()?);
            Some(Source::Lane(vector.operand((picked / count) as usize)?, picked % count))
        }
        _ => None,
    }
}

/// Whether `vector` is a load of what `store` is about to overwrite.
pub(super) fn is_overwritten_by(vector: Value, store: Value) -> bool {
    let addresses = vector.accessed_pointer().zip(store.accessed_pointer());
    vector.opcode() == Some(LLVMLoad)
        && !store.is_volatile()
        && addresses.is_some_and(|((read, _), (written, _))| is_same_address(read, written))
        && is_current_at(vector, store)
}

/// Whether memory still holds what `load` gave when `later` runs.
pub(super) fn is_current_at(load: Value, later: Value) -> bool {
    let following = iter::successors(load.next(), |it| it.next()).take(MOST_STEPS);
    let mut stops = following.filter(|&it| it == later || may_change(it, load));
    !load.is_volatile() && load.ordering().is_none() && stops.next() == Some(later)
}

/// Expanding a constant address gives each of its users instructions of its own.
fn is_same_address(left: Value, right: Value) -> bool {
    let is_pure = matches!(left.opcode(), Some(LLVMGetElementPtr | LLVMAddrSpaceCast));
    left == right
        || (is_pure
            && (left.opcode(), left.indexed_type()) == (right.opcode(), right.indexed_type())
            && left.operands().skip(1).eq(right.operands().skip(1))
            && left.operand(0).zip(right.operand(0)).is_some_and(|(a, b)| is_same_address(a, b)))
}

fn may_change(instruction: Value, load: Value) -> bool {
    match instruction.opcode() {
        _ if instruction.ordering().is_some() => true,
        // Such as the `i++` in `v[i++]`.
        Some(LLVMStore) => {
            let written = instruction.operand(1).and_then(variable_at).and_then(accesses_to);
            written.is_none_or(|accesses| accesses.contains(&load))
        }
        Some(LLVMCall) => {
            let callee = instruction.as_call().and_then(|call| call.callee());
            !callee.is_some_and(|callee| callee.accesses_no_memory())
        }
        opcode => opcode == Some(LLVMVAArg),
    }
}
