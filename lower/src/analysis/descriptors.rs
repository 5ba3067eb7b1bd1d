//! The calls of `llvm.amdgcn.make.buffer.rsrc` that a resource may come from.

use amdcc_builtins::DescriptorLayout;
use amdcc_llvm::ir::{Opcode::*, Value};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Maker<'m> {
    pub call: Value<'m>,
    pub base: Value<'m>,
    pub num_records: Value<'m>,
    stride: Value<'m>,
    flags: Value<'m>,
}

impl<'m> Maker<'m> {
    pub(crate) const NAME: &'static str = "llvm.amdgcn.make.buffer.rsrc";

    pub(super) fn of(call: Value<'m>) -> Option<Maker<'m>> {
        call.calls_intrinsic(Self::NAME).then_some(())?;
        let [base, stride, num_records, flags] = [0, 1, 2, 3].map(|at| call.operand(at));
        Some(Maker { call, base: base?, stride: stride?, num_records: num_records?, flags: flags? })
    }

    /// `None` if the resource may come from anywhere else, such as a parameter or memory.
    pub(crate) fn all_of(resource: Value<'m>) -> Option<Vec<Maker<'m>>> {
        let (mut makers, mut pending) = (Vec::new(), vec![resource]);
        let mut seen = FxHashSet::default();
        while let Some(value) = pending.pop() {
            match value.opcode()? {
                _ if !seen.insert(value) => {}
                LLVMPHI => pending.extend(value.operands()),
                LLVMSelect => pending.extend(value.operands().skip(1)),
                _ if value.calls_intrinsic("llvm.amdgcn.readfirstlane") => {
                    pending.extend(value.operand(0))
                }
                _ => makers.push(Maker::of(value)?),
            }
        }
        Some(makers)
    }

    /// Whether its stride and flags are constants that make a plain range of bytes.
    pub(crate) fn is_plain(self, layout: DescriptorLayout) -> bool {
        let operands = self.stride.as_integer().zip(self.flags.as_integer());
        operands.is_some_and(|(stride, flags)| layout.is_plain(stride as u16, flags as u32))
    }
}
