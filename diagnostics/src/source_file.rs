//! The bytes of one file, and its lines, which are counted only when someone asks.

use std::ops::Range;
use std::sync::OnceLock;

#[derive(Debug)]
pub struct SourceFile {
    path: String,
    text: Vec<u8>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: impl Into<Vec<u8>>) -> SourceFile {
        SourceFile { path: path.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// The path by which the file was opened, or a name such as `<command line>`.
    pub fn path(&self) -> &str {
        &self.path
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The line that holds the byte at `offset`, counted from 1 and regardless of `#line`.
    pub fn line_of(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= offset) as u32
    }

    /// The bytes of `line`, with its line ending.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: u32| {
            self.line_starts().get(index as usize).map_or(self.text.len(), |&start| start as usize)
        };
        start_of(line.saturating_sub(1))..start_of(line)
    }

    /// The column of the byte at `offset` in UTF-16 code units, from 1. It is counted without
    /// decoding, since one very long line may have thousands of diagnostics.
    pub fn utf16_column(&self, offset: usize) -> u32 {
        let units = |&byte: &u8| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0);
        let start = self.line_range(self.line_of(offset)).start;
        self.text[start..offset].iter().map(units).sum::<u32>() + 1
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let text = &*self.text;
            let ends = memchr::memchr2_iter(b'\n', b'\r', text)
                .filter(|&at| !text[at..].starts_with(b"\r\n"));
            [0].into_iter().chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}
