//! `#include`, and the stack of open files.

use std::path::Path;
use std::sync::Arc;

use amdcc_diagnostics::{Loc, Origin, SourceFile, Span};

use super::header::{Found, Header, HeaderId, HeaderName, Search};
use super::{FileRead, MAX_INCLUSIONS, MAX_NESTING, MAX_TOKENS, Preprocessor, messages};
use crate::Token;
use crate::lexer::Lexer;

/// Source averages a little over this many bytes for each token.
const BYTES_PER_TOKEN: usize = 5;

pub(super) struct OpenFile {
    pub(super) lexer: Lexer,
    pub(super) header: Option<HeaderId>,
    pub(super) first_token: Loc,
    /// How many conditionals were open when it was entered.
    pub(super) outer_conditionals: usize,
    /// The directory of the search path at which `#include_next` starts.
    pub(super) next_dir: Option<usize>,
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, search: Search, name: Token, line: &[Token]) -> Option<()> {
        let line = self.expand_line(line);
        let (header, rest) = self.header_name(&line)?;
        self.expect_end_of_line(rest[0], name);
        if search == Search::AfterCurrent && self.files.len() == 1 {
            self.diagnostics.report(name.span(), messages::IncludeNextInMainFile);
        }
        self.open_header(&header, search);
        Some(())
    }

    pub(super) fn open_forced_include(&mut self, path: &Path) {
        self.open_header(
            &HeaderName { path: path.into(), is_quoted: true, span: None },
            Search::FromStart,
        );
    }

    pub(super) fn open_main_file(&mut self, text: Vec<u8>) {
        let header = self.headers.add(self.main_path.into(), text);
        self.headers.all[header].is_listed = true;
        let found = Found { header, origin: Origin::User, next_dir: None };
        self.open(self.headers.all[header].file.clone(), Origin::User, None, Some(found));
    }

    fn open_header(&mut self, name: &HeaderName, search: Search) {
        let Some(found) = self.find_header(name, search) else {
            return self.report_missing(name, search);
        };
        let header = &mut self.headers.all[found.header];
        if found.origin != Origin::BuiltIn && !std::mem::replace(&mut header.is_listed, true) {
            let is_system = found.origin == Origin::System;
            self.output.files.push(FileRead { path: header.path.clone(), is_system });
        }
        let Header { path, file, guard, .. } = &self.headers.all[found.header];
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
            let path = self.file_system.canonical(&self.headers.all[header].path);
            self.headers.once.insert(path);
        }
    }
}
