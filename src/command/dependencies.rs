//! Writes the Make rule that lists the files an output depends on.

use std::path::Path;

use super::destination::Destination;
use super::plan::{Step, named_after};
use crate::invocation::{Headers, Invocation};
use crate::{Dependency, Error};

pub(super) fn write(
    invocation: &Invocation,
    step: &Step,
    files: &[Dependency],
) -> Result<(), Error> {
    let flags = &invocation.dependencies;
    let Some(headers) = flags.headers else { return Ok(()) };
    let output = step.destination.file().map(Path::to_owned);
    let output = output.unwrap_or_else(|| named_after(step.input, "o"));
    let targets = match flags.targets.as_slice() {
        [] => escaped(&output.to_string_lossy()),
        targets => targets.join(" "),
    };

    let listed = files.iter().filter(|file| headers == Headers::All || !file.is_system);
    let headers: Vec<_> = listed.map(|file| escaped(&file.path.to_string_lossy())).collect();
    let main = (step.input != "-").then(|| escaped(step.input));
    let mut rule = format!("{targets}:");
    rule.extend(main.iter().chain(&headers).map(|path| format!(" \\\n  {path}")));
    rule.push('\n');
    if flags.phony_rules {
        rule.extend(headers.iter().map(|path| format!("{path}:\n")));
    }

    let path = flags.file.as_ref().map_or_else(|| output.with_extension("d"), Into::into);
    Destination::new(path).write(rule.as_bytes())
}

/// `path` as one word for Make and Ninja. Backslashes are literal unless a space follows them.
pub(crate) fn escaped(path: &str) -> String {
    let mut word = String::new();
    for (index, character) in path.char_indices() {
        match character {
            ' ' | '\t' | '\n' => {
                let backslashes = index - path[..index].trim_end_matches('\\').len();
                word += &"\\".repeat(backslashes + 1);
            }
            '#' => word.push('\\'),
            '$' => word.push('$'),
            _ => {}
        }
        word.push(character);
    }
    word
}
