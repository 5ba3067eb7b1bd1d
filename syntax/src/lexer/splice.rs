//! Replaces trigraphs and joins lines that end in a backslash (translation phases 1 and 2).

use amdcc_diagnostics::{Diagnostics, Loc, Span};
use memchr::arch::all::memchr::Two;

use super::{Dialect, messages};

/// A place where the spliced text differs from the file.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    /// The offset in the spliced text of a trigraph's character, or of the one after a splice.
    pub(super) at: usize,
    pub(super) removed: u32,
    pub(super) kind: EditKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EditKind {
    Splice,
    /// Blanks stand between the backslash and the end of the line.
    SpacedSplice,
    Trigraph(char),
    IgnoredTrigraph(char),
}

/// The spliced text, if it differs from `text`, and the edits in order.
pub(super) fn splice(text: &[u8], dialect: Dialect) -> (Option<Vec<u8>>, Vec<Edit>) {
    let (mut spliced, mut edits, mut copied) = (Vec::new(), Vec::new(), 0);
    for start in Two::new(b'\\', b'?').iter(text) {
        let Some((kind, len)) = edit_at(&text[start..], dialect) else { continue };
        spliced.reserve(text.len() - copied);
        spliced.extend_from_slice(&text[copied..start]);
        let at = spliced.len();
        match kind {
            EditKind::Trigraph(meaning) => spliced.push(meaning as u8),
            EditKind::IgnoredTrigraph(_) => spliced.push(b'?'),
            EditKind::Splice | EditKind::SpacedSplice => {}
        }
        edits.push(Edit { at, removed: (len - (spliced.len() - at)) as u32, kind });
        copied = start + len;
    }
    if edits.is_empty() {
        return (None, edits);
    }
    spliced.extend_from_slice(&text[copied..]);
    (Some(spliced), edits)
}

/// The edit that starts `text`, and how many bytes it replaces.
fn edit_at(text: &[u8], dialect: Dialect) -> Option<(EditKind, usize)> {
    let [b'?', b'?', third, ..] = *text else {
        return if text[0] == b'\\' { line_splice(text, 1) } else { None };
    };
    let meaning = char::from(b"#[\\]^{|}~"[b"=(/)'<!>-".iter().position(|&it| it == third)?]);
    if !dialect.trigraphs {
        return Some((EditKind::IgnoredTrigraph(meaning), 1));
    }
    let splice = if meaning == '\\' { line_splice(text, 3) } else { None };
    splice.or(Some((EditKind::Trigraph(meaning), 3)))
}

fn line_splice(text: &[u8], backslash_len: usize) -> Option<(EditKind, usize)> {
    let after = &text[backslash_len..];
    let blanks = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let ending = match after[blanks..] {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => return None,
    };
    let kind = if blanks == 0 { EditKind::Splice } else { EditKind::SpacedSplice };
    Some((kind, backslash_len + blanks + ending))
}

impl Edit {
    pub(super) fn precedes(&self, offset: usize) -> bool {
        match self.kind {
            EditKind::Splice | EditKind::SpacedSplice => self.at <= offset,
            EditKind::Trigraph(_) | EditKind::IgnoredTrigraph(_) => self.at < offset,
        }
    }

    pub(super) fn warn(self, loc: Loc, diagnostics: &mut Diagnostics) {
        match self.kind {
            EditKind::Splice => return,
            EditKind::SpacedSplice => diagnostics.report(Span::new(loc, 1), messages::SpacedSplice),
            EditKind::Trigraph(meaning) => {
                diagnostics.report(Span::new(loc, 3), messages::Trigraph { meaning })
            }
            EditKind::IgnoredTrigraph(meaning) => {
                diagnostics.report(Span::new(loc, 3), messages::IgnoredTrigraph { meaning })
            }
        };
    }
}
