//! The commands that build a project, from `compile_commands.json` or `compile_flags.txt`.

use std::env;
use std::path::{Path, PathBuf};

use amdcc_diagnostics::{Diagnostic, Message, Report, SourceMap};
use serde::Deserialize;

use crate::flags::{self, Scope};
use crate::invocation::Invocation;
use crate::messages::{CannotRead, IgnoredFlag, UnknownFlag, Unsupported};
use crate::source::read_text;
use crate::{Error, Options, SourceKind};

/// Where a directory may have its compilation database.
pub(crate) const DATABASES: [&str; 2] = ["compile_commands.json", "build/compile_commands.json"];

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// What the command's paths are relative to.
    directory: PathBuf,
    pub file: PathBuf,
    /// Without the compiler's name.
    arguments: Vec<String>,
}

/// What an entry asks for, with paths that hold in this process.
pub(crate) struct Build {
    /// With `--concat`, in the order in which they are joined; otherwise the entry's file alone.
    pub inputs: Vec<String>,
    /// From `-x`.
    pub kind: Option<SourceKind>,
    pub options: Options,
    /// About the flags that only another compiler takes.
    pub warnings: Vec<Report>,
}

/// An element of clang's JSON compilation database.
#[derive(Deserialize)]
struct Record {
    #[serde(default)]
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

pub(crate) fn read_database(path: &Path) -> Result<Vec<Entry>, Error> {
    let records: Vec<Record> = serde_json::from_str(&read_text(path)?)
        .map_err(|error| unreadable(path, error.to_string()))?;
    let entry = |(Record { directory, file, arguments, command }, number): (Record, usize)| {
        let arguments = arguments.or_else(|| shlex::split(&command?)).ok_or_else(|| {
            unreadable(path, format!("entry {number} has no `arguments` and no whole `command`"))
        })?;
        let directory = path.with_file_name("").join(directory);
        let (file, arguments) = (directory.join(file), arguments.into_iter().skip(1).collect());
        Ok(Entry { directory, file, arguments })
    };
    records.into_iter().zip(1..).map(entry).collect()
}

/// The entry for `file` from a list with one argument on each line.
pub(crate) fn read_flags(path: &Path, file: &Path) -> Result<Entry, Error> {
    let text = read_text(path)?;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let arguments = lines.map(str::to_owned).collect();
    Ok(Entry { directory: path.with_file_name(""), file: file.to_owned(), arguments })
}

impl Entry {
    pub fn without_flags(file: &Path) -> Entry {
        Entry { directory: PathBuf::new(), file: file.to_owned(), arguments: Vec::new() }
    }

    /// `overrides` is amdcc's own command line, whose flags follow the entry's.
    pub fn build(&self, overrides: &[String]) -> Result<Build, Error> {
        let (mut invocation, error) = flags::parse(self.all_arguments()?, Scope::Command);
        let inputs = self.inputs_of(&invocation);
        self.rebase(&mut invocation.options);
        flags::parse_onto(&mut invocation, overrides.to_vec(), Scope::Command);
        let Invocation { kind, options, .. } = invocation;

        let is_foreign =
            |it: &Report| [UnknownFlag::CODE.name, Unsupported::CODE.name].contains(&it.code);
        let (foreign, wrong): (Vec<_>, _) =
            error.iter().flat_map(Error::diagnostics).cloned().partition(is_foreign);
        Error::from_reports(wrong).map_or(Ok(()), Err)?;
        let ignored = |report: Report| Diagnostic::unlocated(IgnoredFlag { why: report.message });
        let warnings =
            options.policy().reports(foreign.into_iter().map(ignored), &SourceMap::default(), &[]);
        Ok(Build { inputs, kind, options, warnings })
    }

    /// Each flag with the arguments that follow it, but for those that name the output.
    pub fn settings(&self) -> Vec<String> {
        let is_file = |argument: &str| self.file.file_name() == Path::new(argument).file_name();
        let arguments =
            Vec::from_iter(self.arguments.iter().map(String::as_str).filter(|it| !is_file(it)));
        let flags = arguments.chunk_by(|_, next| !next.starts_with('-')).map(|flag| flag.join(" "));
        flags.filter(|flag| !flag.starts_with("-o") && !flag.starts_with("-M")).collect()
    }

    /// As in [`Build::inputs`], even if some flags are wrong.
    pub fn inputs(&self) -> Vec<String> {
        self.inputs_of(&flags::parse(self.all_arguments().unwrap_or_default(), Scope::Command).0)
    }

    fn all_arguments(&self) -> Result<Vec<String>, Error> {
        flags::read_response_files(self.arguments.clone(), &self.directory)
    }

    fn inputs_of(&self, invocation: &Invocation) -> Vec<String> {
        let paths = match invocation.concat && !invocation.inputs.is_empty() {
            true => invocation.inputs.iter().map(|input| self.directory.join(input)).collect(),
            false => vec![self.file.clone()],
        };
        paths.iter().map(|path| shortest(path).display().to_string()).collect()
    }

    fn rebase(&self, options: &mut Options) {
        let flags = &mut options.preprocessor;
        let libraries = &mut options.link.libraries;
        let paths = (flags.quote_dirs.iter_mut())
            .chain(&mut flags.include_dirs)
            .chain(&mut flags.system_dirs)
            .chain(&mut flags.embed_dirs)
            .chain(&mut libraries.files)
            .chain(&mut libraries.installation)
            .chain(&mut libraries.directory);
        for path in paths {
            *path = shortest(&self.directory.join(&path));
        }
        // One that is not in the directory is looked for like any header.
        for header in &mut flags.forced_includes {
            let path = self.directory.join(&header);
            if path.exists() {
                *header = shortest(&path);
            }
        }
    }
}

/// One spelling for each file, which is relative if it is under the current directory.
pub(crate) fn shortest(path: &Path) -> PathBuf {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let relative = env::current_dir().ok().and_then(|current| path.strip_prefix(current).ok());
    relative.unwrap_or(&path).to_owned()
}

fn unreadable(path: &Path, reason: String) -> Error {
    Error::new(CannotRead { path: path.display().to_string(), reason })
}
