//! A SARIF 2.1.0 log with one run. Section numbers refer to the OASIS standard.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{expansion_notes, include_notes};
use crate::{Edit, Location, Repair, Report, Severity};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// What a URI's path must escape: all but `/` and RFC 3986's unreserved characters.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn render(reports: &[Report]) -> String {
    let codes: BTreeSet<_> = reports.iter().map(|report| report.code).collect();
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "amdcc",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.iter().map(|code| json!({ "id": code })).collect::<Value>(),
            }},
            "columnKind": "utf16CodeUnits",
            "results": reports.iter().map(result).collect::<Value>(),
        }],
    });
    format!("{log}\n")
}

fn result(report: &Report) -> Value {
    let text = match &report.help {
        Some(help) => format!("{}\nhelp: {help}", report.message),
        None => report.message.clone(),
    };
    let locations = report.location.iter().map(|at| json!({ "physicalLocation": physical(at) }));
    // SARIF has no level for a remark (3.27.10), so the property bag (3.8) tells it from a note.
    let level = if report.severity == Severity::Remark { Severity::Note } else { report.severity };
    json!({
        "ruleId": report.code,
        "level": level,
        "properties": { "severity": report.severity, "processors": report.processors },
        "message": message(&text),
        "locations": locations.collect::<Value>(),
        "relatedLocations": related_locations(report),
        "fixes": report.fixes.iter().map(fix).collect::<Value>(),
    })
}

fn related_locations(report: &Report) -> Value {
    let annotations = report.labels.iter().chain(&report.notes);
    annotations
        .map(|annotation| (annotation.message.clone(), &annotation.location))
        .chain(expansion_notes(report))
        .chain(include_notes(report))
        .enumerate()
        .map(|(id, (text, at))| {
            json!({ "id": id, "message": message(&text), "physicalLocation": physical(at) })
        })
        .collect()
}

/// Source text must not read as a placeholder (3.11.5) or as a link (3.11.6).
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn fix(repair: &Repair) -> Value {
    json!({ "artifactChanges": repair.edits.iter().map(change).collect::<Value>() })
}

fn change(edit: &Edit) -> Value {
    json!({
        "artifactLocation": artifact(&edit.location),
        "replacements": [{
            "deletedRegion": region(&edit.location),
            "insertedContent": { "text": edit.replacement },
        }],
    })
}

fn physical(location: &Location) -> Value {
    json!({ "artifactLocation": artifact(location), "region": region(location) })
}

fn artifact(location: &Location) -> Value {
    json!({ "uri": file_uri(location.file.as_bytes()) })
}

/// A relative path gives a relative reference.
pub fn file_uri(path: &[u8]) -> String {
    let scheme = if path.starts_with(b"/") { "file://" } else { "" };
    format!("{scheme}{}", percent_encode(path, ESCAPED))
}

/// `#line 0` can give a line that SARIF has no number for.
fn region(location: &Location) -> Value {
    json!({
        "startLine": location.line.max(1),
        "startColumn": location.utf16_columns.0,
        "endLine": location.end_line.max(1),
        "endColumn": location.utf16_columns.1,
    })
}
