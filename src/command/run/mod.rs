//! `amdcc run`: launches one kernel on the CPU, as each processor that is asked for.
//!
//! Results are printed and saved only if no launch has an error and all of them agree.

mod argument;
mod array;
mod buffer;
mod compare;
mod element;
mod image;
mod watch;

use std::num::NonZeroUsize;

use amdcc_builtins::Target;
use amdcc_diagnostics::{Merged, Report, merge};
use amdcc_sim::{Argument, End, Kernel, LaunchError, Program};

use self::argument::Arguments;
use self::buffer::Buffer;
use self::watch::Watch;
use super::destination::Destination;
use super::inputs::Input;
use super::{HOST, Status};
use crate::decode::{Decoded, Reporter, decode};
use crate::invocation::{Invocation, RunFlags};
use crate::messages::{BadLaunch, NoGlobalSize, NoInput, OutputOfRun, Unsupported};
use crate::{Error, Options, Source, kernel};

/// One launch for each of `processors`, with a list of `reports` for each.
struct Session<'a> {
    flags: &'a RunFlags,
    source: &'a Source,
    processors: &'a [Options],
    reports: Vec<Vec<Report>>,
    differences: Vec<Report>,
}

/// What a launch that finished has made.
struct Results<'a> {
    processor: &'a str,
    arguments: Vec<Argument>,
    printed: Vec<u8>,
}

pub(super) fn run(invocation: &Invocation, reports: &mut Vec<Report>) -> Result<Status, Error> {
    let input = check_usage(invocation)?;
    let targets = invocation.options.target.for_each_processor().into_iter();
    let options = |target| Options { target, ..invocation.options.clone() };
    let processors: Vec<_> = targets.map(options).collect();
    processors.iter().try_for_each(|options| options.target.check())?;
    let source = Input::new(input, invocation.kind)?.read()?;

    let mut session = Session {
        flags: &invocation.run,
        source: &source,
        processors: &processors,
        reports: vec![Vec::new(); processors.len()],
        differences: Vec::new(),
    };
    let status = session.run();
    reports.extend(session.merged_reports());
    status
}

/// Gives the one input.
fn check_usage(invocation: &Invocation) -> Result<&str, Error> {
    let Invocation { inputs, action, emit_llvm, output, dependencies, options, run, .. } =
        invocation;
    let unsupported = |what: &str| Err(Error::new(Unsupported { what: what.to_owned() }));
    match inputs.as_slice() {
        [] => Err(Error::new(NoInput)),
        [_, _, ..] => unsupported("running several inputs"),
        _ if action.is_some()
            || *emit_llvm
            || invocation.report
            || output.is_some()
            || dependencies.headers.is_some() =>
        {
            Err(Error::new(OutputOfRun))
        }
        _ if options.target.offload.iter().any(|id| id == "all") => {
            unsupported("running as `all` processors")
        }
        _ if run.launch.global.is_empty() => Err(Error::new(NoGlobalSize)),
        [input] => Ok(input),
    }
}

impl<'a> Session<'a> {
    fn run(&mut self) -> Result<Status, Error> {
        let Some(mut programs) = self.decode()? else { return Ok(Status::InputErrors) };
        let kernel = programs[0].0.kernel().clone();
        let Arguments { values, buffers } =
            Arguments::read(&kernel, &self.flags.arguments, &self.source.name)?;

        // Threads take work-groups in an order of their own, which atomics and races would show. So
        // a difference counts only if it is also there on one thread.
        let one_thread = Some(NonZeroUsize::MIN);
        let may_repeat = programs.len() > 1 && self.flags.threads != one_thread;
        let start = may_repeat.then(|| (values.clone(), self.reports.clone()));
        let mut round = self.launch_all(&mut programs, values, &buffers, self.flags.threads)?;
        if let Some((values, reports)) = start.filter(|_| !self.differences.is_empty()) {
            self.reports = reports;
            round = self.launch_all(&mut programs, values, &buffers, one_thread)?;
        }

        let (status, first) = round;
        Destination::StandardOutput.write(&first.printed)?;
        if status == Status::Success {
            buffer::deliver(&buffers, &first)?;
        }
        Ok(status)
    }

