//! Masks of lanes, and reductions over the active ones.

use std::cmp::Ordering;

use amdcc_llvm::ir::AtomicOperation;

use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Wave;
use crate::value::AtomicChange;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "ballot" => {
            let [predicate] = op.arguments()?;
            ballot(op, move |wave, lane| wave.get(predicate, lane))
        }
        "inverse.ballot" => {
            let [mask] = op.arguments()?;
            op.produce(move |wave, lane| wave.unsigned(mask, wave.active().first()) >> lane & 1)
        }
        "icmp" => compare_integers(op),
        "fcmp" => compare_floats(op),
        "mbcnt.lo" => count_lanes_below(op, 0),
        "mbcnt.hi" => count_lanes_below(op, 32),
        _ => reduce(op, name.strip_prefix("wave.reduce.").ok_or(Unsupported::Operation)?),
    }
}

fn ballot(
    op: &mut Operation,
    holds: impl Fn(&Wave, usize) -> bool + Send + Sync + 'static,
) -> Decoded {
    op.uniform(move |wave| wave.active().those(|lane| holds(wave, lane)).0)
}

/// The predicate is the number that LLVM gives it.
fn compare_integers(op: &mut Operation) -> Decoded {
    let ([a, b, _], predicate) = (op.arguments()?, op.immediate(2)?);
    let accepts = match predicate {
        32 => Ordering::is_eq,
        33 => Ordering::is_ne,
        34 | 38 => Ordering::is_gt,
        35 | 39 => Ordering::is_ge,
        36 | 40 => Ordering::is_lt,
        37 | 41 => Ordering::is_le,
        _ => return Err(Unsupported::Operation),
    };
    ballot(op, move |wave, lane| match predicate {
        38.. => accepts(wave.signed(a, lane).cmp(&wave.signed(b, lane))),
        _ => accepts(wave.unsigned(a, lane).cmp(&wave.unsigned(b, lane))),
    })
}

/// The predicate has a bit for each outcome that it accepts.
fn compare_floats(op: &mut Operation) -> Decoded {
    let ([a, b, _], predicate @ 0..16) = (op.arguments()?, op.immediate(2)?) else {
        return Err(Unsupported::Operation);
    };
    ballot(op, move |wave, lane| {
        let outcome = match wave.float(a, lane).partial_cmp(&wave.float(b, lane)) {
            Some(Ordering::Equal) => 1,
            Some(Ordering::Greater) => 2,
            Some(Ordering::Less) => 4,
            None => 8,
        };
        predicate & outcome != 0
    })
}

/// The mask's bits stand for the 32 lanes from `first`.
fn count_lanes_below(op: &mut Operation, first: u32) -> Decoded {
    let [mask, addend] = op.arguments()?;
    op.produce(move |wave, lane| {
        let below = (((1u64 << lane) - 1) >> first) as u32;
        (wave.get::<u32>(mask, lane) & below).count_ones().wrapping_add(wave.get(addend, lane))
    })
}

/// Combines the lanes from the lowest, as LLVM's loop does. A subtraction starts from 0.
fn reduce(op: &mut Operation, name: &str) -> Decoded {
    use AtomicOperation::*;
    let operation = match name {
        "add" => LLVMAtomicRMWBinOpAdd,
        "sub" => LLVMAtomicRMWBinOpSub,
        "min" => LLVMAtomicRMWBinOpMin,
        "umin" => LLVMAtomicRMWBinOpUMin,
        "max" => LLVMAtomicRMWBinOpMax,
        "umax" => LLVMAtomicRMWBinOpUMax,
        "and" => LLVMAtomicRMWBinOpAnd,
        "or" => LLVMAtomicRMWBinOpOr,
        "xor" => LLVMAtomicRMWBinOpXor,
        "fadd" => LLVMAtomicRMWBinOpFAdd,
        "fsub" => LLVMAtomicRMWBinOpFSub,
        "fmin" => LLVMAtomicRMWBinOpFMin,
        "fmax" => LLVMAtomicRMWBinOpFMax,
        _ => return Err(Unsupported::Operation),
    };
    let ([value, _], _) = op.elementwise(|it| it.len == 1 && it.scalar.bits() <= 64)?;
    let (change, start) = (AtomicChange::new(operation, value), name.ends_with("sub").then_some(0));
    op.uniform(move |wave| {
        let values = wave.active().into_iter().map(|lane| wave.unsigned(value, lane));
        let total = start.into_iter().chain(values).reduce(|all, one| change.apply(all, one));
        total.unwrap_or(0)
    })
}
