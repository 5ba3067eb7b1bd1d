//! Takes C and OpenCL C through the preprocessor.

use amdcc_diagnostics::{Diagnostics, SourceMap};
use amdcc_lower::OptLevel;
use amdcc_sema::environment::{Environment, MathMode, Optimization};
use amdcc_syntax::{Capabilities, Disk, Interner, LineMarkers, MainFile, PreprocessorOptions};

use crate::compile::Host;
use crate::messages::Unsupported;
use crate::{Compilation, Dependency, Emit, Error, Options, Source};

pub(crate) fn compile(
    host: Host,
    source: &Source,
    emit: Emit,
    options: &Options,
) -> Result<Compilation, Error> {
    let language = options.language(source)?;
    if emit != Emit::Preprocessed {
        return Err(Error::new(Unsupported { what: "compiling C and OpenCL C".to_owned() }));
    }
    let default_level = if language.is_opencl() { OptLevel::O2 } else { OptLevel::O0 };
    let math = options.math;
    let environment = Environment {
        language,
        target: &options.target.resolve()?,
        optimization: match options.code.level.unwrap_or(default_level) {
            OptLevel::O0 => Optimization::None,
            OptLevel::O1 | OptLevel::O2 | OptLevel::O3 => Optimization::Speed,
            OptLevel::Os | OptLevel::Oz => Optimization::Size,
        },
        math: match (math.fast_relaxed_math || math.fast_math, math.finite_math) {
            (true, _) => MathMode::FastRelaxed,
            (false, true) => MathMode::FiniteOnly,
            (false, false) => MathMode::Ieee,
        },
    };
    let flags = options.preprocessor.clone();
    let settings = PreprocessorOptions {
        quote_dirs: flags.quote_dirs,
        include_dirs: flags.include_dirs,
        system_dirs: flags.system_dirs,
        macros: flags.macros,
        forced_includes: flags.forced_includes,
        built_in: environment.built_in_text(),
        ..PreprocessorOptions::new(language)
    };
    let main = MainFile { path: source.name.clone().into(), text: source.bytes.clone() };
    let (mut sources, mut names, mut found) =
        (SourceMap::default(), Interner::default(), Diagnostics::default());
    let unit = amdcc_syntax::preprocess(
        main,
        &settings,
        &Disk,
        &NoCompiler,
        &mut sources,
        &mut names,
        &mut found,
    );
    let text = match (flags.print_macros, flags.omit_line_markers) {
        (true, _) => unit.print_macros(&names),
        (false, true) => unit.print(LineMarkers::Omit, &sources, &names),
        (false, false) => unit.print(LineMarkers::Keep, &sources, &names),
    };
    let policy = options.policy();
    let found = policy.unknown_names(&unit.warning_pragmas).into_iter().chain(found);
    let mut compilation =
        Compilation::new(Some(text), policy.reports(found, &sources, &unit.warning_pragmas));
    let headers = unit.files.iter().skip(1);
    compilation.dependencies =
        headers.map(|it| Dependency { path: it.path.clone(), is_system: it.is_system }).collect();
    host.discard((unit, sources, names));
    Ok(compilation)
}

/// The tree of a source that has no errors.
pub fn typed_tree(
    source: &Source,
    options: &Options,
    _: &(dyn amdcc_syntax::FileSystem + Sync),
) -> Result<Option<(amdcc_sema::tree::Unit, SourceMap)>, Error> {
    options.language(source)?;
    Err(Error::new(Unsupported { what: "compiling C and OpenCL C".to_owned() }))
}

/// Nothing follows the preprocessor, so there are no builtins or attributes.
struct NoCompiler;

impl Capabilities for NoCompiler {
    fn has_builtin(&self, _: &str) -> bool {
        false
    }

    fn has_attribute(&self, _: &str) -> bool {
        false
    }

    fn c_attribute_version(&self, _: Option<&str>, _: &str) -> u32 {
        0
    }

    fn has_warning(&self, _: &str) -> bool {
        false
    }
}
