//! Reads the tables' spelling of a set of values, such as `12, 16 if gfx950-insts`.

use anyhow::{Context, Result, ensure};

use crate::pool::Text;

/// The `ValueSet` of each item in `line`, and the features that they all require.
pub fn parse<'a>(line: &'a str, text: &mut Text) -> Result<(Vec<String>, &'a str)> {
    let (items, requires) = line.split_once(" if ").unwrap_or((line, ""));
    let sets = items.split(',').map(|item| set(item.trim(), text)).collect::<Result<_>>();
    Ok((sets.with_context(|| format!("in the values `{line}`"))?, requires))
}

fn set(item: &str, text: &mut Text) -> Result<String> {
    let between = |start, end| item.strip_prefix(start)?.strip_suffix(end);
    if let Some(name) = between("'", "'") {
        return Ok(format!("ValueSet::Name(Name({}))", text.add(name)));
    }
    if let Some(count) = between("up to ", " bits") {
        return Ok(format!("ValueSet::FewBits({})", number(count)?));
    }
    if let Some(mask) = between("bits ", "") {
        return Ok(format!("ValueSet::Bits({})", number(mask)?));
    }
    let (first, last) = item.split_once("..").unwrap_or((item, item));
    let (first, last) = (number(first)?, number(last)?);
    ensure!(first <= last, "`{item}` is empty");
    Ok(format!("ValueSet::Range({first}, {last})"))
}

fn number(text: &str) -> Result<i64> {
    let radix = if text.contains("0x") { 16 } else { 10 };
    i64::from_str_radix(&text.replacen("0x", "", 1), radix)
        .with_context(|| format!("`{text}` is not a number"))
}
