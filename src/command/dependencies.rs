//! Writes the Make rules that list the files each output depends on.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::inputs::same_file;
use super::plan::{Output, Plan, named_after};
use crate::invocation::{DependencyFlags, Headers, Invocation, RuleTarget};
use crate::messages::{OutputIsInput, RulesReplaceOutput, UnlistablePath};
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
        if let Some(own) = destination.file() {
            if let Some(input) = invocation.inputs.iter().find(|input| same_file(own, input)) {
                return Err(Error::new(OutputIsInput { path: input.clone() }));
            } else if file == Some(own) {
                return Err(Error::new(RulesReplaceOutput { path: own.display().to_string() }));
            }
        }
        let rule = rule(flags, &target, &inputs, &output.options.link.objects, compilation)?;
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
) -> Result<String, Error> {
    let targets = match flags.targets.as_slice() {
        [] => word(output)?,
        targets => Vec::from_iter(targets.iter().map(spelled)).join(" "),
    };
    let listed = (compilation.dependencies.iter())
        .filter(|file| flags.headers == Some(Headers::All) || !file.is_system);
    let headers = listed.map(|file| word(&file.path)).collect::<Result<Vec<_>, _>>()?;
    let named = inputs.iter().filter(|&&input| input != "-").map(Path::new);
    let named = named.chain(objects.iter().map(PathBuf::as_path));
    let named = named.map(word).collect::<Result<Vec<_>, _>>()?;
    let mut rule = format!("{targets}:");
    rule.extend(named.iter().chain(&headers).map(|path| format!(" \\\n  {path}")));
    rule.push('\n');
    if flags.phony_rules {
        rule.extend(headers.iter().map(|path| format!("{path}:\n")));
    }
    Ok(rule)
}

fn spelled(target: &RuleTarget) -> String {
    match target {
        RuleTarget::AsWritten(text) => text.clone(),
        RuleTarget::ToEscape(path) => escaped(path),
    }
}

fn word(path: &Path) -> Result<String, Error> {
    let path = path.to_string_lossy();
    match path.contains(['\n', '\r', ';', '|']) || path.ends_with('\\') {
        true => Err(Error::new(UnlistablePath { path: path.into_owned() })),
        false => Ok(escaped(&path)),
    }
}

/// `path` as one word for Make and Ninja. Backslashes are literal unless a space follows them.
fn escaped(path: &str) -> String {
    let mut word = String::new();
    for (index, character) in path.char_indices() {
        match character {
            ' ' | '\t' | '\n' => {
                let backslashes = index - path[..index].trim_end_matches('\\').len();
                word += &"\\".repeat(backslashes + 1);
            }
            '#' | ':' => word.push('\\'),
            '$' => word.push('$'),
            _ => {}
        }
        word.push(character);
    }
    word
}
