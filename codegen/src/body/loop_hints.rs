//! `#pragma clang loop`, other than unrolling, as the properties that LLVM's loop passes read.

use amdcc_sema::tree::{LoopHints, LoopOption};
use inkwell::values::MetadataValue;

use super::Body;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn hint_properties(&self, hints: &LoopHints) -> Vec<MetadataValue<'ctx>> {
        use LoopOption::*;
        let context = self.shared.context;
        let count = |value: u32| Some(context.i32_type().const_int(value.into(), false));
        let flag = |value: u32| Some(context.bool_type().const_int(value.into(), false));
        // The vectorizer also does the interleaving, so turning either off only sets its factor to 1.
        let asks_for_vectorizer = hints.iter().any(|hint| {
            matches!(hint, (Vectorize | Interleave | Predicate, 1) | (VectorWidth, 2..))
        });
        let properties = hints.iter().filter_map(|&hint| {
            Some(match hint {
                (Vectorize, 0) => ("vectorize.width", count(1)),
                (Interleave, 0) => ("interleave.count", count(1)),
                (Vectorize | Interleave, _) => return None,
                (VectorWidth, lanes) => ("vectorize.width", count(lanes)),
                (InterleaveCount, times) => ("interleave.count", count(times)),
                (Predicate, is_on) => ("vectorize.predicate.enable", flag(is_on)),
                (Distribute, is_on) => ("distribute.enable", flag(is_on)),
                (Pipeline, _) => ("pipeline.disable", flag(1)),
                (InitiationInterval, cycles) => ("pipeline.initiationinterval", count(cycles)),
                (UnrollAndJam, 0) => ("unroll_and_jam.disable", None),
                (UnrollAndJam, _) => ("unroll_and_jam.enable", None),
                (UnrollAndJamCount, times) => ("unroll_and_jam.count", count(times)),
            })
        });
        properties
            .chain(asks_for_vectorizer.then(|| ("vectorize.enable", flag(1))))
            .map(|(name, value)| {
                let name = context.metadata_string(&format!("llvm.loop.{name}"));
                self.shared.node([name.into()].into_iter().chain(value.map(Into::into)))
            })
            .collect()
    }
}
