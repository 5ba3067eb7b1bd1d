//! Works out, for each input, what is made from it and where that goes.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::cannot_read;
use super::destination::Destination;
use crate::invocation::{Action, Invocation};
use crate::messages::{
    JoinedIr, NoInput, OneOutputForSeveral, OutputIsInput, UnknownInputKind, UnknownOutputKind,
    Unsupported,
};
use crate::{Emit, Error, Options, SourceKind};

pub(super) struct Step<'a> {
    pub input: &'a str,
    pub kind: SourceKind,
    pub emit: Emit,
    pub destination: Destination,
}

/// What `-o` makes when no action is given.
const OUTPUT_KINDS: [(&str, Emit); 6] = [
    ("ll", Emit::Ir),
    ("bc", Emit::Bitcode),
    ("s", Emit::Assembly),
    ("o", Emit::Object),
    ("hsaco", Emit::CodeObject),
    ("co", Emit::CodeObject),
];

const OTHER_LANGUAGES: [&str; 11] =
    ["cpp", "cc", "cxx", "c++", "clcpp", "hip", "cu", "s", "m", "mm", "f90"];

pub(super) fn steps(invocation: &Invocation) -> Result<Vec<Step<'_>>, Error> {
    let inputs = &invocation.inputs;
    if inputs.is_empty() {
        return Err(Error::new(NoInput));
    }
    let named = invocation.output.as_ref().map(Destination::new);
    let emit = emit(invocation, named.as_ref().and_then(Destination::file))?;
    if inputs.len() > 1 {
        check_several(invocation, named.as_ref())?;
    }
    let step = |input| {
        let destination = named.clone().unwrap_or_else(|| unnamed(invocation, input, emit));
        if emit != Emit::Nothing && destination.file().is_some_and(|it| same_file(it, input)) {
            return Err(Error::new(OutputIsInput { path: input.to_owned() }));
        }
        let kind = input_kind(invocation.kind, input)?;
        Ok(Step { input, kind, emit, destination })
    };
    inputs.iter().map(String::as_str).map(step).collect()
}

fn emit(invocation: &Invocation, output: Option<&Path>) -> Result<Emit, Error> {
    let extension = output.and_then(Path::extension).unwrap_or_default();
    Ok(match (invocation.action, invocation.emit_llvm, output) {
        (Some(Action::Check), ..) => Emit::Nothing,
        (Some(Action::Preprocess), ..) => Emit::Preprocessed,
        (Some(Action::Assembly), false, _) => Emit::Assembly,
        (Some(Action::Object), false, _) => Emit::Object,
        (Some(Action::Object), true, _) => Emit::Bitcode,
        (None, true, _) if extension == "bc" => Emit::Bitcode,
        (Some(Action::Assembly) | None, true, _) | (None, false, None) => Emit::Ir,
        (None, false, Some(path)) => {
            let known = OUTPUT_KINDS.iter().find(|(known, _)| extension == *known);
            known
                .ok_or_else(|| Error::new(UnknownOutputKind { path: path.display().to_string() }))?
                .1
        }
    })
}

fn check_several(invocation: &Invocation, named: Option<&Destination>) -> Result<(), Error> {
    let Some(action) = invocation.action else {
        return Err(Error::new(Unsupported { what: "linking several inputs".to_owned() })
            .with_help("with `-c`, `-S` or `-fsyntax-only`, each is compiled by itself"));
    };
    if action != Action::Check && named.and_then(Destination::file).is_some() {
        Err(Error::new(OneOutputForSeveral { flag: "-o" }))
    } else if invocation.dependencies.file.is_some() {
        Err(Error::new(OneOutputForSeveral { flag: "-MF" }))
    } else {
        Ok(())
    }
}

/// Without `-o`, `-S` and `-c` write to the current directory, as in other compilers.
fn unnamed(invocation: &Invocation, input: &str, emit: Emit) -> Destination {
    let writes_file = matches!(invocation.action, Some(Action::Assembly | Action::Object));
    match OUTPUT_KINDS.iter().find(|&&(_, known)| known == emit) {
        Some((extension, _)) if writes_file && input != "-" => {
            Destination::File(named_after(input, extension))
        }
        _ => Destination::StandardOutput,
    }
}

pub(super) fn named_after(input: &str, extension: &str) -> PathBuf {
    Path::new(Path::new(input).file_name().unwrap_or_default()).with_extension(extension)
}

pub(super) fn same_file(output: &Path, input: &str) -> bool {
    output.canonicalize().is_ok_and(|it| Path::new(input).canonicalize().is_ok_and(|own| it == own))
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
    let of_others = || earlier.iter().rev().find_map(|input| input_kind(None, input).ok());
    let kind = input_kind(given, main).or_else(|error| of_others().ok_or(error))?;
    for input in earlier {
        if kind == SourceKind::Ir || input_kind(given, input).is_ok_and(|it| it == SourceKind::Ir) {
            return Err(Error::new(JoinedIr));
        }
        File::open(input).map_err(|error| cannot_read(input, &error))?;
        options.preprocessor.forced_includes.push(input.into());
    }
    Ok((main.clone(), kind))
}

pub(super) fn is_in_other_language(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| OTHER_LANGUAGES.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub(super) fn input_kind(given: Option<SourceKind>, input: &str) -> Result<SourceKind, Error> {
    if let Some(kind) = given {
        return Ok(kind);
    }
    let extension = Path::new(input).extension().and_then(|it| it.to_str()).unwrap_or_default();
    match extension {
        "cl" => Ok(SourceKind::OpenCl),
        "c" => Ok(SourceKind::C),
        "ll" | "bc" => Ok(SourceKind::Ir),
        _ if is_in_other_language(input.as_ref()) => {
            Err(Error::new(Unsupported { what: format!("the language of `{input}`") }))
        }
        _ => Err(Error::new(UnknownInputKind { path: input.to_owned() })),
    }
}
