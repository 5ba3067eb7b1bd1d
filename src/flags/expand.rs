//! Opens the arguments that hold others: `@file` and `-Wp,`.

use std::path::Path;

use crate::Error;
use crate::messages::{ResponseLoop, UnclosedQuote};
use crate::source::read_text;

const MOST_RESPONSE_FILES: usize = 1000;

/// Puts the words of each `@file` in its place. Their paths start at `directory`.
pub(crate) fn read_response_files(
    arguments: Vec<String>,
    directory: &Path,
) -> Result<Vec<String>, Error> {
    let mut pending = Vec::from_iter(arguments.into_iter().rev());
    let (mut expanded, mut files_read) = (Vec::new(), 0);
    while let Some(argument) = pending.pop() {
        if let Some(path) = argument.strip_prefix('@') {
            files_read += 1;
            if files_read > MOST_RESPONSE_FILES {
                return Err(Error::new(ResponseLoop { path: path.to_owned() }));
            }
            pending.extend(words_of(&directory.join(path))?.into_iter().rev());
        } else {
            expanded.push(argument);
        }
    }
    Ok(expanded)
}

fn words_of(path: &Path) -> Result<Vec<String>, Error> {
    let text = read_text(path)?.replace("\r\n", "\n");
    shlex::split(&text)
        .ok_or_else(|| Error::new(UnclosedQuote { path: path.display().to_string() }))
}

/// The flags that follow a `-Wp,`, or else `argument` itself.
pub(super) fn split_preprocessor_flags(argument: String) -> impl Iterator<Item = String> {
    let flags = argument.strip_prefix("-Wp,").map(preprocessor_flags);
    flags.is_none().then_some(argument).into_iter().chain(flags.unwrap_or_default())
}

/// The preprocessor's own `-MD` takes the file that the driver's gets from `-MF`.
fn preprocessor_flags(list: &str) -> Vec<String> {
    let words = match Vec::from_iter(list.split(','))[..] {
        [kind @ ("-MD" | "-MMD"), file] => vec![kind, "-MF", file],
        ref words => words.to_vec(),
    };
    words.into_iter().map(str::to_owned).collect()
}
