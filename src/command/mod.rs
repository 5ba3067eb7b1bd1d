//! The `amdcc` command: the only code that reads the command line, prints or writes files.

mod build;
mod check;
mod dependencies;
mod destination;
mod explain;
mod inputs;
mod link;
mod lsp;
mod objects;
mod plan;
mod processors;
mod report;
mod run;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process;
use std::sync::OnceLock;

use amdcc_builtins::{Processor, Triple};
use amdcc_diagnostics::{Format, Report};
use amdcc_llvm::Llvm;

use self::destination::Destination;
use crate::Error;
use crate::back_end::{find_linker, load_llvm};
use crate::compile::Host;
use crate::flags::{self, Scope};
use crate::invocation::{Action, Invocation, Query, RunFlags};
use crate::messages::{BadLlvmOption, NotChecking, NotRunning, NotUnicode};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    InputErrors = 1,
    WrongUsage = 2,
    Fault = 3,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subcommand {
    Check,
    Explain,
    Lsp,
    Run,
}

/// What is shown when the command ends.
#[derive(Default)]
struct Findings {
    reports: Vec<Report>,
    /// For standard output, after the reports.
    summary: String,
}

const HOST: Host = Host { exits_next: false, on_fatal_error: Some(stop) };

/// A static, because LLVM's handler of fatal errors takes no state.
static FORMAT: OnceLock<Format> = OnceLock::new();

/// Carries out the command line of this process, and returns its exit status.
pub fn main() -> u8 {
    let mut errors = Vec::new();
    let arguments = env::args_os().skip(1).map(|argument| {
        argument.into_string().unwrap_or_else(|bytes| {
            errors.push(Error::new(NotUnicode { argument: bytes.display().to_string() }));
            bytes.display().to_string()
        })
    });
    let arguments = flags::read_response_files(arguments.collect(), "".as_ref());
    let arguments = arguments.map_err(|error| errors.push(error)).unwrap_or_default();
    let (invocation, error) = flags::parse(arguments.clone(), Scope::Command);
    errors.extend(error);
    FORMAT.get_or_init(|| format(&invocation));

    let mut findings = Findings::default();
    let carried_out = || carry_out(invocation, &arguments, &mut findings);
    let status = Error::merge(errors).map_or_else(carried_out, Err).unwrap_or_else(|error| {
        findings.reports.extend_from_slice(error.diagnostics());
        Status::WrongUsage
    });
    show(&findings.reports);
    // The exit status tells as much, so a closed pipe need not change it.
    let _ = io::stdout().write_all(findings.summary.as_bytes());
    status as u8
}

fn carry_out(
    mut invocation: Invocation,
    arguments: &[String],
    findings: &mut Findings,
) -> Result<Status, Error> {
    if let Some(query) = invocation.query {
        return print(&answer(query));
    }
    if invocation.is_verbose {
        let _ = io::stderr().write_all(answer(Query::Version).as_bytes());
        if invocation.inputs.is_empty() {
            return Ok(Status::Success);
        }
    }
    pass_to_llvm(&invocation.llvm_options)?;
    let subcommand = take_subcommand(&mut invocation.inputs);
    if subcommand != Some(Subcommand::Run) && invocation.run != RunFlags::default() {
        return Err(Error::new(NotRunning));
    }
    match subcommand {
        Some(Subcommand::Check)
            if invocation.database.is_some() || invocation.inputs.is_empty() =>
        {
            return check::check(&invocation, arguments, findings);
        }
        _ if invocation.database.is_some() => return Err(Error::new(NotChecking)),
        Some(Subcommand::Explain) => {
            return print(&explain::explain(&invocation.inputs, &invocation.options)?);
        }
        Some(Subcommand::Lsp) => return lsp::serve(arguments),
        Some(Subcommand::Check) => invocation.action = Some(Action::Check),
        Some(Subcommand::Run) | None => {}
    }
    if invocation.concat {
        let (main, kind) =
            inputs::join(&invocation.inputs, invocation.kind, &mut invocation.options)?;
        (invocation.inputs, invocation.kind) = (vec![main], Some(kind));
    }
    if subcommand == Some(Subcommand::Run) {
        run::run(&invocation, &mut findings.reports)
    } else if invocation.report {
        report::report(&invocation, findings)
    } else if invocation.action == Some(Action::Check) && invocation.options.target.lists_several()
    {
        processors::check(&invocation, findings)
    } else {
        build::build(&invocation, findings)
    }
}

fn take_subcommand(inputs: &mut Vec<String>) -> Option<Subcommand> {
    let subcommand = match inputs.first()?.as_str() {
        "check" => Subcommand::Check,
        "explain" => Subcommand::Explain,
        "lsp" => Subcommand::Lsp,
        "run" => Subcommand::Run,
        _ => return None,
    };
    inputs.remove(0);
    Some(subcommand)
}

fn print(text: &str) -> Result<Status, Error> {
    Destination::StandardOutput.write(text.as_bytes()).map(|()| Status::Success)
}

/// LLVM's options belong to the process, so only the command takes them.
fn pass_to_llvm(options: &[String]) -> Result<(), Error> {
    if options.is_empty() {
        return Ok(());
    }
    if let Some(reason) = find_linker(&Default::default())?.objection_to(options) {
        return Err(Error::new(BadLlvmOption { reason }));
    }
    load_llvm().map(|llvm| llvm.set_options(options))
}

fn answer(query: Query) -> String {
    match query {
        Query::Help => flags::help(),
        Query::Triple => format!("{}\n", Triple::AMDHSA),
        Query::Processors => Processor::names().flat_map(|name| [name, "\n"]).collect(),
        Query::Version => {
            let llvm = match Llvm::load() {
                Ok(llvm) => format!("LLVM {} from {}", llvm.version(), llvm.path().display()),
                Err(error) => format!("no LLVM: {error}"),
            };
            format!("amdcc {}\n{llvm}\n", env!("CARGO_PKG_VERSION"))
        }
    }
}

fn format(invocation: &Invocation) -> Format {
    let wants_color = || {
        io::stderr().is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
    };
    match invocation.format.unwrap_or(Format::Human) {
        Format::Human if invocation.color.unwrap_or_else(wants_color) => Format::HumanInColor,
        format => format,
    }
}

fn show(reports: &[Report]) {
    // If standard error is closed, the exit status is all that is left to tell.
    let _ = io::stderr().write_all(FORMAT.wait().render(reports).as_bytes());
}

/// Outputs are written only when they are complete, so there is none to remove.
fn stop(reason: &str) -> ! {
    show(&[crate::fatal::report(reason)]);
    process::exit(Status::InputErrors as i32)
}
