//! Leaves out the mistakes that a warning about ordinary C has already shown.

use amdcc_diagnostics::{Diagnostic, Diagnostics, Message};
use rustc_hash::FxHashSet;

use super::messages::LdsIndex;
use crate::check::messages::{OutsideArray, UnsetResource};

pub(super) fn remove(found: &mut Vec<Diagnostic>, shown: &Diagnostics) {
    let earlier = |code| shown.iter().filter(move |it| it.code == code);
    let start = |it: &Diagnostic| it.span.map(|span| span.start);

    let subscripts = FxHashSet::from_iter(earlier(OutsideArray::CODE).map(start));
    found.retain(|it| it.code != LdsIndex::CODE || !subscripts.contains(&start(it)));

    // Both warnings have a note at the variable's declaration.
    let unset = earlier(UnsetResource::CODE).flat_map(|it| &it.notes);
    let unset = Vec::from_iter(unset.map(|note| note.span));
    found.retain(|it| {
        it.code != UnsetResource::CODE || !it.notes.iter().any(|it| unset.contains(&it.span))
    });
}
