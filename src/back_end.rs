//! Takes a module, from the front end or from IR input, through the passes to its output.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use amdcc_builtins::Target;
use amdcc_diagnostics::{Diagnostic, Origin, SourceFile, SourceMap, Span};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::{Context, Llvm, Position};
use amdcc_lower::{Finding, Format, Linker, Lowering, missing_symbols};
use amdcc_sema::tree::Visibility;
use amdcc_syntax::Language;

use crate::compile::Host;
use crate::libraries::Need;
use crate::messages::{NoLinker, NoLlvm, PreprocessIr};
use crate::options::LinkFlags;
use crate::{Compilation, Emit, Error, Options, Source};

/// The tools that one kind of output needs.
pub(crate) struct BackEnd {
    pub context: Context,
    emit: Emit,
    linker: Option<Linker>,
}

#[derive(Default)]
pub(crate) struct Lowered {
    pub output: Option<Vec<u8>>,
    pub findings: Vec<Finding>,
    /// The symbols that are left to another unit to define.
    pub imports: Vec<String>,
}

pub(crate) fn compile_ir(
    host: Host,
    source: &Source,
    emit: Emit,
    options: &Options,
) -> Result<Compilation, Error> {
    if emit == Emit::Preprocessed {
        return Err(Error::new(PreprocessIr { name: source.name.clone() }));
    }
    let back_end = BackEnd::new(host, emit, options)?;
    let Lowered { output, findings, .. } =
        match amdcc_lower::read(&back_end.context, &source.name, &source.bytes) {
            Ok(input) => {
                let target = options.target.resolve_for_ir(&source.name, &input)?;
                back_end.lower(input.module, &target, back_end.lowering(options, None, &target))
            }
            Err(finding) => Lowered { findings: vec![*finding], ..Lowered::default() },
        };
    host.discard(back_end);

    let mut sources = SourceMap::default();
    if !findings.is_empty() {
        add_file(&mut sources, &source.name, &source.bytes);
        findings.iter().flat_map(|it| &it.position).for_each(|at| open_source(&mut sources, at));
    }
    let policy = options.policy();
    let diagnostics = policy.unknown_names(&[]).into_iter().chain(located(findings, &sources));
    Ok(Compilation::new(output, policy.reports(diagnostics, &sources, &[])))
}

impl BackEnd {
    pub fn new(host: Host, emit: Emit, options: &Options) -> Result<BackEnd, Error> {
        let llvm = load_llvm()?;
        if let Some(handler) = host.on_fatal_error {
            llvm.on_fatal_error(handler);
        }
        let linker = (emit == Emit::CodeObject).then(|| find_linker(&options.link)).transpose()?;
        Ok(BackEnd { context: llvm.context(), emit, linker })
    }

    /// `language` is `None` for IR.
    pub fn lowering(
        &self,
        options: &Options,
        language: Option<Language>,
        target: &Target,
    ) -> amdcc_lower::Options {
        let is_complete = self.emit == Emit::CodeObject || options.link.is_whole_program;
        let need = if is_complete { Need::Complete } else { Need::Optional };
        let libraries = options.link.libraries.find(target, options.math.all_liberties(), need);
        amdcc_lower::Options { libraries, ..options.lowering(language) }
    }

    pub fn lower<'a>(
        &'a self,
        mut module: Module<'a>,
        target: &Target,
        options: amdcc_lower::Options,
    ) -> Lowered {
        let Some(format) = self.format() else {
            return Lowered { output: Some(Vec::new()), ..Lowered::default() };
        };
        let mut lowering = Lowering::new(&self.context, target, options);
        let outcome = lowering.run(&mut module);
        let imports = missing_symbols(&module).collect();
        let output = outcome.and_then(|()| lowering.emit(module, format));
        Lowered { output: output.ok(), findings: lowering.into_findings(), imports }
    }

    /// Machine code hides device functions, as from clang's driver. IR is as from `-cc1`.
    pub fn usual_visibility(&self) -> Option<Visibility> {
        matches!(self.emit, Emit::Assembly | Emit::Object | Emit::CodeObject)
            .then_some(Visibility::Hidden)
    }

    fn format(&self) -> Option<Format<'_>> {
        match self.emit {
            Emit::Nothing | Emit::Preprocessed => None,
            Emit::Ir => Some(Format::Ir),
            Emit::Bitcode => Some(Format::Bitcode),
            Emit::Assembly => Some(Format::Assembly),
            Emit::Object => Some(Format::Object),
            Emit::Report => Some(Format::Report),
            Emit::CodeObject => self.linker.as_ref().map(Format::CodeObject),
        }
    }
}

pub(crate) fn load_llvm() -> Result<Llvm, Error> {
    Llvm::load()
        .map_err(|error| Error::new(NoLlvm { reason: error.to_string(), help: error.help() }))
}

pub(crate) fn find_linker(flags: &LinkFlags) -> Result<Linker, Error> {
    let mut linker = Linker::find().ok_or_else(|| Error::new(NoLinker))?;
    (linker.objects, linker.arguments) = (flags.objects.clone(), flags.arguments.clone());
    Ok(linker)
}

pub(crate) fn located(
    findings: Vec<Finding>,
    sources: &SourceMap,
) -> impl Iterator<Item = Diagnostic> {
    findings.into_iter().map(|finding| place(finding.diagnostic, finding.position, sources))
}

/// Gives the diagnostic a span. A position in a file that was not read, as the debug information of
/// IR input has, goes into the message.
pub(crate) fn place(
    mut diagnostic: Diagnostic,
    position: Option<Position>,
    sources: &SourceMap,
) -> Diagnostic {
    let Some(position) = position else { return diagnostic };
    diagnostic.span = span_at(&position, sources);
    if diagnostic.span.is_none() {
        let Position { file, line, column } = position;
        diagnostic.message = format!("{file}:{line}:{column}: {}", diagnostic.message);
    }
    diagnostic
}

pub(crate) fn span_at(position: &Position, sources: &SourceMap) -> Option<Span> {
    let Position { ref file, line, column } = *position;
    let place = amdcc_diagnostics::Position { path: file, line, column };
    sources.find(place).map(|loc| Span::new(loc, 0))
}

/// Reads the source that the debug information of IR input names, so that it can be quoted.
pub(crate) fn open_source(sources: &mut SourceMap, position: &Position) {
    let path = Path::new(&*position.file);
    if span_at(position, sources).is_none()
        && path.is_file()
        && let Ok(text) = File::open(path).and_then(amdcc_syntax::read_source)
    {
        add_file(sources, &position.file, &text);
    }
}

/// A file that is too large to be given locations is quoted by no finding.
pub(crate) fn add_file(sources: &mut SourceMap, name: &str, text: &[u8]) {
    let _ = sources.add_file(Arc::new(SourceFile::new(name, text)), Origin::User, None);
}
