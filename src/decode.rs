//! Takes a source to a program that runs on the CPU.
//!
//! The program is made from the IR that would go to the back end: after the optimizer and our
//! passes, and with no device library.

use amdcc_builtins::Target;
use amdcc_codegen::DebugInfo;
use amdcc_diagnostics::{Diagnostic, Level, Report, SourceMap, WarningPragma};
use amdcc_llvm::inkwell::attributes::AttributeLoc;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::runner_notes::UNSIGNED;
use amdcc_llvm::{Llvm, Position};
use amdcc_lower::Lowering;
use amdcc_sema::tree::Unit;
use amdcc_sim::{Finding, FindingKind, Program};
use amdcc_syntax::Disk;

use crate::back_end::{BackEnd, add_file, located, open_source, place, span_at};
use crate::compile::{Host, on_large_stack};
use crate::generate::{Generation, Marks};
use crate::{Emit, Error, Options, Source, SourceKind, front_end, kernel};

pub(crate) struct Decoded<'a> {
    /// `None` exactly when a diagnostic is an error.
    pub program: Option<Program>,
    pub diagnostics: Vec<Report>,
    pub reporter: Reporter<'a>,
}

/// What it takes to show a finding at its source line.
pub(crate) struct Reporter<'a> {
    options: &'a Options,
    kind: SourceKind,
    sources: SourceMap,
    pragmas: Vec<WarningPragma>,
}

struct Decoder<'a, 'b> {
    host: Host,
    source: &'b Source,
    kernel: Option<&'b str>,
    reporter: Reporter<'a>,
    diagnostics: Vec<Diagnostic>,
}

/// `kernel` may be left out if the source has only one.
pub(crate) fn decode<'a>(
    host: Host,
    source: &Source,
    kernel: Option<&str>,
    options: &'a Options,
) -> Result<Decoded<'a>, Error> {
    on_large_stack(|| {
        let (kind, sources) = (source.kind, SourceMap::default());
        let reporter = Reporter { options, kind, sources, pragmas: Vec::new() };
        let mut decoder = Decoder { host, source, kernel, reporter, diagnostics: Vec::new() };
        let program =
            if kind == SourceKind::Ir { decoder.read_ir()? } else { decoder.compile()? };
        let Decoder { reporter, diagnostics, .. } = decoder;
        let unknown = options.policy().unknown_names(&reporter.pragmas);
        let diagnostics = reporter.judge(unknown.into_iter().chain(diagnostics));
        let program = program.filter(|_| !diagnostics.iter().any(Report::is_error));
        Ok(Decoded { program, diagnostics, reporter })
    })
}

impl Decoder<'_, '_> {
    fn compile(&mut self) -> Result<Option<Program>, Error> {
        let (source, mut options) = (self.source, self.reporter.options.clone());
        options.code.kernel_arg_info = true;
        let settings = front_end::settings(source, &options)?;
        let analyze = || amdcc_sema::analyze(front_end::main_file(source), &settings, &Disk);
        let analysis = Llvm::preload_during(analyze);
        self.reporter.sources = analysis.sources;
        self.reporter.pragmas = analysis.warning_pragmas;
        self.diagnostics.extend(analysis.diagnostics);
        let has_errors = self.reporter.judge(self.diagnostics.clone()).iter().any(Report::is_error);
        let Some(unit) = analysis.product.as_ref().filter(|_| !has_errors) else { return Ok(None) };

        let back_end = BackEnd::new(self.host, Emit::Ir, self.reporter.options)?;
        let (sources, target) = (&self.reporter.sources, &settings.target);
        let generation =
            Generation { back_end: &back_end, source, unit, sources, target, options: &options };
        match generation.module(Some(DebugInfo::Positions), Marks::None) {
            Ok(module) => {
                mark_unsigned(unit, &module);
                self.lower(&back_end, module, target, options.lowering(Some(unit.language)))
            }
            Err(error) => {
                self.diagnostics.push(*error);
                Ok(None)
            }
        }
    }

    fn read_ir(&mut self) -> Result<Option<Program>, Error> {
        let (Source { name, bytes, .. }, options) = (self.source, self.reporter.options);
        let back_end = BackEnd::new(self.host, Emit::Ir, self.reporter.options)?;
        match amdcc_lower::read(&back_end.context, name, bytes) {
            Ok(input) => {
                let target = options.target.resolve_for_ir(name, &input)?;
                self.lower(&back_end, input.module, &target, options.lowering(None))
            }
            Err(finding) => {
                add_file(&mut self.reporter.sources, name, bytes);
                self.diagnostics.extend(located(vec![*finding], &self.reporter.sources));
                Ok(None)
            }
        }
    }

    fn lower<'m>(
        &mut self,
        back_end: &'m BackEnd,
        mut module: Module<'m>,
        target: &Target,
        options: amdcc_lower::Options,
    ) -> Result<Option<Program>, Error> {
        let mut lowering = Lowering::new(&back_end.context, target, options);
        let passes = lowering.run(&mut module);
        if passes.is_ok() {
            lowering.note_static_lds(&module);
        }
        let findings = lowering.into_findings();
        findings.iter().flat_map(|it| &it.position).for_each(|at| self.reporter.open(at));
        self.diagnostics.extend(located(findings, &self.reporter.sources));
        if passes.is_err() {
            return Ok(None);
        }
        let kernels = amdcc_sim::kernels(&module);
        let kernel = kernel::choose(&self.source.name, &kernels, self.kernel)?;
        let program = Program::decode(&module, target, &kernel::with_source_types(kernel)).map_err(
            |findings| {
                self.diagnostics.extend(findings.into_iter().map(|it| self.reporter.locate(it)));
            },
        );
        Ok(program.ok())
    }
}

/// Tells the runner what IR cannot: that a declaration such as `min` is of the unsigned function.
fn mark_unsigned(unit: &Unit, module: &Module) {
    let declared =
        unit.functions.values().filter(|it| it.definition.is_none() && it.library.is_none());
    for function in declared {
        let first = unit.types.signature(function.ty).and_then(|it| it.parameters.first());
        if first.and_then(|&ty| unit.types.integer(ty)).is_some_and(|it| !it.is_signed)
            && let Some(function) = module.get_function(unit.names.name(function.name))
        {
            let mark = module.get_context().create_string_attribute(UNSIGNED, "");
            function.add_attribute(AttributeLoc::Function, mark);
        }
    }
}

impl Reporter<'_> {
    /// The findings of a launch in the order of the source, but with a fault last.
    pub fn reports(&mut self, findings: Vec<Finding>) -> Vec<Report> {
        let diagnostics = findings.into_iter().map(|finding| self.locate(finding));
        let (faults, others): (Vec<_>, Vec<_>) = diagnostics.partition(Diagnostic::is_error);
        [self.judge(others), self.judge(faults)].concat()
    }

    fn judge(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Report> {
        self.options.policy().reports(diagnostics, &self.sources, &self.pragmas)
    }

    fn locate(&mut self, finding: Finding) -> Diagnostic {
        let Finding { kind, mut diagnostic, position, related, .. } = finding;
        if kind == FindingKind::Note {
            diagnostic.code.level = Level::Note;
        }
        for (position, text) in related {
            self.open(&position);
            if let Some(span) = span_at(&position, &self.sources) {
                diagnostic.note(span, text);
            }
        }
        position.iter().for_each(|position| self.open(position));
        place(diagnostic, position, &self.sources)
    }

    fn open(&mut self, position: &Position) {
        if self.kind == SourceKind::Ir {
            open_source(&mut self.sources, position);
        }
    }
}
