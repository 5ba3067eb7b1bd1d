//! Writes an expectation file with one diagnostic a line, so that a change is a short diff.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use serde_json::to_string;

use crate::Expectation;

pub(crate) fn file(expectations: &[Expectation]) -> Result<String> {
    let objects = expectations.iter().map(object).collect::<Result<Vec<_>>>()?;
    Ok(match objects.as_slice() {
        [only] => format!("{only}\n"),
        _ => block('[', &objects, ']') + "\n",
    })
}

fn object(expectation: &Expectation) -> Result<String> {
    let Expectation {
        flags,
        variants,
        launch,
        buffers,
        tolerance,
        status,
        diagnostics,
        output,
        absent,
        clang_differs,
    } = expectation;
    let members = [
        ("flags", to_string(flags)?),
        ("variants", list(variants)?),
        ("launch", to_string(launch)?),
        ("buffers", buffers.as_ref().map_or(Ok("null".to_owned()), map)?),
        ("tolerance", to_string(tolerance)?),
        ("status", to_string(status)?),
        ("diagnostics", list(diagnostics)?),
        ("output", list(output)?),
        ("absent", list(absent)?),
        ("clang_differs", to_string(clang_differs)?),
    ];
    let is_default = |value: &str| ["\"\"", "[]", "null"].contains(&value);
    let members = members.iter().filter(|(key, value)| *key == "diagnostics" || !is_default(value));
    let lines: Vec<_> = members.map(|(key, value)| format!("\"{key}\": {value}")).collect();
    Ok(block('{', &lines, '}'))
}

fn list(items: &[impl Serialize]) -> Result<String> {
    Ok(block('[', &items.iter().map(to_string).collect::<Result<Vec<_>, _>>()?, ']'))
}

fn map(members: &BTreeMap<String, impl Serialize>) -> Result<String> {
    let member = |(key, value)| Ok(format!("{}: {}", to_string(key)?, to_string(value)?));
    Ok(block('{', &members.iter().map(member).collect::<Result<Vec<_>>>()?, '}'))
}

fn block(open: char, items: &[String], close: char) -> String {
    if items.is_empty() {
        return format!("{open}{close}");
    }
    format!("{open}\n  {}\n{close}", items.join(",\n").replace('\n', "\n  "))
}
