//! Promotes raw buffer loads to `s_buffer_load`, where that is proved to give the same result.
//!
//! A scalar load reads once for the whole wave, through a cache that sees no store. It ignores the
//! descriptor's flags, rounds base and offset down separately, and tests only where a dword starts.
//! [`conditions`] has what follows from that. Fat pointers must have been lowered, and accesses
//! marked with their alignment.

mod conditions;
mod memory;

use amdcc_builtins::{DescriptorLayout, Processor};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, Layout, Opcode::*};
use rustc_hash::FxHashSet;

use self::conditions::Prover;
use self::memory::Memory;
use crate::Finding;
use crate::analysis::{CallGraph, KnownAlignment, Uniformity};
use crate::bits::{from_bits, to_bits};
use crate::buffer_access::{AccessKind, BufferAccess, buffer_accesses};
use crate::messages::{LoadNotPromoted, LoadPromoted, VectorReason};

/// Gives a remark for each load.
pub(crate) fn promote_buffer_loads(module: &Module, processor: Processor) -> Vec<Finding> {
    let layout = Layout::of(module);
    let apply = |(load, verdict): (BufferAccess, _)| match verdict {
        Ok(bytes) => {
            let remark = Finding::about(load.call.value(), LoadPromoted { bytes });
            promote(load, bytes, layout);
            remark
        }
        Err(reason) => Finding::about(load.call.value(), LoadNotPromoted { reason }),
    };
    judge_loads(module, DescriptorLayout::of(processor)).into_iter().map(apply).collect()
}

/// Each load with its size, or with why it must stay. All are judged before any changes, since the
/// analyses keep handles.
fn judge_loads<'m>(
    module: &'m Module,
    descriptors: DescriptorLayout,
) -> Vec<(BufferAccess<'m>, Result<u64, VectorReason>)> {
    let loads = buffer_accesses(module).filter(is_load);
    let functions = FxHashSet::from_iter(loads.filter_map(|load| load.call.value().function()));
    if functions.is_empty() {
        return Vec::new();
    }
    let graph = CallGraph::new(module);
    let mut prover = Prover {
        descriptors,
        layout: Layout::of(module),
        alignment: KnownAlignment::new(module),
        memory: Memory::new(module, &graph),
    };
    let mut verdicts = Vec::new();
    for function in ir::functions(module) {
        if functions.contains(&function) && !function.has_flag("optnone") {
            let uniformity = Uniformity::new(function, descriptors);
            let loads = uniformity.instructions().filter_map(BufferAccess::of).filter(is_load);
            verdicts.extend(loads.map(|load| (load, prover.prove(load, &uniformity))));
        }
    }
    verdicts
}

fn is_load(access: &BufferAccess) -> bool {
    matches!(access.kind, AccessKind::Load | AccessKind::AtomicLoad)
}

/// The back end takes few types as the result, so it is always dwords.
fn promote<'m>(load: BufferAccess<'m>, bytes: u64, layout: Layout<'m>) {
    let old = load.call.value();
    let (b, word) = (Builder::before(old), old.ty().integer(32));
    let descriptor = to_bits(&b, layout, load.resource(), word.vector(4));
    let offset = match load.scalar_offset() {
        none if none.is_zero() => load.offset(),
        scalar_offset => b.binary(LLVMAdd, load.offset(), scalar_offset),
    };
    let dwords = if bytes == 4 { word } else { word.vector(bytes as u32 / 4) };
    let arguments = [descriptor, offset, word.zero()];
    let call = b.intrinsic("llvm.amdgcn.s.buffer.load", &[dwords], &arguments);
    // The intrinsic is said to touch no memory. So LLVM would sink it out of a loop, or merge it
    // with one in another branch, to where lanes have different descriptors.
    call.add_flag("convergent");
    let (new, name) = (from_bits(&b, layout, call.value(), old.ty()), old.name().into_owned());
    old.replace_uses_with(new);
    old.erase();
    new.set_name(&name);
}
