//! The input of a compilation.

use std::io::{self, Read};

/// A main file, held in memory.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) kind: SourceKind,
    pub(crate) bytes: Vec<u8>,
}

/// The language of a [`Source`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceKind {
    OpenCl,
    C,
    /// LLVM IR, as text or bitcode.
    Ir,
}

impl Source {
    /// Reads a file, a stream or a slice of bytes. A byte-order mark selects the encoding.
    ///
    /// `name` stands in diagnostics, and `#include "…"` looks in its directory. No file of that
    /// name need exist.
    ///
    /// # Errors
    ///
    /// When `reader` fails, or gives more C or OpenCL C than amdcc takes in one file.
    pub fn read(
        name: impl Into<String>,
        kind: SourceKind,
        mut reader: impl Read,
    ) -> io::Result<Source> {
        let mut bytes = Vec::new();
        match kind {
            SourceKind::OpenCl | SourceKind::C => bytes = amdcc_syntax::read_source(reader)?,
            SourceKind::Ir => _ = reader.read_to_end(&mut bytes)?,
        }
        Ok(Source { name: name.into(), kind, bytes })
    }
}
