//! `--report`: what each kernel takes of each processor that is asked for.

use amdcc_diagnostics::Report;

use super::processors::HOST;
use super::{Status, compile, plan, print, read};
use crate::compile::compile_for;
use crate::invocation::{Action, Invocation};
use crate::{Emit, Error, Options};

pub(super) fn report(invocation: &Invocation, reports: &mut Vec<Report>) -> Result<Status, Error> {
    let Invocation { inputs, kind, action, emit_llvm, output, options, .. } = invocation;
    let has_output = output.is_some() || *emit_llvm || action.is_some_and(|it| it != Action::Check);
    if (has_output || inputs.is_empty()) && compile(invocation, reports)? != Status::Success {
        return Ok(Status::InputErrors);
    }
    let (mut status, mut sections) = (Status::Success, Vec::new());
    for input in inputs {
        let source = read(input, plan::input_kind(*kind, input)?)?;
        for options in for_each_processor(options)? {
            let compilation = compile_for(HOST, &source, Emit::Report, &options)?;
            let is_new = |report: &Report| !reports.contains(report);
            let new = Vec::from_iter(compilation.diagnostics.into_iter().filter(is_new));
            reports.extend(new);
            match compilation.output {
                Some(text) => sections.push(String::from_utf8_lossy(&text).into_owned()),
                None => status = Status::InputErrors,
            }
        }
    }
    print(&sections.join("\n")).and(Ok(status))
}

fn for_each_processor(options: &Options) -> Result<Vec<Options>, Error> {
    if !options.target.lists_several() {
        return Ok(vec![options.clone()]);
    }
    let only =
        |id: String| Options { target: options.target.with_processor(&id), ..options.clone() };
    Ok(options.target.resolve_each()?.iter().map(|target| only(target.id())).collect())
}
