//! Barriers (6.15.8) and fences (6.15.9, 6.15.12.5).

use amdcc_builtins::library::Synchronize;
use amdcc_builtins::{AtomicFamily, MemoryOrder};
use amdcc_sema::tree::ExprId;

use crate::Result;
use crate::body::Body;
use crate::body::choices::{Choice, cases, ordering};

/// `CLK_LOCAL_MEM_FENCE`
pub(super) const LOCAL_FENCE: i128 = 1;
/// `CLK_GLOBAL_MEM_FENCE`
pub(super) const GLOBAL_FENCE: i128 = 2;

/// Values of `memory_scope`.
const WORK_ITEM: i128 = 0;
const WORK_GROUP: i128 = 1;
pub(super) const DEVICE: i128 = 2;
const SUB_GROUP: i128 = 4;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn synchronize(&mut self, function: Synchronize, written: &[ExprId]) -> Result<()> {
        let given = written.iter().map(|&argument| self.choice(argument));
        let given = given.collect::<Result<Vec<_>>>()?;
        let (flags, group) = (given[0], Choice::Known(WORK_GROUP));
        let scope_or = |default| given.get(1).copied().unwrap_or(Choice::Known(default));
        match function {
            Synchronize::WorkGroupBarrier => {
                self.barrier("llvm.amdgcn.s.barrier", flags, scope_or(WORK_GROUP))
            }
            Synchronize::SubGroupBarrier => {
                self.barrier("llvm.amdgcn.wave.barrier", flags, scope_or(SUB_GROUP))
            }
            Synchronize::MemFence => {
                self.flagged_fence(flags, Choice::of(MemoryOrder::AcquireRelease), group)
            }
            Synchronize::ReadMemFence => {
                self.flagged_fence(flags, Choice::of(MemoryOrder::Acquire), group)
            }
            Synchronize::WriteMemFence => {
                self.flagged_fence(flags, Choice::of(MemoryOrder::Release), group)
            }
            Synchronize::AtomicWorkItemFence => self.flagged_fence(flags, given[1], given[2]),
        }
    }

    fn barrier(&mut self, intrinsic: &str, flags: Choice<'ctx>, scope: Choice<'ctx>) -> Result<()> {
        self.flagged_fence(flags, Choice::of(MemoryOrder::Release), scope)?;
        self.intrinsic(intrinsic, &[], &[]);
        self.flagged_fence(flags, Choice::of(MemoryOrder::Acquire), scope)
    }

    /// Flags that are known only at run time order every address space.
    fn flagged_fence(
        &mut self,
        flags: Choice,
        order: Choice<'ctx>,
        scope: Choice<'ctx>,
    ) -> Result<()> {
        let space = match flags {
            Choice::Known(0) => return Ok(()),
            Choice::Known(LOCAL_FENCE) => Some("local"),
            Choice::Known(GLOBAL_FENCE) => Some("global"),
            _ => None,
        };
        let orders = cases(MemoryOrder::ALL);
        let scopes = [(WORK_ITEM, "singlethread")].iter().chain(AtomicFamily::OpenCl.scopes());
        let scopes: Vec<_> = scopes.map(|&(number, name)| (number..=number, name)).collect();
        self.dispatch(Some(order), &orders, &mut |this, order| {
            if order == MemoryOrder::Relaxed {
                return Ok(None);
            }
            this.dispatch(Some(scope), &scopes, &mut |this, scope| {
                this.fence(ordering(order), this.shared.context.sync_scope(scope), space);
                Ok(None)
            })
        })?;
        Ok(())
    }
}
