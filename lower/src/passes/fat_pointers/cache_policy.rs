//! The `aux` operand that keeps an access volatile, or coherent within its scope.
//!
//! The back end sets these bits for a global access. A buffer intrinsic has no scope, so it must
//! bring them along.

use amdcc_builtins::{Family, Feature};
use amdcc_llvm::ir::Value;

use super::rewriter::Rewriter;

const VOLATILE: u32 = 1 << 31;
/// `sc0` on gfx942 and gfx950.
const GLC: u32 = 1;
const DLC: u32 = 4;
const SC1: u32 = 16;
/// Where gfx12 has its scope: a compute unit, a shader engine, the device or the system.
const SCOPE_SHIFT: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// Also a single work-item, and an access that is not atomic.
    Wave,
    WorkGroup,
    Cluster,
    Agent,
    System,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Load,
    Store,
    Update,
}

impl Scope {
    pub(super) fn of(access: Value) -> Scope {
        let narrower = [
            ("singlethread", Scope::Wave),
            ("wavefront", Scope::Wave),
            ("workgroup", Scope::WorkGroup),
            ("cluster", Scope::Cluster),
            ("agent", Scope::Agent),
        ];
        let has =
            |name| access.has_sync_scope(name) || access.has_sync_scope(&format!("{name}-one-as"));
        match access.ordering() {
            None => Scope::Wave,
            Some(_) => {
                narrower.into_iter().find(|&(name, _)| has(name)).map_or(Scope::System, |it| it.1)
            }
        }
    }
}

impl Rewriter<'_, '_> {
    pub(super) fn cache_policy(&self, operation: Operation) -> u32 {
        self.scope_bits(operation) | if self.is_volatile() { VOLATILE } else { 0 }
    }

    fn scope_bits(&self, operation: Operation) -> u32 {
        let (target, scope) = (self.target, Scope::of(self.old));
        let family = target.processor().family();
        let group_is_spread = !target.cu_mode() || target.has(Feature::Tgsplit);
        if family == Family::Gfx12 {
            let level = match scope {
                Scope::Wave => 0,
                Scope::WorkGroup => u32::from(group_is_spread),
                Scope::Cluster if target.has(Feature::Clusters) => 1,
                Scope::Cluster | Scope::Agent => 2,
                Scope::System => 3,
            };
            return level << SCOPE_SHIFT;
        }
        match (target.has(Feature::Gfx940Insts), operation, scope) {
            (_, _, Scope::Wave) => 0,
            (true, Operation::Update, Scope::System) => SC1,
            (true, Operation::Update, _) => 0,
            (true, _, Scope::WorkGroup) => GLC,
            (true, _, Scope::Cluster | Scope::Agent) => SC1,
            (true, _, Scope::System) => GLC | SC1,
            // The first caches write through, and an update is done past them.
            (false, Operation::Store | Operation::Update, _) => 0,
            (false, Operation::Load, Scope::WorkGroup) => {
                if group_is_spread {
                    GLC
                } else {
                    0
                }
            }
            (false, Operation::Load, _) if family == Family::Gfx10 => GLC | DLC,
            (false, Operation::Load, _) => GLC,
        }
    }
}
