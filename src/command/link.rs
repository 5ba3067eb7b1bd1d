//! Links several sources and objects into one code object.

use std::fs;
use std::path::PathBuf;

use amdcc_diagnostics::Report;
use amdcc_lower::LinkFailure;
use rayon::prelude::*;
use tempfile::TempDir;

use super::HOST;
use super::objects::{Object, check_agreement};
use crate::back_end::find_linker;
use crate::compile::compile_for;
use crate::error::reason;
use crate::messages::CannotWrite;
use crate::{Compilation, Emit, Error, Options, Source};

pub(super) fn link(
    sources: &[Source],
    options: &Options,
    compile: impl Fn(&Source, Emit, &Options) -> Result<Compilation, Error> + Sync,
) -> Result<Compilation, Error> {
    let mut known = Vec::new();
    for path in &options.link.objects {
        known.extend(Object::open(path)?);
    }
    known.iter().try_for_each(|object| object.check_against(&options.target))?;
    let mut linker = find_linker(&options.link)?;
    let units = sources.par_iter().map(|source| compile(source, Emit::Object, options));
    let mut whole = Compilation::new(None, Vec::new());
    let mut objects = Vec::new();
    for unit in units.collect::<Result<Vec<_>, _>>()? {
        whole.diagnostics.extend(unit.diagnostics);
        whole.dependencies.extend(unit.dependencies);
        objects.push(unit.output);
    }
    let Some(objects) = objects.into_iter().collect::<Option<Vec<_>>>() else { return Ok(whole) };
    let compiled = sources.iter().zip(&objects);
    known.extend(compiled.filter_map(|(source, object)| Object::read(&source.name, object)));
    check_agreement(&known)?;
    let (_directory, paths) = save(sources, &objects)?;
    linker.objects.splice(..0, paths.iter().cloned());
    match linker.link(None) {
        Ok(linked) => whole.output = Some(linked),
        Err(failure) => whole.diagnostics.extend(explain(failure, sources, &paths, options)?),
    }
    Ok(whole)
}

/// The linker names these files when symbols clash, so each is named after its source.
fn save(sources: &[Source], objects: &[Vec<u8>]) -> Result<(TempDir, Vec<PathBuf>), Error> {
    let save_all = || {
        let directory = TempDir::new()?;
        let mut paths = Vec::new();
        for (index, (source, object)) in sources.iter().zip(objects).enumerate() {
            let own = directory.path().join(index.to_string());
            fs::create_dir(&own)?;
            let name = source.name.rsplit('/').next().unwrap_or_default();
            fs::write(paths.push_mut(own.join(name)), object)?;
        }
        Ok((directory, paths))
    };
    save_all().map_err(|error| {
        Error::new(CannotWrite { place: "a temporary file".to_owned(), reason: reason(&error) })
    })
}

/// Only the compilation of a source knows where it uses a symbol, so each is compiled again and
/// linked with the others' objects.
fn explain(
    failure: LinkFailure,
    sources: &[Source],
    objects: &[PathBuf],
    options: &Options,
) -> Result<Vec<Report>, Error> {
    let mut reports = Vec::new();
    for (source, own) in sources.iter().zip(objects).filter(|_| failure.has_undefined_symbols()) {
        let mut options = options.clone();
        options.link.objects.extend(objects.iter().filter(|&other| other != own).cloned());
        let errors = compile_for(HOST, source, Emit::CodeObject, &options)?.diagnostics;
        reports.extend(errors.into_iter().filter(|it| it.is_error() && it.location.is_some()));
    }
    let unplaced =
        failure.findings(None).into_iter().map(|finding| finding.diagnostic.into_report());
    let unplaced =
        Vec::from_iter(unplaced.filter(|it| reports.iter().all(|own| own.message != it.message)));
    Ok([reports, unplaced].concat())
}
