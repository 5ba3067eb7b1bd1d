//! The open documents, whose unsaved text stands in for their files.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use amdcc_diagnostics::{Report, file_uri};
use amdcc_syntax::{Disk, FileSystem, MainFile};
use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use percent_encoding::percent_decode_str;

use crate::Compiler;
use crate::text::Text;
use crate::view::View;

/// By canonical path, since a header may be reached under another name than the editor's.
#[derive(Default)]
pub(crate) struct Documents(BTreeMap<PathBuf, Document>);

pub(crate) struct Document {
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    pub reports: Vec<Report>,
    text: Text,
    /// Every file that the last check read or looked for.
    headers: BTreeSet<PathBuf>,
    view: Option<View>,
}

/// The disk, under the open documents.
struct Overlay<'a> {
    open: BTreeMap<&'a Path, &'a [u8]>,
    asked: Mutex<BTreeSet<PathBuf>>,
}

impl Documents {
    pub fn open(
        &mut self,
        TextDocumentItem { uri, version, text, .. }: TextDocumentItem,
    ) -> PathBuf {
        let (path, text) = (path_of(&uri), Text::new(text));
        let (reports, headers, view) = Default::default();
        let document = Document { uri, path: path.clone(), version, reports, text, headers, view };
        self.0.insert(path.clone(), document);
        path
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<PathBuf> {
        let document = self.0.get_mut(&path_of(&params.text_document.uri))?;
        document.version = params.text_document.version;
        for change in params.content_changes {
            document.text = document.text.changed(change);
        }
        document.view = None;
        Some(document.path.clone())
    }

    pub fn close(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.0.get(path)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.keys().cloned().collect()
    }

    /// `path` itself, and then the documents that include it.
    pub fn affected_by(&self, path: &Path) -> Vec<PathBuf> {
        let includers = self.0.values().filter(|it| it.path != path && it.headers.contains(path));
        [path].into_iter().chain(includers.map(|it| &*it.path)).map(Path::to_owned).collect()
    }

    pub fn check(&mut self, path: &Path, compiler: &mut dyn Compiler) {
        let Some(document) = self.0.get(path) else { return };
        let overlay = self.overlay();
        let reports = compiler.check(document.main_file(), &overlay);
        let headers = overlay.asked.into_inner().unwrap_or_default();
        if let Some(document) = self.0.get_mut(path) {
            (document.reports, document.headers, document.view) = (reports, headers, None);
        }
    }

    pub fn view(&mut self, uri: &Uri, compiler: &mut dyn Compiler) -> Option<&View> {
        let path = path_of(uri);
        let document = self.0.get(&path)?;
        if document.view.is_none() {
            let options = compiler.options(&path);
            let index = amdcc_sema::index(document.main_file(), &options, &self.overlay());
            let view = View::new(&path, document.text.clone(), options.target, index);
            self.0.get_mut(&path)?.view = Some(view);
        }
        self.0.get(&path)?.view.as_ref()
    }

    /// The editor's own name for an open file. `None` for text that is in no file.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        let path = canonical(path);
        match self.0.get(&path) {
            Some(document) => Some(document.uri.clone()),
            None => file_uri(path.as_os_str().as_bytes()).parse().ok().filter(|_| path.is_file()),
        }
    }

    fn overlay(&self) -> Overlay<'_> {
        let open = self.0.values().map(|it| (&*it.path, it.text.bytes())).collect();
        Overlay { open, asked: Mutex::default() }
    }
}

impl Document {
    fn main_file(&self) -> MainFile {
        MainFile { path: self.path.clone(), text: self.text.bytes().to_vec() }
    }
}

impl FileSystem for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = canonical(path);
        let text = match self.open.get(&*path) {
            Some(text) => Ok(text.to_vec()),
            None if path.is_file() => Disk.read(&path),
            // A pipe or a device could keep the server waiting.
            None => Err(io::ErrorKind::NotFound.into()),
        };
        if let Ok(mut asked) = self.asked.lock() {
            asked.insert(path);
        }
        text
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        canonical(path)
    }
}

/// A document that is in no file, such as `untitled:1`, gets a path that names none.
pub(crate) fn path_of(uri: &Uri) -> PathBuf {
    if !uri.as_str().starts_with("file:") {
        return uri.as_str().into();
    }
    let bytes = percent_decode_str(uri.path().as_str()).collect();
    canonical(OsString::from_vec(bytes).as_ref())
}

/// A file that has not been saved yet keeps this name once it is.
fn canonical(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}
