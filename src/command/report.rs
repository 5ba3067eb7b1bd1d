//! `--report`: what each kernel takes of each processor that is asked for.

use amdcc_diagnostics::{Report, printable};

use super::{Findings, HOST, Status, build, inputs, plan, print};
use crate::compile::compile_for;
use crate::invocation::{Action, Invocation};
use crate::{Emit, Error};

pub(super) fn report(invocation: &Invocation, findings: &mut Findings) -> Result<Status, Error> {
    let Invocation { action, emit_llvm, output, options, .. } = invocation;
    let has_output = output.is_some() || *emit_llvm || action.is_some_and(|it| it != Action::Check);
    if has_output && build::build(invocation, findings)? != Status::Success {
        return Ok(Status::InputErrors);
    }
    let reports = &mut findings.reports;
    let (mut status, mut sections) = (Status::Success, Vec::new());
    for input in inputs::to_compile(invocation, has_output)? {
        let source = input.read()?;
        for (_, options) in plan::variants(options)? {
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
    let lines = Vec::from_iter(sections.join("\n").split('\n').map(printable));
    print(&lines.join("\n")).and(Ok(status))
}
