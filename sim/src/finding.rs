//! What decoding and running report, and the log in which repeats are counted.

use std::any::TypeId;

use amdcc_diagnostics::Diagnostic;
use amdcc_llvm::Position;
use rustc_hash::FxHashMap;

use crate::messages::PrintfOverflow;
use crate::site::{Site, Sites};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    /// Has no span. Whoever holds the files makes one from `position`.
    pub diagnostic: Diagnostic,
    pub position: Option<Position>,
    /// Other places that bear on it, such as the second access of a race.
    pub related: Vec<(Position, String)>,
    /// How often it happened here. The message already says so.
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The kernel cannot be run, or it faulted.
    Error,
    Warning,
    /// A count of something that is not a mistake.
    Note,
}

/// The findings and the printed text of a run of consecutive work-groups.
#[derive(Default)]
pub(crate) struct Log {
    entries: Vec<Entry>,
    index: FxHashMap<Key, usize>,
    pub printed: Vec<u8>,
    /// Bytes that earlier groups are known to have printed.
    pub printed_before: usize,
}

/// The text that a launch keeps. One byte more shows that it printed too much.
const MOST_PRINTED: usize = 16 << 20;

/// A place, and the type of a message.
pub(crate) type Key = (Site, TypeId);

struct Entry {
    key: Key,
    count: u64,
    wording: Wording,
}

pub(crate) enum Wording {
    /// Describes the first occurrence.
    First { diagnostic: Box<Diagnostic>, related: Vec<(Site, String)> },
    /// Describes the total, at the first place that added to it.
    Total(Site, Box<dyn Fn(u64) -> Diagnostic + Send>),
}

impl Log {
    pub fn add(&mut self, key: Key, count: u64, wording: impl FnOnce() -> Wording) {
        let index = *self.index.entry(key).or_insert_with(|| {
            self.entries.push(Entry { key, count: 0, wording: wording() });
            self.entries.len() - 1
        });
        self.entries[index].count += count;
    }

    pub fn append(&mut self, later: Log) {
        for entry in later.entries {
            self.add(entry.key, entry.count, || entry.wording);
        }
        self.print(&later.printed);
    }

    pub fn print(&mut self, text: &[u8]) {
        self.printed.extend(&text[..text.len().min(self.room())]);
    }

    /// For more printed text.
    pub fn room(&self) -> usize {
        (MOST_PRINTED + 1).saturating_sub(self.printed_before + self.printed.len())
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.printed.is_empty()
    }

    /// Gives the findings and the printed text.
    pub fn finish(mut self, sites: &Sites) -> (Vec<Finding>, Vec<u8>) {
        let overflow = (self.room() == 0).then(|| {
            self.printed.pop();
            let last_line = self.printed.iter().rposition(|&byte| byte == b'\n');
            self.printed.truncate(last_line.map_or(MOST_PRINTED, |end| end + 1));
            let limit = format!("{} MiB", MOST_PRINTED >> 20);
            let diagnostic = Diagnostic::unlocated(PrintfOverflow { limit });
            let (kind, related) = (FindingKind::Warning, Vec::new());
            Finding { kind, diagnostic, position: None, related, count: 1 }
        });
        let findings = self.entries.into_iter().map(|entry| entry.into_finding(sites));
        (overflow.into_iter().chain(findings).collect(), self.printed)
    }
}

impl Entry {
    fn into_finding(self, sites: &Sites) -> Finding {
        let Entry { key: (site, _), count, wording } = self;
        let (kind, site, mut diagnostic, related) = match wording {
            Wording::Total(first, word) => (FindingKind::Note, first, word(count), Vec::new()),
            Wording::First { mut diagnostic, related } => {
                let is_error = diagnostic.is_error();
                diagnostic.message += &match (count, is_error) {
                    (1, _) => String::new(),
                    (_, true) => format!(" (and {} more of its wave)", count - 1),
                    (_, false) => format!(" ({count} times in all)"),
                };
                let kind = if is_error { FindingKind::Error } else { FindingKind::Warning };
                (kind, site, *diagnostic, related)
            }
        };
        let position = sites.position(site).cloned();
        if position.is_none() {
            diagnostic.message += &format!(", in `{}`", sites.function(site));
        }
        let placed = |(site, text)| Some((sites.position(site)?.clone(), text));
        let related = related.into_iter().filter_map(placed).collect();
        Finding { kind, diagnostic, position, related, count }
    }
}
