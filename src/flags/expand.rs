//! Opens the arguments that hold others: `@file` and `-Wp,`.

use std::path::Path;

use crate::Error;
use crate::messages::{ResponseLoop, UnclosedQuote};
use crate::source::read_text;

const MOST_RESPONSE_FILES: usize = 1000;

pub(crate) fn expand(arguments: Vec<String>) -> Result<Vec<String>, Error> {
    let mut pending = Vec::from_iter(arguments.into_iter().rev());
    let (mut expanded, mut files_read) = (Vec::new(), 0);
    while let Some(argument) = pending.pop() {
        if let Some(path) = argument.strip_prefix('@') {
            files_read += 1;
            if files_read > MOST_RESPONSE_FILES {
                return Err(Error::new(ResponseLoop { path: path.to_owned() }));
            }
            pending.extend(words_of(path.as_ref())?.into_iter().rev());
        } else if let Some(list) = argument.strip_prefix("-Wp,") {
            expanded.extend(preprocessor_flags(list));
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

/// The preprocessor's own `-MD` takes the file that the driver's gets from `-MF`.
fn preprocessor_flags(list: &str) -> Vec<String> {
    let words = match Vec::from_iter(list.split(','))[..] {
        [kind @ ("-MD" | "-MMD"), file] => vec![kind, "-MF", file],
        ref words => words.to_vec(),
    };
    words.into_iter().map(str::to_owned).collect()
}
