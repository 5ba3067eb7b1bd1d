//! Works out which outputs a command line asks for, what each is made from, and where it goes.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use amdcc_builtins::Target;

use super::destination::Destination;
use super::inputs::{self, Input, machine_code, names_objects, same_file};
use crate::invocation::{Action, Invocation};
use crate::messages::{
    NothingToLinkTo, OneOutputForSeveral, OutputIsInput, SameOutput, UnknownOutputKind,
};
use crate::{Emit, Error, Options};

pub(super) struct Plan<'a> {
    pub emit: Emit,
    /// Whether each output is linked from all the inputs and objects.
    pub links: bool,
    pub inputs: Vec<Input<'a>>,
    pub outputs: Vec<Output>,
}

pub(super) struct Output {
    /// Positions in [`Plan::inputs`].
    pub inputs: Range<usize>,
    /// Which processor it is for, if the flags list several.
    pub processor: Option<Target>,
    pub options: Options,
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

pub(super) fn plan(invocation: &Invocation) -> Result<Plan<'_>, Error> {
    let named = invocation.output.as_ref().map(Destination::new);
    let file = named.as_ref().and_then(Destination::file);
    let links = invocation.action.is_none()
        && !invocation.emit_llvm
        && (invocation.links
            || names_executable(invocation, file)
            || invocation.inputs.len() > 1
            || names_objects(invocation));
    let emit = if links { linked(named.as_ref())? } else { emit(invocation, file)? };
    let inputs = inputs::to_compile(invocation, links)?;
    if inputs.len() > 1 && !links {
        check_several(invocation, emit, file)?;
    }
    let groups = match links {
        true => Vec::from_iter(std::iter::once(0..inputs.len())),
        false => (0..inputs.len()).map(|index| index..index + 1).collect(),
    };
    let mut outputs = Vec::new();
    for (processor, mut options) in variants(&invocation.options)? {
        options.link.is_whole_program = links;
        options.link.objects.extend(machine_code(invocation).filter(|_| links).map(PathBuf::from));
        for group in &groups {
            let unnamed = || unnamed(invocation, inputs[group.start].path, emit);
            let destination = for_processor(named.clone().unwrap_or_else(unnamed), processor);
            outputs.push(Output {
                inputs: group.clone(),
                processor,
                options: options.clone(),
                destination,
            });
        }
    }
    if emit != Emit::Nothing {
        check_destinations(invocation, &outputs)?;
    }
    Ok(Plan { emit, links, inputs, outputs })
}

/// A line that was written for clang's driver names the triple, and links whatever `-o` ends in.
fn names_executable(invocation: &Invocation, output: Option<&Path>) -> bool {
    invocation.options.target.triple.is_some() && output.is_some_and(|it| promised(it).is_none())
}

/// What the extension of `output` stands for.
fn promised(output: &Path) -> Option<Emit> {
    let extension = output.extension()?;
    OUTPUT_KINDS.iter().find(|(known, _)| extension == *known).map(|&(_, emit)| emit)
}

/// The options for each processor.
pub(super) fn variants(options: &Options) -> Result<Vec<(Option<Target>, Options)>, Error> {
    if !options.target.lists_several() {
        return options.target.check().map(|()| vec![(None, options.clone())]);
    }
    let own = |target: Target| Options {
        target: options.target.with_processor(&target.id()),
        ..options.clone()
    };
    Ok(options.target.resolve_each()?.into_iter().map(|it| (Some(it), own(it))).collect())
}

/// `k.hsaco` becomes `k.gfx90a-xnack+.hsaco`, since Make has a use for a colon.
fn for_processor(destination: Destination, processor: Option<Target>) -> Destination {
    let (Destination::File(path), Some(processor)) = (&destination, processor) else {
        return destination;
    };
    let marked = path.with_extension(processor.id().replace(':', "-"));
    Destination::File(marked.with_added_extension(path.extension().unwrap_or_default()))
}

/// A code object may have any name that does not promise something else.
fn linked(named: Option<&Destination>) -> Result<Emit, Error> {
    match named.ok_or_else(|| Error::new(NothingToLinkTo))?.file().and_then(promised) {
        None | Some(Emit::CodeObject) => Ok(Emit::CodeObject),
        Some(_) => Err(Error::new(OneOutputForSeveral { flag: "-o" })
            .with_help("only a code object, such as `all.hsaco`, is linked from several")),
    }
}

fn check_destinations(invocation: &Invocation, outputs: &[Output]) -> Result<(), Error> {
    let mut taken = HashSet::new();
    for file in outputs.iter().filter_map(|output| output.destination.file()) {
        if let Some(input) = invocation.inputs.iter().find(|input| same_file(file, input)) {
            return Err(Error::new(OutputIsInput { path: input.clone() }));
        }
        if !taken.insert(file) {
            return Err(Error::new(SameOutput { path: file.display().to_string() }));
        }
    }
    Ok(())
}

fn emit(invocation: &Invocation, output: Option<&Path>) -> Result<Emit, Error> {
    Ok(match (invocation.action, invocation.emit_llvm, output) {
        (Some(Action::Check), ..) => Emit::Nothing,
        (Some(Action::Preprocess), ..) => Emit::Preprocessed,
        (Some(Action::Assembly), false, _) => Emit::Assembly,
        (Some(Action::Object), false, _) => Emit::Object,
        (Some(Action::Object), true, _) => Emit::Bitcode,
        (None, true, _) if output.and_then(promised) == Some(Emit::Bitcode) => Emit::Bitcode,
        (Some(Action::Assembly) | None, true, _) | (None, false, None) => Emit::Ir,
        (None, false, Some(path)) => promised(path)
            .ok_or_else(|| Error::new(UnknownOutputKind { path: path.display().to_string() }))?,
    })
}

fn check_several(invocation: &Invocation, emit: Emit, file: Option<&Path>) -> Result<(), Error> {
    if emit != Emit::Nothing && file.is_some() {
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
