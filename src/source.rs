//! The input of a compilation.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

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
    /// OpenCL C, in the version that `-cl-std` names.
    OpenCl,
    /// C, in the standard that `-std` names. As in clang, `-cl-std` makes it OpenCL C.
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

/// The text of a file of flags, which like a source may have a byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = File::open(path).and_then(amdcc_syntax::read_source);
    let bytes = bytes.map_err(|error| Error::cannot_read(path, &error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
