//! `amdcc lsp`: the language server on standard input and output, with the project's flags.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use amdcc_builtins::Target;
use amdcc_diagnostics::Report;
use amdcc_lsp::{Compiler, Ending};
use amdcc_syntax::{FileSystem, MainFile};

use super::{Status, inputs};
use crate::check::{Check, distinct, in_parallel};
use crate::project::{self, Build, DATABASES, Entry, shortest};
use crate::{Error, Options, Source, SourceKind, front_end};

const FLAGS_FILE: &str = "compile_flags.txt";

struct Driver<'a> {
    /// The server's own command line, whose flags follow the project's.
    arguments: &'a [String],
    /// For each document, its entry and the files that it was worked out from.
    entries: HashMap<PathBuf, (Vec<Stamp>, Result<Entry, Error>)>,
}

/// A file that may hold flags, and its time and size.
type Stamp = (PathBuf, SystemTime, u64);

struct Setup {
    kind: SourceKind,
    options: Options,
    warnings: Vec<Report>,
}

pub(super) fn serve(arguments: &[String]) -> Result<Status, Error> {
    in_parallel(|| {
        let mut driver = Driver { arguments, entries: HashMap::new() };
        match amdcc_lsp::serve(io::stdin().lock(), io::stdout().lock(), &mut driver) {
            Ok(Ending::AfterShutdown) => Ok(Status::Success),
            Ok(Ending::WithoutShutdown) => Ok(Status::InputErrors),
            Err(error) => Err(Error::cannot_read("<stdin>", &error)),
        }
    })
}

impl Compiler for Driver<'_> {
    fn check(&mut self, file: MainFile, files: &(dyn FileSystem + Sync)) -> Vec<Report> {
        let checked = self.setup(&file.path).and_then(|Setup { kind, options, warnings }| {
            let source = &Source { name: file.path.display().to_string(), kind, bytes: file.text };
            let verdicts = Check { source, options: &options, files, host: None }.run()?;
            Ok([warnings, distinct(&verdicts)].concat())
        });
        checked.unwrap_or_else(|error| error.diagnostics().to_vec())
    }

    fn options(&mut self, file: &Path) -> amdcc_sema::Options {
        let settings = |target, kind, options: &Options| {
            let source = Source { name: String::new(), kind, bytes: Vec::new() };
            front_end::settings_for(target, &source, options)
        };
        self.setup(file)
            .and_then(|it| settings(it.options.target.resolve_each()?[0], it.kind, &it.options))
            .or_else(|_| settings(Target::default(), kind_of(file, None), &Options::default()))
            .expect("the default flags suit any source")
    }
}

impl Driver<'_> {
    fn setup(&mut self, file: &Path) -> Result<Setup, Error> {
        let entry = self.entry(file)?;
        let Build { mut inputs, kind, mut options, warnings } = entry.build(self.arguments)?;
        let own = shortest(file);
        inputs.truncate(inputs.iter().position(|input| own == Path::new(input)).unwrap_or(0));
        options.preprocessor.forced_includes.extend(inputs.into_iter().map(PathBuf::from));
        // The editor shows all at once, and the end of a long file matters as much as its start.
        options.error_limit.get_or_insert(0);
        let kind = kind.filter(|&it| it != SourceKind::Ir).unwrap_or(kind_of(file, Some(&entry)));
        Ok(Setup { kind, options, warnings })
    }

    fn entry(&mut self, file: &Path) -> Result<Entry, Error> {
        let stamps = stamps(file);
        match self.entries.get(file) {
            Some((known, entry)) if *known == stamps => entry.clone(),
            _ => {
                let entry = find_entry(file, &stamps);
                self.entries.insert(file.to_owned(), (stamps, entry.clone()));
                entry
            }
        }
    }
}

/// Those in the directories above `file`, nearest first.
fn stamps(file: &Path) -> Vec<Stamp> {
    let names = || DATABASES.into_iter().chain([FLAGS_FILE]);
    let paths = file.ancestors().skip(1).flat_map(|it| names().map(|name| it.join(name)));
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((path, metadata.modified().ok()?, metadata.len()))
    };
    paths.filter_map(stamp).collect()
}

/// A file that nothing gives flags, such as a header, borrows those of the nearest entry.
fn find_entry(file: &Path, stamps: &[Stamp]) -> Result<Entry, Error> {
    let own = shortest(file).display().to_string();
    let mut others = Vec::new();
    for (path, ..) in stamps {
        if path.ends_with(FLAGS_FILE) {
            return project::read_flags(path, file);
        }
        let entries = project::read_database(path)?;
        if let Some(entry) = entries.iter().find(|entry| entry.inputs().contains(&own)) {
            return Ok(entry.clone());
        }
        others.extend(entries.into_iter().filter(|it| !inputs::is_in_other_language(&it.file)));
    }
    // A project's C is often for the host, so a kernel takes flags only from another kernel.
    let is_opencl = |path: &Path| path.extension().is_some_and(|it| it == "cl");
    others.retain(|entry| is_opencl(&entry.file) || !is_opencl(file));
    let rank = |entry: &Entry| {
        let path = entry.file.canonicalize().unwrap_or_default();
        let shared = path.components().zip(file.components()).take_while(|(a, b)| a == b).count();
        Reverse((shared, is_opencl(&path)))
    };
    Ok(others.into_iter().min_by_key(rank).unwrap_or_else(|| Entry::without_flags(file)))
}

/// A header is in the language of the entry whose flags it has, or else OpenCL C.
fn kind_of(file: &Path, entry: Option<&Entry>) -> SourceKind {
    let paths = [file].into_iter().chain(entry.map(|entry| &*entry.file));
    let mut kinds = paths.flat_map(|path| inputs::kind(None, &path.to_string_lossy()));
    kinds.find(|&kind| kind != SourceKind::Ir).unwrap_or(SourceKind::OpenCl)
}
