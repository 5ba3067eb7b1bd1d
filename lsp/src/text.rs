//! Offsets in bytes, and the protocol's positions, whose columns count UTF-16 code units.

use std::ops::Range;
use std::sync::Arc;

use amdcc_diagnostics::SourceFile;
use lsp_types::{Position, TextDocumentContentChangeEvent};

/// The contents of an open document, which are UTF-8.
#[derive(Clone)]
pub(crate) struct Text(Arc<SourceFile>);

impl Text {
    /// A byte-order mark becomes a space, which keeps every column as the editor counts it.
    pub fn new(mut text: String) -> Text {
        if text.starts_with('\u{feff}') {
            text.replace_range(..'\u{feff}'.len_utf8(), " ");
        }
        Text(Arc::new(SourceFile::new("", text)))
    }

    pub fn changed(&self, change: TextDocumentContentChangeEvent) -> Text {
        let Some(range) = change.range else { return Text::new(change.text) };
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        let (before, after) =
            (self.slice(0..start), self.slice(end.max(start)..self.bytes().len()));
        Text::new([before, &change.text, after].concat())
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.text()
    }

    pub fn slice(&self, bytes: Range<usize>) -> &str {
        self.bytes().get(bytes).and_then(|it| str::from_utf8(it).ok()).unwrap_or_default()
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: Position) -> usize {
        let bytes = self.0.line_range(position.line.saturating_add(1));
        let mut units = 0;
        let before = self.slice(bytes.clone()).chars().take_while(|&character| {
            units += character.len_utf16() as u32;
            units <= position.character && !matches!(character, '\r' | '\n')
        });
        bytes.start + before.map(char::len_utf8).sum::<usize>()
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        range_in(&self.0, bytes)
    }
}

pub(crate) fn range_in(file: &SourceFile, bytes: Range<usize>) -> lsp_types::Range {
    let position = |offset| Position::new(file.line_of(offset) - 1, file.utf16_column(offset) - 1);
    lsp_types::Range::new(position(bytes.start), position(bytes.end))
}
