//! Writes a preprocessed unit back as text, for `-E` and `-dM`.
//!
//! Reading the text again gives the same tokens, on the same lines if markers are kept.

use amdcc_diagnostics::{Loc, Origin, SourceMap, Span};

use super::Preprocessed;
use super::macro_table::{Form, Macro};
use super::text::{spelling, string_literal};
use crate::lexer::{Dialect, scan};
use crate::{Interner, Language, Token, TokenFlags, TokenKind};

/// A longer run of empty lines becomes a line marker.
const MAX_EMPTY_LINES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineMarkers {
    Keep,
    /// `-P`
    Omit,
}

impl Preprocessed {
    /// The unit without the built-in prelude, which is read anew with every unit.
    pub fn print(&self, markers: LineMarkers, sources: &SourceMap, interner: &Interner) -> Vec<u8> {
        let mut printer =
            Printer { sources, markers, text: Vec::new(), place: None, line: 0, last_token: None };
        let mut pragmas = self.pragma_lines.iter().peekable();
        let mut is_in_pragma = false;
        for (index, &token) in self.tokens.iter().enumerate().skip(self.prelude_len) {
            while let Some(pragma) = pragmas.next_if(|pragma| pragma.position == index) {
                printer.pragma(pragma.loc, &pragma.text);
            }
            match token.kind {
                TokenKind::Pragma(_) => is_in_pragma = true,
                TokenKind::PragmaEnd => is_in_pragma = false,
                TokenKind::End => printer.end_line(),
                _ if is_in_pragma => {}
                _ => printer.token(token, spelling(token, interner)),
            }
        }
        printer.text
    }

    /// A `#define` line for each macro defined at the end of the unit, sorted by name.
    pub fn print_macros(&self, interner: &Interner) -> Vec<u8> {
        let mut macros: Vec<&Macro> =
            self.macros.defined().filter(|it| !matches!(it.form, Form::BuiltIn(_))).collect();
        macros.sort_by_key(|definition| interner.bytes(definition.name.text));
        let mut text = Vec::new();
        for definition in macros {
            text.extend(format!("#define {} ", self.macro_head(definition, interner)).bytes());
            text.extend(self.macro_body(definition, interner));
            text.push(b'\n');
        }
        text
    }

    fn macro_head(&self, definition: &Macro, interner: &Interner) -> String {
        let name = interner.name(definition.name.text);
        let parameters = self.macro_parameters(definition, interner);
        parameters.map_or(name.into(), |names| format!("{name}({})", names.join(",")))
    }
}

struct Printer<'a> {
    sources: &'a SourceMap,
    markers: LineMarkers,
    text: Vec<u8>,
    /// The file and line that a reader would give to the line being written.
    place: Option<(&'a str, Origin)>,
    line: u32,
    /// Where the last token starts in `text`, unless the line is still empty.
    last_token: Option<usize>,
}

impl Printer<'_> {
    fn token(&mut self, token: Token, spelling: &[u8]) {
        let last = self.last_token.filter(|_| !token.flags.contains(TokenFlags::LINE_START));
        if last.is_none() {
            // In the first column, a `#` out of a macro would look like a directive.
            let indent = self.start_line(token.loc).max(usize::from(spelling == b"#"));
            self.text.extend(std::iter::repeat_n(b' ', indent));
        }
        let seam = self.text.len();
        self.text.extend_from_slice(spelling);
        if let Some(last) = last
            && (token.flags.contains(TokenFlags::SPACE_BEFORE)
                || would_join(&self.text[last..], seam - last))
        {
            self.text.insert(seam, b' ');
        }
        self.last_token = Some(self.text.len() - spelling.len());
    }

    fn pragma(&mut self, loc: Loc, text: &[u8]) {
        self.start_line(loc);
        self.text.extend([b"#pragma ", text.trim_ascii(), b"\n"].concat());
        self.line = self.line.saturating_add(1);
    }

    /// Starts the line on which `loc` is written or expanded, and returns its indentation.
    fn start_line(&mut self, loc: Loc) -> usize {
        self.end_line();
        let loc = self.sources.outermost_call(Span::new(loc, 0)).start;
        let Some(position) = self.sources.position(loc) else { return 0 };
        let origin = self.sources.origin(loc);
        let place = Some((position.path, origin));
        match position.line.checked_sub(self.line) {
            _ if self.markers == LineMarkers::Omit => {}
            Some(gap @ ..=MAX_EMPTY_LINES) if place == self.place => {
                self.text.extend(std::iter::repeat_n(b'\n', gap as usize));
            }
            _ => {
                self.text.extend(format!("# {} ", position.line).bytes());
                self.text.extend(string_literal(position.path));
                self.text.extend(if origin == Origin::User { "\n" } else { " 3\n" }.bytes());
            }
        }
        (self.place, self.line) = (place, position.line);
        position.column as usize - 1
    }

    fn end_line(&mut self) {
        if self.last_token.take().is_some() {
            self.text.push(b'\n');
            self.line = self.line.saturating_add(1);
        }
    }
}

/// Whether the two tokens that meet at `seam` need a space between them.
fn would_join(pair: &[u8], seam: usize) -> bool {
    // These start a comment, or with one more token an ellipsis, a trigraph or `%:%:`.
    matches!(
        pair.split_at(seam),
        (b"/", [b'/' | b'*', ..]) | (b".", [b'.', ..]) | (b"?", b"?") | (b"%:", b"%")
    ) || scan(pair, Dialect::from(Language::DEFAULT_C)).1 != seam
}
