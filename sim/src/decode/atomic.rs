//! Atomic accesses and fences, and what they tell the race check.

use amdcc_llvm::ir::{self, AtomicOperation, Ordering};

use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Stop, Wave};
use crate::value::{AtomicChange, Operand};

pub(super) fn fence(op: &mut Operation) -> Decoded {
    let (releases, acquires) = releases_and_acquires(op.instruction);
    op.act(move |wave| {
        wave.fence();
        if acquires {
            wave.acquire();
        }
        if releases {
            wave.release();
        }
        Ok(())
    })
}

pub(super) fn load(op: &mut Operation) -> Decoded {
    let (from, result) = (op.pointer(0)?, op.result()?);
    ordered(op, result, move |wave, lane| {
        let bits = wave.atomic_load(lane, from.get(wave, lane), result.bytes())?;
        wave.set_packed(result, lane, bits);
        Ok(())
    })
}

pub(super) fn store(op: &mut Operation) -> Decoded {
    let ([value, _], to) = (op.arguments()?, op.pointer(1)?);
    ordered(op, value, move |wave, lane| {
        wave.exchange(lane, to.get(wave, lane), value.bytes(), wave.packed(value, lane)).map(drop)
    })
}

pub(super) fn read_modify_write(op: &mut Operation) -> Decoded {
    let ([_, value], at, result) = (op.arguments()?, op.pointer(0)?, op.result()?);
    let operation = op.instruction.atomic_operation().ok_or(Unsupported::Operation)?;
    let change = AtomicChange::new(operation, value);
    ordered(op, value, move |wave, lane| {
        let (at, len, operand) = (at.get(wave, lane), value.bytes(), wave.packed(value, lane));
        let old = match operation {
            AtomicOperation::LLVMAtomicRMWBinOpXchg => wave.exchange(lane, at, len, operand),
            _ => wave.update(lane, at, len, |old| change.apply(old, operand)),
        }?;
        wave.set_packed(result, lane, old);
        Ok(())
    })
}

pub(super) fn compare_exchange(op: &mut Operation) -> Decoded {
    let ([_, expected, new], [found, is_equal]) = (op.arguments()?, op.results()?);
    let at = op.pointer(0)?;
    ordered(op, new, move |wave, lane| {
        let (expected, new) = (wave.unsigned(expected, lane), wave.unsigned(new, lane));
        let change = |old| if old == expected { new } else { old };
        let old = wave.update(lane, at.get(wave, lane), found.bytes(), change)?;
        wave.set_bits(found, lane, old);
        wave.set(is_equal, lane, old == expected);
        Ok(())
    })
}

/// Adds an atomic access to `value`'s bytes, with the fences that its ordering stands for.
fn ordered(
    op: &mut Operation,
    value: Operand,
    access: impl Fn(&mut Wave, usize) -> Result<(), Stop> + Send + Sync + 'static,
) -> Decoded {
    if value.bytes() > 16 || !value.scalar.bits().is_multiple_of(8) {
        return Err(Unsupported::Operation);
    }
    let (releases, acquires) = releases_and_acquires(op.instruction);
    op.act(move |wave| {
        if releases {
            wave.release();
        }
        wave.active().into_iter().try_for_each(|lane| access(wave, lane))?;
        if acquires {
            wave.acquire();
        }
        Ok(())
    })
}

/// Whether an instruction orders LDS accesses before it, and after it, among the waves of a group.
fn releases_and_acquires(instruction: ir::Value) -> (bool, bool) {
    use Ordering::*;
    let narrow = ["singlethread", "singlethread-one-as", "wavefront", "wavefront-one-as"];
    if narrow.iter().any(|scope| instruction.has_sync_scope(scope)) || !covers_lds(instruction) {
        return (false, false);
    }
    match instruction.ordering() {
        Some(LLVMAtomicOrderingRelease) => (true, false),
        Some(LLVMAtomicOrderingAcquire) => (false, true),
        Some(LLVMAtomicOrderingAcquireRelease | LLVMAtomicOrderingSequentiallyConsistent) => {
            (true, true)
        }
        _ => (false, false),
    }
}

/// `!mmra` may limit a fence to some address spaces. It holds one pair of strings, or a list.
fn covers_lds(instruction: ir::Value) -> bool {
    let Some(node) = instruction.metadata("mmra") else { return true };
    let pairs = node.node_operands().into_iter().flatten().chain([node]);
    let spaces = pairs.filter_map(|pair| match pair.node_operands()[..] {
        [Some(tag), Some(space)] if tag.as_text()? == "amdgpu-synchronize-as" => space.as_text(),
        _ => None,
    });
    let spaces: Vec<_> = spaces.collect();
    spaces.is_empty() || spaces.iter().any(|space| space == "local")
}
