//! Checks a source for several processors, once for each group that the source cannot tell apart.
//!
//! The first check stands for all of them, until Sema finds some unlike. Those are then checked in
//! parallel, in the same way.

use amdcc_builtins::{Processor, Target, listed};
use amdcc_diagnostics::{Merged, Report, merge, sort_by_place};
use amdcc_syntax::FileSystem;
use rayon::prelude::*;

use crate::compile::{Host, STACK_BYTES};
use crate::messages::NoStack;
use crate::{Emit, Error, Options, Source, SourceKind, back_end, front_end};

/// More processors than this are named by families and ranges.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Check<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    pub files: &'a (dyn FileSystem + Sync),
    /// With `None`, LLVM is never loaded, and what only it can judge goes unchecked.
    pub host: Option<Host>,
}

/// What the check gives for each of `targets`.
pub(crate) struct Verdict {
    /// Empty if the flags do not list several.
    pub targets: Vec<Target>,
    pub diagnostics: Vec<Report>,
}

/// Runs `work` where it may make checks, on one thread for each core.
pub(crate) fn in_parallel<T: Send>(
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::new(NoStack { reason: error.to_string() }))?.install(work)
}

impl Check<'_> {
    /// Must be called within [`in_parallel`].
    pub fn run(self) -> Result<Vec<Verdict>, Error> {
        let Check { source, options, host, .. } = self;
        let diagnostics = if source.kind == SourceKind::Ir {
            back_end::compile_ir(host.unwrap_or_default(), source, Emit::Nothing, options)?
                .diagnostics
        } else if options.target.lists_several() {
            return self.for_group(options.target.resolve_each()?);
        } else {
            self.for_target(options.target.resolve()?, None)?.0
        };
        Ok(vec![Verdict { targets: Vec::new(), diagnostics }])
    }

    fn for_group(self, mut targets: Vec<Target>) -> Result<Vec<Verdict>, Error> {
        let (diagnostics, unlike) = self.for_target(targets[0], Some(targets[1..].to_vec()))?;
        targets.retain(|target| !unlike.iter().any(|group| group.contains(target)));
        let others = unlike.into_par_iter().map(|group| self.for_group(group));
        let others = others.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        Ok([Verdict { targets, diagnostics }].into_iter().chain(others).collect())
    }

    fn for_target(
        self,
        target: Target,
        other_targets: Option<Vec<Target>>,
    ) -> Result<(Vec<Report>, Vec<Vec<Target>>), Error> {
        let Check { source, options, files, host } = self;
        let settings = front_end::settings_for(target, source, options)?;
        let settings = amdcc_sema::Options { other_targets, ..settings };
        let analysis = amdcc_sema::analyze(front_end::main_file(source), &settings, files);
        let compilation = match host {
            Some(host) => {
                front_end::finish(host, source, Emit::Nothing, options, &target, &analysis)?
            }
            None => front_end::conclude(None, &analysis, Vec::new(), options),
        };
        Ok((compilation.diagnostics, analysis.unlike_targets))
    }
}

impl Verdict {
    pub fn builds(&self) -> bool {
        !self.diagnostics.iter().any(Report::is_error)
    }
}

/// Each distinct diagnostic once, with the processors that give it.
pub(crate) fn distinct(verdicts: &[Verdict]) -> Vec<Report> {
    if let [Verdict { targets, diagnostics }] = verdicts
        && targets.is_empty()
    {
        return diagnostics.clone();
    }
    let on_processors = |checks: &[usize]| on(&targets_of(checks.iter().map(|&it| &verdicts[it])));
    let mut reports = Vec::from_iter(merged(verdicts, on_processors).map(|it| it.report));
    sort_by_place(&mut reports);
    reports
}

/// `describe` tells apart verdicts whose help differs.
pub(crate) fn merged(
    verdicts: &[Verdict],
    describe: impl Fn(&[usize]) -> String,
) -> impl Iterator<Item = Merged> {
    let checks = Vec::from_iter(verdicts.iter().map(|it| it.diagnostics.as_slice()));
    merge(&checks, describe).into_iter().map(|Merged { mut report, checks }| {
        let targets = targets_of(checks.iter().map(|&check| &verdicts[check]));
        if !targets.is_empty() {
            report.message = format!("{}: {}", on(&targets), report.message);
            report.processors = targets.iter().map(Target::id).collect();
        }
        Merged { report, checks }
    })
}

/// Each once, oldest first.
pub(crate) fn targets_of<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Vec<Target> {
    let mut targets = Vec::from_iter(verdicts.into_iter().flat_map(|it| &it.targets).copied());
    targets.sort_by_cached_key(|target| (target.processor().family(), target.id()));
    targets.dedup_by_key(|target| target.id());
    targets
}

/// Such as "on gfx90a and gfx942", or "on gfx6 to gfx906".
pub(crate) fn on(targets: &[Target]) -> String {
    let ids = Vec::from_iter(targets.iter().map(Target::id));
    let is_plain = |id: &String| Processor::from_name(id).is_some_and(|it| !it.is_generic());
    let ranges = (ids.len() > MOST_NAMED && ids.iter().all(is_plain)).then(|| {
        Processor::describe(|processor| targets.iter().any(|it| it.processor() == processor))
    });
    format!("on {}", ranges.flatten().unwrap_or_else(|| listed(&ids, "and")))
}
