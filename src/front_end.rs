//! Takes C and OpenCL C through the front end, and on to code generation if there is no error.

use amdcc_builtins::Target;
use amdcc_codegen::Math;
use amdcc_diagnostics::{Diagnostic, Policy, Report, SourceMap, WarningFlag};
use amdcc_llvm::Llvm;
use amdcc_lower::{OptLevel, Sanitizer};
use amdcc_sema::environment::{Environment, MathMode, Optimization};
use amdcc_sema::tree::Unit;
use amdcc_sema::{Analysis, Listing};
use amdcc_syntax::{
    ClVersion, Disk, FileSystem, Language, LineMarkers, MainFile, PreprocessorOptions,
};

use crate::back_end::BackEnd;
use crate::compile::{CODES, Host, on_large_stack};
use crate::generate::Generation;
use crate::{Compilation, Dependency, Emit, Error, Options, Source, target};

pub(crate) fn compile(
    host: Host,
    source: &Source,
    emit: Emit,
    options: &Options,
) -> Result<Compilation, Error> {
    let stops_at_ir = matches!(emit, Emit::Ir | Emit::Bitcode);
    let is_last_work = host.exits_next && emit == Emit::Nothing;
    let settings = amdcc_sema::Options { stops_at_ir, is_last_work, ..settings(source, options)? };
    if emit == Emit::Preprocessed {
        let mut listed = amdcc_sema::list(main_file(source), listing(options), &settings, &Disk);
        let compilation = conclude(listed.product.take(), &listed, Vec::new(), options);
        host.discard(listed);
        return Ok(compilation);
    }

    let analyze = || amdcc_sema::analyze(main_file(source), &settings, &Disk);
    let analysis = if emit == Emit::Nothing { analyze() } else { Llvm::preload_during(analyze) };
    let compilation = finish(host, source, emit, options, &settings.target, &analysis);
    host.discard(analysis);
    compilation
}

/// Makes the output from a unit that has been checked.
pub(crate) fn finish(
    host: Host,
    source: &Source,
    emit: Emit,
    options: &Options,
    target: &Target,
    analysis: &Analysis<Unit>,
) -> Result<Compilation, Error> {
    let mut compilation = conclude(Some(Vec::new()), analysis, Vec::new(), options);
    if let Some(unit) = &analysis.product {
        for step in outputs_to_make(emit, unit, target) {
            if compilation.diagnostics.iter().any(Report::is_error) {
                break;
            }
            let back_end = BackEnd::new(host, step, options)?;
            let sources = &analysis.sources;
            let (output, later) =
                Generation { back_end: &back_end, source, unit, sources, target, options }.run();
            let output = if step == emit { output } else { output.and(compilation.output) };
            compilation = conclude(output, analysis, later, options);
            host.discard(back_end);
        }
    }
    Ok(compilation)
}

/// The text of inline assembly is complete only once it has its registers, and is read only for an
/// object. Assembly comes first, since an operand that did not fit is fatal in an object.
fn outputs_to_make(emit: Emit, unit: &Unit, target: &Target) -> Vec<Emit> {
    match emit {
        Emit::Nothing | Emit::Assembly if unit.compiles_assembly() => {
            vec![Emit::Assembly, Emit::Object]
        }
        Emit::Object | Emit::CodeObject if unit.compiles_assembly() => vec![Emit::Assembly, emit],
        Emit::Nothing if unit.needs_trial()(target) => vec![Emit::Object],
        Emit::Nothing => Vec::new(),
        _ => vec![emit],
    }
}

/// The tree of a source that has no errors.
pub fn typed_tree(
    source: &Source,
    options: &Options,
    files: &(dyn FileSystem + Sync),
) -> Result<Option<(Unit, SourceMap)>, Error> {
    on_large_stack(|| {
        let settings = amdcc_sema::Options { stops_at_ir: true, ..settings(source, options)? };
        let analysis = amdcc_sema::analyze(main_file(source), &settings, files);
        Ok(analysis.product.map(|unit| (unit, analysis.sources)))
    })
}

/// Judges the front end's diagnostics together with those of `later` stages.
pub(crate) fn conclude<T>(
    output: Option<Vec<u8>>,
    analysis: &Analysis<T>,
    later: Vec<Diagnostic>,
    options: &Options,
) -> Compilation {
    let Analysis { sources, diagnostics, warning_pragmas, files, .. } = analysis;
    let policy = options.policy();
    let unknown = policy.unknown_names(warning_pragmas);
    // The optimizer finds again the inline functions that the check knew would be left.
    let later = later.into_iter().filter(|new| !diagnostics.iter().any(|known| known == new));
    let all = unknown.into_iter().chain(diagnostics.iter().cloned()).chain(later);
    let headers = files.iter().skip(1);
    Compilation {
        dependencies: headers
            .map(|it| Dependency { path: it.path.clone(), is_system: it.is_system })
            .collect(),
        ..Compilation::new(output, policy.reports(all, sources, warning_pragmas))
    }
}

pub(crate) fn main_file(source: &Source) -> MainFile {
    MainFile { path: source.name.clone().into(), text: source.bytes.clone() }
}

fn listing(options: &Options) -> Listing {
    match (options.preprocessor.print_macros, options.preprocessor.omit_line_markers) {
        (true, _) => Listing::Macros,
        (false, true) => Listing::Source(LineMarkers::Omit),
        (false, false) => Listing::Source(LineMarkers::Keep),
    }
}

pub(crate) fn settings(source: &Source, options: &Options) -> Result<amdcc_sema::Options, Error> {
    settings_for(options.target.resolve()?, source, options)
}

pub(crate) fn settings_for(
    target: Target,
    source: &Source,
    options: &Options,
) -> Result<amdcc_sema::Options, Error> {
    let language = options.language(source)?;
    if language == Language::OpenCl(ClVersion::V3_0) {
        target
            .extensions(ClVersion::V3_0.number())
            .check_dependencies()
            .map_err(target::explain)?;
    }
    let optimization = match options.level(language) {
        OptLevel::O0 => Optimization::None,
        OptLevel::O1 | OptLevel::O2 | OptLevel::O3 => Optimization::Speed,
        OptLevel::Os | OptLevel::Oz => Optimization::Size,
    };
    let math = match options.math {
        flags if flags.is_fast() => MathMode::FastRelaxed,
        flags if flags.liberties.contains(Math::FINITE_ONLY) => MathMode::FiniteOnly,
        _ => MathMode::Ieee,
    };
    let sanitizes_addresses = options.passes.sanitizer == Some(Sanitizer::Address);
    let environment =
        Environment { language, target: &target, optimization, math, sanitizes_addresses };
    let flags = options.preprocessor.clone();
    Ok(amdcc_sema::Options {
        target,
        other_targets: None,
        preprocessor: PreprocessorOptions {
            quote_dirs: flags.quote_dirs,
            include_dirs: flags.include_dirs,
            system_dirs: flags.system_dirs,
            embed_dirs: flags.embed_dirs,
            macros: flags.runtime.iter().flat_map(|it| it.macros()).chain(flags.macros).collect(),
            forced_includes: flags.forced_includes,
            built_in: environment.built_in_text(),
            path_map: flags.path_map,
            ..PreprocessorOptions::new(language)
        },
        single_precision_constants: options.math.single_precision_constant,
        stops_at_ir: false,
        is_last_work: false,
        optimization,
        recognizes_c_library: !options.code.no_builtin,
        enables_warnings: options.warnings.iter().any(WarningFlag::enables),
        is_warning: |name| Policy::new(&[], None, &CODES).knows(name),
    })
}