    /// Launches as each processor and compares. Gives the results of the first.
    fn launch_all(
        &mut self,
        programs: &mut [(Program, Reporter)],
        mut values: Vec<Argument>,
        buffers: &[Buffer],
        threads: Option<NonZeroUsize>,
    ) -> Result<(Status, Results<'a>), Error> {
        let mut all = Vec::new();
        let mut status = Status::Success;
        for (index, (program, reporter)) in programs.iter_mut().enumerate() {
            let is_last = index + 1 == self.processors.len();
            let arguments = if is_last { std::mem::take(&mut values) } else { values.clone() };
            let (own_status, results) =
                self.launch(index, program, reporter, arguments, threads)?;
            status = status.max(own_status);
            all.push(results);
        }
        let first = all.remove(0);
        let difference = |other| compare::difference(&first, other, buffers, self.flags.tolerance);
        let compared = all.iter().filter(|_| status == Status::Success);
        self.differences = compared.filter_map(difference).collect();
        Ok((if self.differences.is_empty() { status } else { Status::InputErrors }, first))
    }

    /// A program for each processor, unless there is an error.
    fn decode(&mut self) -> Result<Option<Vec<(Program, Reporter<'a>)>>, Error> {
        let mut programs = Vec::new();
        for (options, reports) in self.processors.iter().zip(&mut self.reports) {
            let Decoded { program, diagnostics, reporter } =
                decode(HOST, self.source, self.flags.kernel.as_deref(), options)?;
            reports.extend(diagnostics);
            programs.push(program.map(|program| (program, reporter)));
        }
        Ok(programs.into_iter().collect())
    }

    fn launch(
        &mut self,
        index: usize,
        program: &Program,
        reporter: &mut Reporter,
        mut arguments: Vec<Argument>,
        threads: Option<NonZeroUsize>,
    ) -> Result<(Status, Results<'a>), Error> {
        let RunFlags { launch, no_checks, timeout, .. } = self.flags;
        let watch = Watch::new(kernel::name(program.kernel()), *timeout);
        let options = amdcc_sim::Options {
            checks: !no_checks,
            threads,
            watch: &|progress| watch.see(progress),
        };
        let outcome = program.run(launch, &mut arguments, options);
        let outcome = outcome.map_err(|error| self.refusal(program.kernel(), error))?;

        let reports = &mut self.reports[index];
        let mut findings = outcome.findings;
        findings.extend((outcome.end == End::Cancelled).then(|| watch.timed_out(outcome.stopped)));
        reports.extend(reporter.reports(findings));
        let status = match outcome.end {
            End::Faulted | End::Cancelled => Status::Fault,
            End::Finished if reports.iter().any(Report::is_error) => Status::InputErrors,
            End::Finished => Status::Success,
        };
        let processor = processor(&self.processors[index]);
        Ok((status, Results { processor, arguments, printed: outcome.printed }))
    }

    fn refusal(&self, kernel: &Kernel, error: LaunchError) -> Error {
        match error {
            LaunchError::WrongArgument { index, expected } => {
                let reason = format!("it must be {expected}");
                argument::wrong(kernel, index, &self.flags.arguments[index], reason)
            }
            other => Error::new(BadLaunch { reason: other.to_string() }),
        }
    }

    /// Each report once. One that not every processor gives names those that do.
    fn merged_reports(self) -> Vec<Report> {
        let names = |launches: &[usize]| {
            Vec::from_iter(launches.iter().map(|&it| processor(&self.processors[it]).to_owned()))
        };
        let on = |launches: &[usize]| format!("on {}", names(launches).join(", "));
        let named = |Merged { mut report, checks }| {
            if checks.len() < self.processors.len() {
                report.message = format!("{}: {}", on(&checks), report.message);
            }
            if self.processors.len() > 1 {
                report.processors = names(&checks);
            }
            report
        };
        let launches = Vec::from_iter(self.reports.iter().map(Vec::as_slice));
        merge(&launches, on).into_iter().map(named).chain(self.differences).collect()
    }
}

fn processor(options: &Options) -> &str {
    options.target.processor.as_deref().unwrap_or(Target::DEFAULT_PROCESSOR)
}
