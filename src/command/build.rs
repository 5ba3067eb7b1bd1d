//! Makes the outputs of a command line, several at a time.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::inputs::Input;
use super::plan::{self, Output};
use super::{Findings, HOST, Status, dependencies, link};
use crate::check::{Verdict, distinct, in_parallel};
use crate::compile::{Host, compile_for};
use crate::invocation::Invocation;
use crate::{Compilation, Emit, Error, Options, Source};

const TEMPLATE: &str = "compiling {wide_bar} {pos}/{len}, {elapsed}";

pub(super) fn build(invocation: &Invocation, findings: &mut Findings) -> Result<Status, Error> {
    let plan = plan::plan(invocation)?;
    let sources = plan.inputs.iter().map(Input::read).collect::<Result<Vec<_>, _>>()?;
    let units = plan.outputs.iter().map(|output| output.inputs.len()).sum();
    let mut results = match &plan.outputs[..] {
        [only] if !plan.links => {
            let host = Host { exits_next: true, ..HOST };
            vec![compile_for(host, &sources[0], plan.emit, &only.options)?]
        }
        outputs => {
            let progress = progress_bar(units);
            let compile = |source: &Source, emit, options: &Options| {
                compile_for(HOST, source, emit, options).inspect(|_| progress.inc(1))
            };
            let make = |output: &Output| match &sources[output.inputs.clone()] {
                [source] if !plan.links => compile(source, plan.emit, &output.options),
                sources => link::link(sources, &output.options, compile),
            };
            in_parallel(|| outputs.par_iter().map(make).collect())?
        }
    };
    findings.reports.extend(distinct(&verdicts(&plan.outputs, &mut results)));

    let made = plan.outputs.iter().zip(&results).filter(|(_, result)| result.output.is_some());
    dependencies::write(invocation, &plan, made.clone())?;
    for (output, result) in made.filter(|_| plan.emit != Emit::Nothing) {
        if !invocation.dependencies.are_the_output {
            output.destination.write(result.output.as_deref().unwrap_or_default())?;
        }
    }
    let is_complete = results.iter().all(|result| result.output.is_some());
    Ok(if is_complete { Status::Success } else { Status::InputErrors })
}

fn verdicts(outputs: &[Output], results: &mut [Compilation]) -> Vec<Verdict> {
    let verdict = |(output, result): (&Output, &mut Compilation)| Verdict {
        targets: output.processor.into_iter().collect(),
        diagnostics: std::mem::take(&mut result.diagnostics),
    };
    outputs.iter().zip(results).map(verdict).collect()
}

fn progress_bar(units: usize) -> ProgressBar {
    if units < 2 || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let bar = ProgressBar::new(units as u64)
        .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
