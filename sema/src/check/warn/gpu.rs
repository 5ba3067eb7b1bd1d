//! Reports what [`gpu_lint`] finds, less the mistakes that a warning about ordinary C has shown.

use amdcc_diagnostics::{Diagnostic, Message};
use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::check::messages::{OutsideArray, UnsetResource};
use crate::gpu_lint::{self, messages::LdsIndex};

impl Checker<'_> {
    pub(super) fn warn_of_gpu_code(&mut self) {
        let pointer_sizes = &self.watch.pointer_sizes;
        let mut found = gpu_lint::lint(&self.unit, self.unit_target, self.sources, pointer_sizes);
        let earlier = |code| self.diagnostics.iter().filter(move |it| it.code == code);
        let start = |it: &Diagnostic| it.span.map(|span| span.start);

        let subscripts = FxHashSet::from_iter(earlier(OutsideArray::CODE).map(start));
        found.retain(|it| it.code != LdsIndex::CODE || !subscripts.contains(&start(it)));

        // Both warnings have a note at the variable's declaration.
        let unset = earlier(UnsetResource::CODE).flat_map(|it| &it.notes);
        let unset = Vec::from_iter(unset.map(|note| note.span));
        found.retain(|it| {
            it.code != UnsetResource::CODE || !it.notes.iter().any(|it| unset.contains(&it.span))
        });
        for diagnostic in found {
            self.diagnostics.push(diagnostic);
        }
    }
}
