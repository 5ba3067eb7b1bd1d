//! Internal to amdcc: types, constants and the checks that build the typed tree.
//!
//! [`analyze`] is the whole front end. It reads files only through the [`FileSystem`] it is given,
//! prints nothing, and never loads LLVM.

mod capabilities;
mod check;
mod compiled;
pub mod environment;
mod evaluate;
mod gpu_lint;
pub mod index;
mod target_view;
pub mod tree;
pub mod types;

pub use check::messages::CODES;
pub use gpu_lint::messages::CODES as GPU_CODES;

use amdcc_builtins::Target;
use amdcc_diagnostics::{Diagnostics, SourceMap, WarningPragma};
use amdcc_syntax::{
    FileRead, FileSystem, Interner, LineMarkers, MainFile, Preprocessed, PreprocessorOptions,
};

use crate::capabilities::Answers;
use crate::environment::Optimization;
use crate::index::{Index, Outline};
use crate::target_view::{OtherTargets, TargetView};
use crate::tree::Unit;

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// `Some` when several processors are checked: those for which this check may stand as well.
    pub other_targets: Option<Vec<Target>>,
    pub preprocessor: PreprocessorOptions,
    /// `-cl-single-precision-constant`
    pub single_precision_constants: bool,
    /// The output is IR, which may hold more than this processor's back end can compile.
    pub stops_at_ir: bool,
    /// The process ends after this check, so freeing each part of the syntax tree would only take time.
    pub is_last_work: bool,
    pub optimization: Optimization,
    /// Whether `sqrtf` and its like stand for their builtins.
    pub recognizes_c_library: bool,
    /// A flag turns some warning on, so those that are off by default are worth looking for.
    pub enables_warnings: bool,
    /// Answers `__has_warning`, for which the codes of later stages count too.
    pub is_warning: fn(&str) -> bool,
}

/// What the front end found, and the `product` that it was asked for.
#[derive(Debug)]
pub struct Analysis<T> {
    /// `None` after an error that no flag can lift.
    pub product: Option<T>,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    pub warning_pragmas: Vec<WarningPragma>,
    /// The main file and then each header.
    pub files: Vec<FileRead>,
    /// Those of [`Options::other_targets`] that need a check of their own. Each group may share one.
    pub unlike_targets: Vec<Vec<Target>>,
}

/// What `-E` prints.
#[derive(Clone, Copy, Debug)]
pub enum Listing {
    Source(LineMarkers),
    Macros,
}

/// A unit between the preprocessor and what follows.
struct Reading {
    preprocessed: Preprocessed,
    names: Interner,
    sources: SourceMap,
    diagnostics: Diagnostics,
}

/// Preprocesses, parses and checks one unit.
pub fn analyze(main: MainFile, options: &Options, files: &dyn FileSystem) -> Analysis<Unit> {
    let others = options.other_targets.clone().map(OtherTargets::new);
    let target = TargetView::new(options.target, others.as_ref());
    let mut reading = Reading::new(main, options, target, files);
    let unit = (!reading.preprocessed.stopped_early)
        .then(|| check::check(&mut reading, options, target, None));
    if let Some(unit) = &unit {
        gpu_lint::lint(unit, target, &reading.sources, &mut reading.diagnostics);
    }
    // What only the back end can judge, it judges for one processor.
    if others.is_some() && unit.as_ref().is_some_and(|unit| target.ask(unit.needs_trial())) {
        target.whole();
    }
    let unlike_targets = others.map(OtherTargets::into_unlike).unwrap_or_default();
    Analysis { unlike_targets, ..reading.into_analysis(unit) }
}

/// Preprocesses one unit and prints the result.
pub fn list(
    main: MainFile,
    listing: Listing,
    options: &Options,
    files: &dyn FileSystem,
) -> Analysis<Vec<u8>> {
    let mut options = options.clone();
    options.preprocessor.lists_macros = matches!(listing, Listing::Macros);
    let reading = Reading::new(main, &options, TargetView::new(options.target, None), files);
    let Reading { preprocessed, names, sources, .. } = &reading;
    let text = (!preprocessed.stopped_early).then(|| match listing {
        Listing::Source(markers) => preprocessed.print(markers, sources, names),
        Listing::Macros => preprocessed.print_macros(names),
    });
    reading.into_analysis(text)
}

/// Finds the names in as much of a unit as can be read.
pub fn index(main: MainFile, options: &Options, files: &dyn FileSystem) -> Index {
    let mut options = options.clone();
    options.preprocessor.skips_missing_headers = true;
    options.preprocessor.lists_macros = true;
    let target = TargetView::new(options.target, None);
    let mut reading = Reading::new(main, &options, target, files);
    let macros = reading.preprocessed.macro_definitions(&reading.names);
    let mut outline = Outline::default();
    let unit = check::check(&mut reading, &options, target, Some(&mut outline));
    Index { unit, sources: reading.sources, files: reading.preprocessed.files, outline, macros }
}

impl Reading {
    fn new(main: MainFile, options: &Options, target: TargetView, files: &dyn FileSystem) -> Self {
        let (mut sources, mut names, mut diagnostics) = Default::default();
        let answers = Answers::new(options, target);
        let preprocessed = amdcc_syntax::preprocess(
            main,
            &options.preprocessor,
            files,
            &answers,
            &mut sources,
            &mut names,
            &mut diagnostics,
        );
        answers.depend_on_used_macros(&preprocessed, &names);
        Reading { preprocessed, names, sources, diagnostics }
    }

    fn into_analysis<T>(self, product: Option<T>) -> Analysis<T> {
        Analysis {
            product: product.filter(|_| !self.diagnostics.has_errors()),
            sources: self.sources,
            diagnostics: self.diagnostics,
            warning_pragmas: self.preprocessed.warning_pragmas,
            files: self.preprocessed.files,
            unlike_targets: Vec::new(),
        }
    }
}
