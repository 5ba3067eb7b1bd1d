//! The part of a source line that is shown under a diagnostic, made safe for a terminal.

use std::ops::Range;

/// A line of more bytes than this is cut down to as many around the place of interest.
const WIDTH: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    bytes: Vec<u8>,
    /// The offset of `bytes` in the line.
    start: usize,
    line_len: usize,
}

impl Excerpt {
    /// The text of `line` around its byte `offset`.
    pub(crate) fn new(line: &[u8], offset: usize) -> Excerpt {
        let start = offset.saturating_sub(WIDTH / 2).min(line.len().saturating_sub(WIDTH));
        let start = character_start(line, start);
        let end = character_start(line, line.len().min(start + WIDTH + 3));
        Excerpt { bytes: line[start..end].to_vec(), start, line_len: line.len() }
    }

    /// Whether the line's byte `offset` is shown.
    pub(crate) fn contains(&self, offset: usize) -> bool {
        (self.start..=self.end()).contains(&offset)
    }

    pub(crate) fn text(&self) -> String {
        self.text_before(usize::MAX) + self.ellipsis_after()
    }

    /// Where the line's bytes `range` are in [`Self::text`].
    pub(crate) fn range_in_text(&self, range: Range<usize>) -> Range<usize> {
        let limit = self.text_before(usize::MAX).len();
        let start = self.text_before(range.start).len().min(limit);
        start..self.text_before(range.end).len().clamp(start, limit)
    }

    /// The text with `replacement` in place of the line's bytes `range`.
    pub(crate) fn edited(&self, range: Range<usize>, replacement: &str) -> String {
        let rest = String::from_utf8_lossy(&self.bytes[self.index(range.end)..]);
        self.text_before(range.start)
            + &printable(replacement)
            + &printable(&rest)
            + self.ellipsis_after()
    }

    fn text_before(&self, offset: usize) -> String {
        let ellipsis = if self.start > 0 { "…" } else { "" };
        let text = String::from_utf8_lossy(&self.bytes[..self.index(offset)]);
        ellipsis.to_owned() + &printable(&text)
    }

    fn ellipsis_after(&self) -> &'static str {
        if self.end() < self.line_len { "…" } else { "" }
    }

    fn index(&self, offset: usize) -> usize {
        offset.clamp(self.start, self.end()) - self.start
    }

    fn end(&self) -> usize {
        self.start + self.bytes.len()
    }
}

/// Steps back from `offset` to the first byte of its UTF-8 sequence.
fn character_start(line: &[u8], offset: usize) -> usize {
    let continues = |index: usize| line.get(index).is_some_and(|byte| byte & 0xC0 == 0x80);
    (offset.saturating_sub(3)..=offset).rfind(|&index| !continues(index)).unwrap_or(offset)
}

/// Spells out the characters that would command a terminal, start a line or reorder one.
pub fn printable(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        let moves_text = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if moves_text || character.is_control() && character != '\t' {
            result += &format!("<U+{:04X}>", u32::from(character));
        } else {
            result.push(character);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_the_offset() {
        let line = "é".repeat(500) + "here" + &"é".repeat(500);
        let excerpt = Excerpt::new(line.as_bytes(), 1000);
        let text = excerpt.text();
        assert!(text.starts_with("…é") && text.ends_with("é…") && text.len() < 2 * WIDTH);
        assert_eq!(&text[excerpt.range_in_text(1000..1004)], "here");
        assert!(!excerpt.contains(0));
    }

    #[test]
    fn ranges_allow_for_escapes_and_invalid_bytes() {
        let excerpt = Excerpt::new(b"\x1b[2J\xe9 here", 6);
        let text = excerpt.text();
        assert_eq!(text, "<U+001B>[2J\u{FFFD} here");
        assert_eq!(&text[excerpt.range_in_text(6..usize::MAX)], "here");
    }
}
