//! Finds headers, and reads each one once.
//!
//! A quoted name is looked for beside the file that names it and in the `-iquote` directories. Then,
//! like a name in angle brackets, it is tried in `-I`, `-isystem` and the built-in headers.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use amdcc_diagnostics::{Diagnostic, Origin, SourceFile, Span};
use la_arena::{Arena, Idx};
use rustc_hash::{FxHashMap, FxHashSet};

use super::text::spell;
use super::{Preprocessor, messages};
use crate::{Punct, Symbol, Token, TokenKind};

/// Every file read so far, the main one included.
#[derive(Default)]
pub(super) struct Headers {
    pub(super) all: Arena<Header>,
    /// `None` for a path at which there is no file.
    by_path: FxHashMap<PathBuf, Option<HeaderId>>,
    /// The canonical paths of the files with `#pragma once`.
    pub(super) once: FxHashSet<PathBuf>,
    pub(super) inclusions: usize,
}

pub(super) type HeaderId = Idx<Header>;

pub(super) struct Header {
    pub(super) path: PathBuf,
    pub(super) file: Arc<SourceFile>,
    /// While this macro is defined the header comes to nothing.
    pub(super) guard: Option<Symbol>,
    /// Whether [`Preprocessed::files`](super::Preprocessed::files) has it.
    pub(super) is_listed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    FromStart,
    AfterCurrent,
}

pub(super) struct HeaderName {
    pub(super) path: PathBuf,
    pub(super) is_quoted: bool,
    pub(super) span: Option<Span>,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) header: HeaderId,
    pub(super) origin: Origin,
    pub(super) next_dir: Option<usize>,
}

impl Preprocessor<'_> {
    /// Splits the name of a header from the start of `tokens`, which end in [`TokenKind::End`].
    pub(super) fn header_name<'t>(
        &mut self,
        tokens: &'t [Token],
    ) -> Option<(HeaderName, &'t [Token])> {
        let mut first = tokens[0];
        if first.kind == TokenKind::Invalid {
            first =
                Some(self.report_stray(first)).filter(|meant| meant.kind == TokenKind::String)?;
        }
        let close = tokens.iter().position(|&token| token.is(Punct::Greater));
        let (text, last) = match (self.spelling(first), close) {
            ([b'"' | b'<', text @ .., _], _) if first.kind == TokenKind::String => {
                (text.to_vec(), 0)
            }
            (b"<", Some(close)) => (spell(tokens[1..close].iter().copied(), self.interner), close),
            (b"<", None) => {
                self.expected("`>`", tokens[tokens.len() - 1]);
                return None;
            }
            _ => {
                self.expected("`\"file\"` or `<file>`", first);
                return None;
            }
        };
        let name = HeaderName {
            path: String::from_utf8_lossy(&text).into_owned().into(),
            is_quoted: self.spelling(first)[0] == b'"',
            span: Some(first.span().to(tokens[last].span())),
        };
        Some((name, &tokens[last + 1..]))
    }

    /// The directory of the file that is being read.
    pub(super) fn current_dir(&self) -> &Path {
        let dir = self.files.last().and_then(|file| self.headers.all[file.header?].path.parent());
        dir.unwrap_or(Path::new(""))
    }

    pub(super) fn find_header(&mut self, name: &HeaderName, search: Search) -> Option<Found> {
        let current = self.files.last();
        let resumed =
            current.and_then(|file| file.next_dir).filter(|_| search == Search::AfterCurrent);
        if name.path.is_absolute() || name.is_quoted && resumed.is_none() {
            let origin = current.map_or(Origin::User, |file| self.sources.origin(file.first_token));
            let path = self.current_dir().join(&name.path);
            if let Some(header) = self.read_header(path, name) {
                return Some(Found { header, origin, next_dir: None });
            }
        }
        let options = self.options;
        let user_dirs = options.quote_dirs.iter().chain(&options.include_dirs);
        let dirs = (user_dirs.map(|dir| (dir, Origin::User)))
            .chain(options.system_dirs.iter().map(|dir| (dir, Origin::System)));
        let first = resumed.unwrap_or(if name.is_quoted { 0 } else { options.quote_dirs.len() });
        for (index, (dir, origin)) in dirs.enumerate().skip(first) {
            if let Some(header) = self.read_header(dir.join(&name.path), name) {
                return Some(Found { header, origin, next_dir: Some(index + 1) });
            }
        }
        self.built_in_header(&name.path)
    }

    fn built_in_header(&mut self, name: &Path) -> Option<Found> {
        let (_, text) =
            self.options.built_in.headers.iter().find(|entry| Path::new(entry.0) == name)?;
        let path = Path::new("<built-in>").join(name);
        let known = self.headers.by_path.get(&path).copied().flatten();
        let header = known.unwrap_or_else(|| self.headers.add(path, text.as_bytes().to_vec()));
        Some(Found { header, origin: Origin::BuiltIn, next_dir: None })
    }

    fn read_header(&mut self, path: PathBuf, name: &HeaderName) -> Option<HeaderId> {
        if let Some(&known) = self.headers.by_path.get(&path) {
            return known;
        }
        let error = match self.file_system.read(&path) {
            Ok(text) => return Some(self.headers.add(path, text)),
            Err(error) => error,
        };
        if !matches!(
            error.kind(),
            ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::NotADirectory
        ) {
            let message = messages::UnreadableHeader { path: path.display().to_string(), error };
            self.stop(Diagnostic { span: name.span, ..Diagnostic::unlocated(message) });
        }
        self.headers.by_path.insert(path, None);
        None
    }

    #[cold]
    pub(super) fn report_missing(&mut self, name: &HeaderName, search: Search) {
        if self.options.skips_missing_headers {
            return;
        }
        let path = name.path.display().to_string();
        let quoted = HeaderName { path: name.path.clone(), is_quoted: true, span: name.span };
        let message = messages::MissingHeader { path: path.clone() };
        let mut diagnostic = Diagnostic { span: name.span, ..Diagnostic::unlocated(message) };
        if let (Some(span), Some(_)) = (name.span, self.find_header(&quoted, search)) {
            diagnostic.suggest(span, Some(&format!("\"{path}\"")));
        } else if path.contains('\\') {
            diagnostic.help("separate directories with `/`");
        }
        self.stop(diagnostic);
    }
}

impl Headers {
    pub(super) fn add(&mut self, path: PathBuf, text: Vec<u8>) -> HeaderId {
        let file = Arc::new(SourceFile::new(path.to_string_lossy(), text));
        let id = self.all.alloc(Header { path: path.clone(), file, guard: None, is_listed: false });
        self.by_path.insert(path, Some(id));
        id
    }
}
