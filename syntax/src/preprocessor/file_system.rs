//! Where headers come from: the disk, or an editor's unsaved text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_FILE_MIB: usize = 256;
/// Room for this much spares a dozen small reads.
const USUAL_FILE_BYTES: usize = 32 << 10;

pub trait FileSystem {
    /// The text of the file, as [`read_source`] gives it.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The first `limit` bytes of the file as they are, for `#embed`.
    fn read_bytes(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The same path for every way of naming one file, by which `#pragma once` knows it again.
    fn canonical(&self, path: &Path) -> PathBuf;
}

#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read_into(Vec::with_capacity(size.min((MAX_FILE_MIB as u64) << 20) as usize), file)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// Reads source text. A byte-order mark selects the encoding; without one the bytes are kept.
pub fn read_source(reader: impl Read) -> io::Result<Vec<u8>> {
    read_into(Vec::with_capacity(USUAL_FILE_BYTES), reader)
}

fn read_into(mut text: Vec<u8>, reader: impl Read) -> io::Result<Vec<u8>> {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
    let limit = MAX_FILE_MIB << 20;
    if decoder.take(limit as u64 + 1).read_to_end(&mut text)? > limit {
        let message = format!("a source file may hold at most {MAX_FILE_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(text)
}
