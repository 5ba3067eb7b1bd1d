//! Parses a command line with the table of flags.
//!
//! An argument belongs to the longest spelling that it matches, so `-include` is not `-I` and
//! `-Wfatal-errors` is not `-W`. Flags take effect from left to right.

mod compatibility;
mod expand;
mod help;
mod manual;
mod table;
mod values;

use amdcc_diagnostics::nearest;

pub(crate) use self::expand::read_response_files;
pub(crate) use self::help::help;
pub use self::manual::manual_page;
use crate::Error;
use crate::invocation::Invocation;
use crate::messages::{
    BadValue, IR_FROM_CLANG, MissingValue, NotCompilerFlag, UnknownFlag, Unsupported,
};

/// Flags under one heading of `--help`.
struct Group {
    title: &'static str,
    scope: Scope,
    flags: &'static [Flag],
}

/// Who takes a flag. Those that name files to write mean nothing to the library.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Scope {
    Library,
    Command,
}

struct Flag {
    spellings: &'static [Spelling],
    /// What `--help` calls the value.
    value: &'static str,
    help: &'static str,
    effect: Effect,
}

#[derive(Clone, Copy)]
enum Spelling {
    /// `-c`
    Alone(&'static str),
    /// `-std=c11`
    Joined(&'static str),
    /// `-triple amdgcn`
    Separate(&'static str),
    /// `-Idir` or `-I dir`
    Either(&'static str),
    /// `--kernel fill` or `--kernel=fill`
    Long(&'static str),
}

#[derive(Clone, Copy)]
enum Effect {
    Switch(fn(&mut Invocation)),
    Text(fn(&mut Invocation, &str)),
    Checked(fn(&mut Invocation, &str) -> Result<(), Refusal>),
    Ignored,
    Unsupported,
}

/// Why a flag does not take a value.
enum Refusal {
    /// It takes these.
    Expected(&'static str),
    /// The value has a meaning, which is not implemented.
    Unsupported,
    /// It names a language that only clang compiles.
    OtherLanguage,
}

/// What the arguments ask for, and an error if any of them is wrong.
pub(crate) fn parse(
    arguments: impl IntoIterator<Item = String>,
    scope: Scope,
) -> (Invocation, Option<Error>) {
    let mut invocation = Invocation::default();
    let error = parse_onto(&mut invocation, arguments, scope);
    (invocation, error)
}

/// Goes on from what earlier arguments asked for.
pub(crate) fn parse_onto(
    invocation: &mut Invocation,
    arguments: impl IntoIterator<Item = String>,
    scope: Scope,
) -> Option<Error> {
    let mut errors = Vec::new();
    let arguments = arguments.into_iter().flat_map(expand::split_preprocessor_flags);
    let mut arguments = arguments.filter(|argument| argument != table::PASS_ON);
    while let Some(argument) = arguments.next() {
        if argument.starts_with('-') && argument != "-" {
            errors.extend(apply(argument, &mut arguments, scope, invocation));
        } else if scope == Scope::Command {
            invocation.inputs.push(argument);
        } else {
            errors.push(Error::new(NotCompilerFlag { argument }));
        }
    }
    Error::merge(errors)
}

/// Gives the flag its effect, or returns what is wrong with it.
fn apply(
    argument: String,
    following: &mut impl Iterator<Item = String>,
    scope: Scope,
    invocation: &mut Invocation,
) -> Option<Error> {
    let candidates = spellings().filter(|(.., spelling)| spelling.matches(&argument));
    let Some((group, flag, spelling)) = candidates.max_by_key(|(.., it)| it.name().len()) else {
        return Some(unknown(argument));
    };
    let name = spelling.name();
    let (value, written) = match (spelling, &argument[name.len()..]) {
        (Spelling::Separate(_) | Spelling::Either(_) | Spelling::Long(_), "") => {
            match following.next() {
                Some(value) => (value.clone(), format!("{name} {value}")),
                None => return Some(Error::new(MissingValue { name, value: flag.value })),
            }
        }
        (Spelling::Long(_), value) => (value[1..].to_owned(), argument),
        (_, value) => (value.to_owned(), argument),
    };
    if group.scope > scope {
        return Some(Error::new(NotCompilerFlag { argument: written }));
    }
    Some(match flag.effect.apply(invocation, &value).err()? {
        Refusal::Expected(expected) => Error::new(BadValue { written, expected }),
        Refusal::Unsupported => Error::new(Unsupported { what: format!("`{written}`") }),
        Refusal::OtherLanguage => {
            Error::new(Unsupported { what: format!("`{written}`") }).with_help(IR_FROM_CLANG)
        }
    })
}

fn unknown(argument: String) -> Error {
    let (name, value) = argument.split_at(argument.find('=').map_or(argument.len(), |at| at + 1));
    let names = || spellings().map(|(.., spelling)| spelling.name());
    let help = match names().find(|&known| Some(known) == name.strip_suffix('=')) {
        Some(known) => format!("`{known}` takes no `=`"),
        None => match nearest(name, names()) {
            Some(near) => format!("did you mean `{near}{value}`?"),
            None => "`amdcc --help` lists the flags".to_owned(),
        },
    };
    Error::new(UnknownFlag { argument }).with_help(help)
}

fn groups() -> impl Iterator<Item = &'static Group> {
    table::GROUPS.iter().chain(compatibility::GROUPS)
}

fn spellings() -> impl Iterator<Item = (&'static Group, &'static Flag, Spelling)> {
    let flags = groups().flat_map(|group| group.flags.iter().map(move |flag| (group, flag)));
    flags.flat_map(|(group, flag)| flag.spellings.iter().map(move |&it| (group, flag, it)))
}

impl Effect {
    fn apply(self, invocation: &mut Invocation, value: &str) -> Result<(), Refusal> {
        match self {
            Effect::Switch(set) => set(invocation),
            Effect::Text(set) => set(invocation, value),
            Effect::Checked(set) => set(invocation, value)?,
            Effect::Ignored => {}
            Effect::Unsupported => return Err(Refusal::Unsupported),
        }
        Ok(())
    }
}

impl Spelling {
    fn name(self) -> &'static str {
        let (Self::Alone(name)
        | Self::Joined(name)
        | Self::Separate(name)
        | Self::Either(name)
        | Self::Long(name)) = self;
        name
    }

    fn matches(self, argument: &str) -> bool {
        match self {
            Spelling::Alone(name) | Spelling::Separate(name) => argument == name,
            Spelling::Joined(name) | Spelling::Either(name) => argument.starts_with(name),
            Spelling::Long(name) => argument.split('=').next() == Some(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_spelling_is_in_the_table_twice() {
        let mut seen = HashSet::new();
        for (.., spelling) in super::spellings() {
            assert!(seen.insert(spelling.name()), "{}", spelling.name());
        }
    }
}
