//! Writes the Make rules that list the files each output depends on.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::plan::{Output, Plan, named_after};
use crate::invocation::{DependencyFlags, Headers, Invocation};
use crate::{Compilation, Error};

pub(super) fn write<'a>(
    invocation: &Invocation,
    plan: &Plan,
    made: impl Iterator<Item = (&'a Output, &'a Compilation)>,
) -> Result<(), Error> {
    let flags = &invocation.dependencies;
    let mut files: Vec<(Destination, String)> = Vec::new();
    for (output, compilation) in made.filter(|_| flags.headers.is_some()) {
        let inputs = Vec::from_iter(plan.inputs[output.inputs.clone()].iter().map(|it| it.path));
        let file = output.destination.file().filter(|_| !flags.are_the_output);
        let target = file.map_or_else(|| named_after(inputs[0], "o"), Path::to_owned);
        let destination = match &flags.file {
            Some(path) => Destination::new(path),
            None if flags.are_the_output => output.destination.clone(),
            None => Destination::new(target.with_extension("d")),
        };
        let rule = rule(flags, &target, &inputs, &output.options.link.objects, compilation);
        match files.iter_mut().find(|(known, _)| *known == destination) {
            Some((_, rules)) => *rules += &rule,
            None => files.push((destination, rule)),
        }
    }
    files.iter().try_for_each(|(destination, rules)| destination.write(rules.as_bytes()))
}

fn rule(
    flags: &DependencyFlags,
    output: &Path,
    inputs: &[&str],
    objects: &[PathBuf],
    compilation: &Compilation,
) -> String {
    let word = |path: &Path| escaped(&path.to_string_lossy());
    let targets = match flags.targets.as_slice() {
        [] => word(output),
        targets => targets.join(" "),
    };
    let listed = (compilation.dependencies.iter())
        .filter(|file| flags.headers == Some(Headers::All) || !file.is_system);
    let headers = Vec::from_iter(listed.map(|file| word(&file.path)));
    let named = inputs.iter().filter(|&&input| input != "-").map(|input| escaped(input));
    let named = Vec::from_iter(named.chain(objects.iter().map(|object| word(object))));
    let mut rule = format!("{targets}:");
    rule.extend(named.iter().chain(&headers).map(|path| format!(" \\\n  {path}")));
    rule.push('\n');
    if flags.phony_rules {
        rule.extend(headers.iter().map(|path| format!("{path}:\n")));
    }
    rule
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
