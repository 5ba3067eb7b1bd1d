//! `amdcc explain`: finds out what a word names, and describes that.

use amdcc_builtins::{Builtin, Processor, library};
use amdcc_diagnostics::{Level, WarningFlag, nearest};
use amdcc_explain::{builtin, descriptor, plain_text, processor};
use amdcc_syntax::{ClVersion, Language};

use crate::compile::CODES;
use crate::messages::{NothingToExplain, UnclearBase, UnknownName, WordCount};
use crate::{Error, Options, diagnostic_codes};

/// The pages of `docs/codes`, end to end. Each code has a section.
const CODE_PAGES: &str = include_str!(concat!(env!("OUT_DIR"), "/codes.md"));

/// A builtin may be named without its prefix.
const PREFIXES: [&str; 3] = ["", "__builtin_amdgcn_", "__builtin_"];

pub(super) fn explain(words: &[String], options: &Options) -> Result<String, Error> {
    if let Some(page) = descriptor_pages(words, options)? {
        return Ok(plain_text(&page));
    }
    let in_flags = options.warnings.iter().filter_map(WarningFlag::name);
    let mut names: Vec<_> = words.iter().map(String::as_str).collect();
    if names.is_empty() {
        names.extend(in_flags);
    }
    if names.is_empty() {
        return Err(Error::new(NothingToExplain));
    }
    let pages = names.into_iter().map(|name| page(name, options)).collect::<Result<Vec<_>, _>>()?;
    Ok(plain_text(&pages.join("\n")))
}

/// If `words` are numbers, as C writes a list of them, a page for each processor.
fn descriptor_pages(words: &[String], options: &Options) -> Result<Option<String>, Error> {
    let parts = words.iter().flat_map(|word| word.split([',', ' ', '{', '}', '(', ')']));
    let parts = parts.filter(|it| !it.is_empty());
    if let Some(word) = parts.clone().find(|word| has_unclear_base(word)) {
        return Err(Error::new(UnclearBase { word: word.to_owned() }));
    }
    let numbers: Option<Vec<_>> = parts.map(descriptor::parse_word).collect();
    let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else { return Ok(None) };
    let page = |target| match numbers[..] {
        [word] => Ok(descriptor::flags_page(word, &target)),
        [a, b, c, d] => Ok(descriptor::descriptor_page([a, b, c, d], &target)),
        _ => Err(Error::new(WordCount { count: numbers.len() })),
    };
    let pages = options.target.resolve_each()?.into_iter().map(page);
    Ok(Some(pages.collect::<Result<Vec<_>, _>>()?.join("\n")))
}

/// C reads `00020000` as octal, but it is far more likely to come from a hexadecimal dump.
fn has_unclear_base(word: &str) -> bool {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let is_padded = digits.starts_with('0') && !digits.to_ascii_lowercase().starts_with("0b");
    is_padded && u32::from_str_radix(digits, 16).is_ok_and(|value| value >= 8)
}

/// A word may name several things, as `trap` does a code and a builtin.
fn page(name: &str, options: &Options) -> Result<String, Error> {
    if name.split(':').next().and_then(Processor::from_name).is_some() {
        return Ok(processor::page(&options.target.with_processor(name).resolve()?));
    }
    let target = options.target.resolve()?;
    let version = match options.language {
        Some(Language::OpenCl(version)) => version,
        _ => ClVersion::V2_0,
    };
    let function = library::function(name);
    let builtin = PREFIXES.iter().find_map(|prefix| Builtin::from_name(&[prefix, name].concat()));
    let pages = [
        code_page(name.trim_matches(['[', ']'])),
        function.map(|it| amdcc_explain::library::page(it, version.number(), &target)),
        builtin.map(|it| builtin::page(it, &target)),
    ];
    let pages: Vec<_> = pages.into_iter().flatten().collect();
    if pages.is_empty() { Err(unknown(name)) } else { Ok(pages.join("\n")) }
}

fn code_page(name: &str) -> Option<String> {
    let code = CODES.iter().copied().flatten().find(|code| code.name == name)?;
    let kind = match code.level {
        Level::Fatal | Level::Error => "an error".to_owned(),
        Level::Strict => format!("an error, which `-Wno-error={name}` makes a warning"),
        Level::Warning => format!("a warning, which `-Wno-{name}` turns off"),
        Level::Optional => format!("a warning, which `-W{name}` turns on"),
        Level::Note => format!("a note, which `-Wno-{name}` turns off"),
        Level::Remark => format!("a remark, which `-Rpass={name}` shows"),
        Level::Missed => {
            format!("a remark, which `-Rpass-missed={}` shows", name.trim_end_matches("-missed"))
        }
    };
    let rest = CODE_PAGES.split_once(&format!("\n## {name}\n")).map_or("", |(_, rest)| rest);
    let section =
        rest.lines().take_while(|line| !line.starts_with("## ") && !line.starts_with("# "));
    Some(format!("`{name}` is {kind}.\n{}\n", section.collect::<Vec<_>>().join("\n").trim_end()))
}

fn unknown(name: &str) -> Error {
    let builtins = Builtin::all().map(Builtin::name);
    let names = (builtins
        .flat_map(|it| PREFIXES.iter().filter_map(|prefix| it.strip_prefix(prefix))))
    .chain(diagnostic_codes())
    .chain(Processor::names())
    .chain(library::functions().map(|function| function.name()));
    let error = Error::new(UnknownName { name: name.to_owned() });
    match nearest(name, names) {
        Some(near) => error.with_help(format!("did you mean `{near}`?")),
        None => error,
    }
}
