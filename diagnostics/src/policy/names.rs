//! What a name after `-W` stands for. Clang 22's names and groups are known too, so that flags
//! written for clang mean the same here.

use crate::{Code, Level, nearest};

/// Every name that clang's `-W` takes.
const CLANG_NAMES: &str = include_str!("clang_names.txt");

/// One of clang's groups a line: its name, then the members that bear on C.
const CLANG_GROUPS: &str = include_str!("clang_groups.txt");

/// The codes of every stage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Names(pub(super) &'static [&'static [Code]]);

impl Names {
    pub(super) fn is_known(self, name: &str) -> bool {
        // A few take a value, as in `-Wformat=2`.
        let stem = name.split_once('=').map_or(name, |(stem, _)| stem);
        self.all().any(|known| known == name || known == stem)
    }

    pub(super) fn nearest(self, name: &str) -> Option<&'static str> {
        nearest(name, self.all())
    }

    /// The codes that `name` controls.
    pub(super) fn codes(self, name: &str) -> impl Iterator<Item = &'static str> {
        let members = clang_members(name);
        let is_member = move |code: &&Code| match name {
            "everything" => true,
            "all" if code.level == Level::Optional && !is_clang_name(code.name) => true,
            _ => members.contains(&code.name),
        };
        self.warnings().filter(is_member).map(|code| code.name)
    }

    fn all(self) -> impl Iterator<Item = &'static str> {
        let own = self.warnings().map(|code| code.name);
        own.chain(["everything", "system-headers", "fatal-errors"])
            .chain(CLANG_NAMES.split_ascii_whitespace())
    }

    fn warnings(self) -> impl Iterator<Item = &'static Code> {
        let codes = self.0.iter().copied().flatten();
        codes.filter(|code| {
            matches!(code.level, Level::Strict | Level::Warning | Level::Optional | Level::Note)
        })
    }
}

fn is_clang_name(name: &str) -> bool {
    CLANG_NAMES.split_ascii_whitespace().any(|known| known == name)
}

/// `name` and, if it is a group, everything in it.
fn clang_members(name: &str) -> Vec<&str> {
    let direct = CLANG_GROUPS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    let nested = direct.into_iter().flat_map(str::split_ascii_whitespace).flat_map(clang_members);
    nested.chain([name]).collect()
}
