//! `-fsyntax-only` for several processors, and the table of those that the inputs build for.

use amdcc_builtins::Target;
use amdcc_syntax::Disk;
use rayon::prelude::*;

use super::inputs::{self, Input};
use super::{Findings, HOST, Status};
use crate::Error;
use crate::check::{Check, Verdict, distinct, in_parallel, targets_of};
use crate::invocation::Invocation;
use crate::messages::Unsupported;

pub(super) fn check(invocation: &Invocation, findings: &mut Findings) -> Result<Status, Error> {
    if invocation.dependencies.headers.is_some() {
        let what = "a dependency file for several processors".to_owned();
        return Err(Error::new(Unsupported { what }));
    }
    let options = &invocation.options;
    let inputs = inputs::to_compile(invocation, false)?;
    let check = |input: &Input| {
        Check { source: &input.read()?, options, files: &Disk, host: Some(HOST) }.run()
    };
    let verdicts = in_parallel(|| inputs.par_iter().map(check).collect::<Result<Vec<_>, _>>())?;
    let verdicts = Vec::from_iter(verdicts.into_iter().flatten());
    findings.reports.extend(distinct(&verdicts));
    findings.summary = table(&verdicts);
    Ok(if verdicts.iter().all(Verdict::builds) { Status::Success } else { Status::InputErrors })
}

/// A row for each family, or two if only some of its processors fail.
fn table(verdicts: &[Verdict]) -> String {
    let (all, failed) =
        (targets_of(verdicts), targets_of(verdicts.iter().filter(|it| !it.builds())));
    let mut text =
        format!("Builds for {} of {} processors:\n", all.len() - failed.len(), all.len());
    for (outcome, has_failed) in [("ok", false), ("fails", true)] {
        let own = Vec::from_iter(all.iter().filter(|it| failed.contains(it) == has_failed));
        for family in own.chunk_by(|a, b| a.processor().family() == b.processor().family()) {
            let ids = Vec::from_iter(family.iter().copied().map(Target::id));
            text += &format!("  {outcome:5}  {}\n", ids.join(" "));
        }
    }
    text
}
