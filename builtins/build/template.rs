//! Fills the `{placeholders}` by which one row of a table stands for many.

use anyhow::{Context, Result};

/// What stands between the braces of each placeholder.
pub fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

pub fn fill<'a>(template: &str, value: impl Fn(&str) -> Option<&'a str>) -> Result<String> {
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        let (placeholder, after) = after.split_once('}').context("a `{` is not closed")?;
        filled += before;
        filled +=
            value(placeholder).with_context(|| format!("`{{{placeholder}}}` has no value"))?;
        rest = after;
    }
    Ok(filled + rest)
}
