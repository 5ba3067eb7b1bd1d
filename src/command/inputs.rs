//! The files that a command line names: the language of each, and its text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::invocation::Invocation;
use crate::messages::{
    IR_FROM_CLANG, JoinedIr, NoInput, ObjectNotLinked, UnknownInputKind, Unsupported,
};
use crate::{Error, Options, Source, SourceKind};

const OTHER_LANGUAGES: [&str; 11] =
    ["cpp", "cc", "cxx", "c++", "clcpp", "hip", "cu", "s", "m", "mm", "f90"];

/// A file to compile.
pub(super) struct Input<'a> {
    pub path: &'a str,
    pub kind: SourceKind,
}

impl<'a> Input<'a> {
    /// `given` is the language that `-x` names.
    pub fn new(path: &'a str, given: Option<SourceKind>) -> Result<Input<'a>, Error> {
        Ok(Input { path, kind: kind(given, path)? })
    }

    pub fn read(&self) -> Result<Source, Error> {
        let source = match self.path {
            "-" => Source::read("<stdin>", self.kind, io::stdin()),
            path => File::open(path).and_then(|file| Source::read(path, self.kind, file)),
        };
        source.map_err(|error| Error::cannot_read(self.path, &error))
    }
}

/// Leaves out the machine code if it is to be linked.
pub(super) fn to_compile(invocation: &Invocation, links: bool) -> Result<Vec<Input<'_>>, Error> {
    if invocation.inputs.is_empty() {
        return Err(Error::new(NoInput));
    }
    let inputs = invocation.inputs.iter().filter_map(|path| match links && is_object(path) {
        true => holds_bitcode(path).then_some(Ok(Input { path, kind: SourceKind::Ir })),
        false => Some(Input::new(path, invocation.kind)),
    });
    inputs.collect()
}

pub(super) fn names_objects(invocation: &Invocation) -> bool {
    invocation.inputs.iter().any(|path| is_object(path))
}

/// The objects and archives that go to the linker as they are.
pub(super) fn machine_code(invocation: &Invocation) -> impl Iterator<Item = &String> {
    invocation.inputs.iter().filter(|path| is_object(path) && !holds_bitcode(path))
}

/// Build systems name the output of `-c -emit-llvm` as any object. LLD would compile it for no
/// processor, and without amdcc's passes.
fn holds_bitcode(path: &str) -> bool {
    let mut magic = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"BC\xC0\xDE"
}

/// Makes one unit of `inputs`, and returns its main file and its language.
///
/// All but the last are read as if included, so that each keeps its own name, lines and directory.
pub(super) fn join(
    inputs: &[String],
    given: Option<SourceKind>,
    options: &mut Options,
) -> Result<(String, SourceKind), Error> {
    let (main, earlier) = inputs.split_last().ok_or_else(|| Error::new(NoInput))?;
    let of_others = || earlier.iter().rev().find_map(|input| kind(None, input).ok());
    let language = kind(given, main).or_else(|error| of_others().ok_or(error))?;
    for input in earlier {
        if language == SourceKind::Ir || kind(given, input).is_ok_and(|it| it == SourceKind::Ir) {
            return Err(Error::new(JoinedIr));
        }
        File::open(input).map_err(|error| Error::cannot_read(input, &error))?;
        options.preprocessor.forced_includes.push(input.into());
    }
    Ok((main.clone(), language))
}

pub(super) fn kind(given: Option<SourceKind>, input: &str) -> Result<SourceKind, Error> {
    if let Some(kind) = given {
        return Ok(kind);
    }
    let extension = Path::new(input).extension().and_then(|it| it.to_str()).unwrap_or_default();
    match extension {
        "cl" | "CL" => Ok(SourceKind::OpenCl),
        "c" => Ok(SourceKind::C),
        "ll" | "bc" => Ok(SourceKind::Ir),
        _ if is_in_other_language(input.as_ref()) => {
            let error = Error::new(Unsupported { what: format!("the language of `{input}`") });
            Err(error.with_help(IR_FROM_CLANG))
        }
        _ if is_object(input) => Err(Error::new(ObjectNotLinked { path: input.to_owned() })),
        _ => Err(Error::new(UnknownInputKind { path: input.to_owned() })),
    }
}

pub(super) fn is_in_other_language(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| OTHER_LANGUAGES.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn is_object(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|it| ["o", "obj", "a"].iter().any(|known| it == *known))
}

pub(super) fn same_file(output: &Path, input: &str) -> bool {
    output.canonicalize().is_ok_and(|it| Path::new(input).canonicalize().is_ok_and(|own| it == own))
}
