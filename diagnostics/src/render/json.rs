//! One JSON document on one line. `docs/diagnostics.md` gives the schema.

use serde::Serialize;

use crate::Report;

#[derive(Serialize)]
struct Document<'a> {
    /// Changes only if a field is removed or changes its meaning.
    version: u32,
    diagnostics: &'a [Report],
}

pub(super) fn render(reports: &[Report]) -> String {
    let document = Document { version: 1, diagnostics: reports };
    serde_json::to_string(&document).expect("reports hold only strings and numbers") + "\n"
}
