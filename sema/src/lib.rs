//! Internal to amdcc: types, constants and the checks that build the typed tree.
//!
//! [`analyze`] is the whole front end. It reads files only through the [`FileSystem`] it is given,
//! prints nothing, and never loads LLVM.

mod capabilities;
mod check;
pub mod environment;
mod evaluate;
pub mod tree;
pub mod types;

pub use check::messages::CODES;

use amdcc_builtins::Target;
use amdcc_diagnostics::{Diagnostics, SourceMap, WarningPragma};
use amdcc_syntax::{
    FileRead, FileSystem, Interner, LineMarkers, MainFile, Preprocessed, PreprocessorOptions,
};

use crate::environment::Optimization;
use crate::tree::Unit;

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub preprocessor: PreprocessorOptions,
    /// `-cl-single-precision-constant`
    pub single_precision_constants: bool,
    /// The output is IR, which may hold more than this processor's back end can compile.
    pub stops_at_ir: bool,
    pub optimization: Optimization,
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
}

/// What `-E` prints.
#[derive(Clone, Copy, Debug)]
pub enum Listing {
    Source(LineMarkers),
    Macros,
}

/// Preprocesses, parses and checks one unit.
pub fn analyze(main: MainFile, options: &Options, files: &dyn FileSystem) -> Analysis<Unit> {
    after_preprocessing(main, options, files, |preprocessed, names, sources, diagnostics| {
        let tokens = std::mem::take(&mut preprocessed.tokens);
        let has_warning_pragmas = !preprocessed.warning_pragmas.is_empty();
        check::check(tokens, names, options, has_warning_pragmas, sources, diagnostics)
    })
}

/// Preprocesses one unit and prints the result.
pub fn list(
    main: MainFile,
    listing: Listing,
    options: &Options,
    files: &dyn FileSystem,
) -> Analysis<Vec<u8>> {
    after_preprocessing(main, options, files, |preprocessed, names, sources, _| match listing {
        Listing::Source(markers) => preprocessed.print(markers, sources, &names),
        Listing::Macros => preprocessed.print_macros(&names),
    })
}

fn after_preprocessing<T>(
    main: MainFile,
    options: &Options,
    files: &dyn FileSystem,
    finish: impl FnOnce(&mut Preprocessed, Interner, &SourceMap, &mut Diagnostics) -> T,
) -> Analysis<T> {
    let (mut sources, mut names, mut diagnostics) = Default::default();
    let mut preprocessed = amdcc_syntax::preprocess(
        main,
        &options.preprocessor,
        files,
        options,
        &mut sources,
        &mut names,
        &mut diagnostics,
    );
    let product = (!preprocessed.stopped_early)
        .then(|| finish(&mut preprocessed, names, &sources, &mut diagnostics));
    Analysis {
        product: product.filter(|_| !diagnostics.has_errors()),
        sources,
        diagnostics,
        warning_pragmas: preprocessed.warning_pragmas,
        files: preprocessed.files,
    }
}
