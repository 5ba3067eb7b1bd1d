//! Writes an output whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::error::reason;
use crate::messages::CannotWrite;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Destination {
    StandardOutput,
    /// A device or a pipe, which is written in place.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    pub fn new(path: impl Into<PathBuf>) -> Destination {
        let path = path.into();
        // These lead to a file that the shell has opened, perhaps to append.
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| path.starts_with(it));
        if path == Path::new("-") {
            Destination::StandardOutput
        } else if is_descriptor || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            Destination::Stream(path)
        } else {
            Destination::File(path)
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Destination::File(path) => Some(path),
            Destination::StandardOutput | Destination::Stream(_) => None,
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.write_parts(&[bytes])
    }

    pub fn write_parts(&self, parts: &[&[u8]]) -> Result<(), Error> {
        let written = match self {
            Destination::StandardOutput => write_all(io::stdout().lock(), parts),
            Destination::Stream(path) => {
                fs::File::options().append(true).open(path).and_then(|it| write_all(it, parts))
            }
            Destination::File(path) => replace(path, parts),
        };
        written.map_err(|error| {
            let place = match self {
                Destination::StandardOutput => "standard output".to_owned(),
                Destination::Stream(path) | Destination::File(path) => {
                    format!("`{}`", path.display())
                }
            };
            Error::new(CannotWrite { place, reason: reason(&error) })
        })
    }
}

fn write_all(mut stream: impl Write, parts: &[&[u8]]) -> io::Result<()> {
    parts.iter().try_for_each(|part| stream.write_all(part))?;
    stream.flush()
}

/// Writes a temporary file beside the real one, behind any symbolic link, and renames it.
fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let directory = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut temporary = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(directory)?;
    write_all(temporary.as_file_mut(), parts)?;
    temporary.persist(&path)?;
    Ok(())
}
