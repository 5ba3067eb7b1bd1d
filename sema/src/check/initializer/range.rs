//! GNU's `[first ... last]`.
//!
//! The entry is checked once, into a draft of its own. That is then laid over each element, which
//! keeps the parts that the entry does not reach.

use std::ops::RangeInclusive;

use amdcc_diagnostics::Span;

use super::{Cursor, Draft};
use crate::check::{Checked, Checker, messages};
use crate::tree::ExprId;
use crate::types::TypeId;

impl Draft {
    fn elements(&self) -> u64 {
        1 + self.parts.values().map(Draft::elements).sum::<u64>()
    }

    fn find_value(&self, test: &impl Fn(ExprId) -> bool) -> Option<ExprId> {
        let own = self.whole.filter(|&value| test(value));
        own.or_else(|| self.parts.values().find_map(|part| part.find_value(test)))
    }

    fn drop_trailing(&mut self) {
        if !self.is_replacement {
            self.parts.retain(|_, part| !part.is_trailing);
            self.parts.values_mut().for_each(Draft::drop_trailing);
        }
    }
}

impl Checker<'_> {
    /// Takes at least one entry for the elements of `array` at `positions`.
    pub(super) fn fill_range(
        &mut self,
        element: TypeId,
        positions: RangeInclusive<u64>,
        cursor: &mut Cursor,
        array: &mut Draft,
    ) {
        let (span, (first, last)) = (self.entry_span(&cursor.entries[0]), positions.into_inner());
        let mut for_last = Draft::default();
        self.fill(element, cursor, &mut for_last);
        // In `[0 ... 3].a = 1, 2`, the 2 goes into the last element alone.
        let mut for_others = for_last.clone();
        for_others.drop_trailing();
        cursor.outcome =
            cursor.outcome.and_then(|()| self.check_copies(&for_others, last - first, span));
        if cursor.outcome.is_ok() {
            for position in first..last {
                self.overlay(element, array.parts.entry(position).or_default(), &for_others);
            }
            self.overlay(element, array.parts.entry(last).or_default(), &for_last);
        }
    }

    fn check_copies(&mut self, draft: &Draft, copies: u64, span: Span) -> Checked<()> {
        // The copies share their expressions, and each would evaluate them.
        if let Some(value) = draft.find_value(&|value| self.unit.has_side_effects(value)) {
            let what = "side effects in the value of a range designator".into();
            let error = self.report(self.span_of(value), messages::Unsupported { what });
            return Err(error.help("put the value in a variable first").reported());
        }
        self.count_repeated_elements(copies * draft.elements(), span)
    }

    /// Leaves `old` as if the entries of `new` had been read into it.
    fn overlay(&self, ty: TypeId, old: &mut Draft, new: &Draft) {
        let changes_member =
            self.types().is_union(ty) && new.parts.keys().any(|it| !old.parts.contains_key(it));
        if new.is_replacement || changes_member {
            return old.clone_from(new);
        }
        if !new.is_designated {
            old.start_without_braces();
        }
        old.is_trailing = new.is_trailing;
        old.is_designated |= new.is_designated && old.parts.is_empty();
        for (&position, part) in &new.parts {
            if let Some((_, part_type)) = self.part_at(ty, position) {
                self.overlay(part_type, old.parts.entry(position).or_default(), part);
            }
        }
    }
}
