//! Finds headers and keeps the stack of open files.
//!
//! A quoted name is looked for beside the file that names it and in the `-iquote` directories. Then,
//! like a name in angle brackets, it is tried in `-I`, `-isystem` and the built-in headers.

use std::io::ErrorKind;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use amdcc_diagnostics::{Diagnostic, Loc, Origin, SourceFile, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{FileRead, MAX_INCLUSIONS, MAX_NESTING, MAX_TOKENS, Preprocessor, is, messages, spell};
use crate::lexer::Lexer;
use crate::{Punct, Symbol, Token, TokenKind};

/// Source averages a little over this many bytes for each token.
const BYTES_PER_TOKEN: usize = 5;

pub(super) struct OpenFile {
    pub(super) lexer: Lexer,
    pub(super) header: Option<HeaderId>,
    pub(super) first_token: Loc,
    /// How many conditionals were open when it was entered.
    pub(super) outer_conditionals: usize,
    /// The directory of the search path at which `#include_next` starts.
    next_dir: Option<usize>,
}

/// Every file read so far, the main one included.
#[derive(Default)]
pub(super) struct Headers {
    all: Vec<Header>,
    /// `None` for a path at which there is no file.
    by_path: FxHashMap<PathBuf, Option<HeaderId>>,
    /// The canonical paths of the files with `#pragma once`.
    once: FxHashSet<PathBuf>,
    inclusions: usize,
}

#[derive(Clone, Copy)]
pub(super) struct HeaderId(usize);

pub(super) struct Header {
    path: PathBuf,
    file: Arc<SourceFile>,
    /// While this macro is defined the header comes to nothing.
    pub(super) guard: Option<Symbol>,
    is_listed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
    header: HeaderId,
    origin: Origin,
    next_dir: Option<usize>,
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, search: Search, name: Token, line: &[Token]) -> Option<()> {
        let line = self.expand_line(line);
        let (header, rest) = self.header_name(&line)?;
        self.expect_end_of_line(rest[0], self.text(name));
        if search == Search::AfterCurrent && self.files.len() == 1 {
            self.diagnostics.report(name.span(), messages::IncludeNextInMainFile);
        }
        self.open_header(&header, search);
        Some(())
    }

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
        let close = tokens.iter().position(|&token| is(token, Punct::Greater));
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

    pub(super) fn open_forced_include(&mut self, path: &Path) {
        self.open_header(
            &HeaderName { path: path.into(), is_quoted: true, span: None },
            Search::FromStart,
        );
    }

    pub(super) fn open_main_file(&mut self, text: Vec<u8>) {
        let header = self.headers.add(self.main_path.into(), text);
        self.headers[header].is_listed = true;
        let found = Found { header, origin: Origin::User, next_dir: None };
        self.open(self.headers[header].file.clone(), Origin::User, None, Some(found));
    }

    fn open_header(&mut self, name: &HeaderName, search: Search) {
        let Some(found) = self.find_header(name, search) else {
            return self.report_missing(name, search);
        };
        let header = &mut self.headers[found.header];
        if found.origin != Origin::BuiltIn && !std::mem::replace(&mut header.is_listed, true) {
            let is_system = found.origin == Origin::System;
            self.output.files.push(FileRead { path: header.path.clone(), is_system });
        }
        let Header { path, file, guard, .. } = &self.headers[found.header];
        let once = &self.headers.once;
        if guard.is_some_and(|guard| self.macros.find(guard).is_some())
            || !once.is_empty() && once.contains(&self.file_system.canonical(path))
        {
            return;
        }
        let (file, span) = (file.clone(), name.span.unwrap_or_default());
        self.headers.inclusions += 1;
        if self.files.len() == MAX_NESTING {
            self.stop_at(span, messages::IncludesTooDeep { max: MAX_NESTING });
        } else if self.headers.inclusions > MAX_INCLUSIONS || self.output.tokens.len() > MAX_TOKENS
        {
            let message = messages::TooManyIncludes { files: MAX_INCLUSIONS, tokens: MAX_TOKENS };
            self.stop_at(span, message);
        }
        self.open(file, found.origin, name.span, Some(found));
    }

    pub(super) fn open(
        &mut self,
        file: Arc<SourceFile>,
        origin: Origin,
        included_at: Option<Span>,
        found: Option<Found>,
    ) {
        if self.output.stopped_early {
            return;
        }
        let Ok(start) = self.sources.add_file(file.clone(), origin, included_at) else {
            return self.stop_at(included_at.unwrap_or(self.end), messages::OutOfLocations);
        };
        self.output.tokens.reserve(file.text().len() / BYTES_PER_TOKEN);
        let mut lexer = Lexer::new(file, start, self.dialect);
        self.files.push(OpenFile {
            first_token: lexer.next_token_loc(self.diagnostics),
            lexer,
            header: found.map(|found| found.header),
            outer_conditionals: self.conditionals.len(),
            next_dir: found.and_then(|found| found.next_dir),
        });
    }

    pub(super) fn close_file(&mut self, end: Token) {
        if let Some(file) = self.files.pop() {
            self.close_conditionals(file.outer_conditionals);
            self.end = end.span();
        }
    }

    /// Carries out `#pragma once`.
    pub(super) fn include_only_once(&mut self) {
        if let Some(header) = self.files.last().and_then(|file| file.header) {
            let path = self.file_system.canonical(&self.headers[header].path);
            self.headers.once.insert(path);
        }
    }

    /// The directory of the file that is being read.
    pub(super) fn current_dir(&self) -> &Path {
        let dir = self.files.last().and_then(|file| self.headers[file.header?].path.parent());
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
    fn report_missing(&mut self, name: &HeaderName, search: Search) {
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
    fn add(&mut self, path: PathBuf, text: Vec<u8>) -> HeaderId {
        let id = HeaderId(self.all.len());
        let file = Arc::new(SourceFile::new(path.to_string_lossy(), text));
        self.by_path.insert(path.clone(), Some(id));
        self.all.push(Header { path, file, guard: None, is_listed: false });
        id
    }
}

impl Index<HeaderId> for Headers {
    type Output = Header;

    fn index(&self, id: HeaderId) -> &Header {
        &self.all[id.0]
    }
}

impl IndexMut<HeaderId> for Headers {
    fn index_mut(&mut self, id: HeaderId) -> &mut Header {
        &mut self.all[id.0]
    }
}
