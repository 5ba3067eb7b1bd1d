//! What the language and the pragmas say of a loop, as the properties that LLVM's loop passes read.

use amdcc_sema::tree::{Loop, LoopHints, LoopOption, Unroll};
use amdcc_syntax::{CStandard, Language};
use inkwell::values::MetadataValue;

use super::Body;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn loop_properties(&self, repeat: Loop) -> Vec<MetadataValue<'ctx>> {
        let shared = self.shared;
        // C17 6.8.5p6. OpenCL C is based on C99, which has no such rule.
        let must_end = matches!(self.unit.language, Language::C { standard, .. } if standard >= CStandard::C11)
            && repeat.condition.is_some_and(|it| self.unit.known_condition(it).is_none());
        let unroll = repeat.unroll.map(|unroll| match unroll {
            Unroll::Enable => shared.string_node(["llvm.loop.unroll.enable"]),
            Unroll::Disable => shared.string_node(["llvm.loop.unroll.disable"]),
            Unroll::Full => shared.string_node(["llvm.loop.unroll.full"]),
            Unroll::Count(count) => shared.node([
                shared.context.metadata_string("llvm.loop.unroll.count").into(),
                shared.context.i32_type().const_int(count.into(), false).into(),
            ]),
        });
        let progress = must_end.then(|| shared.string_node(["llvm.loop.mustprogress"]));
        let hints = repeat.hints.map(|id| self.hint_properties(&self.unit.loop_hints[id]));
        progress.into_iter().chain(unroll).chain(hints.into_iter().flatten()).collect()
    }

    fn hint_properties(&self, hints: &LoopHints) -> Vec<MetadataValue<'ctx>> {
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
                (Vectorize | Interleave, _) | (UnrollAndJamCount, 0) => return None,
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
